import pytest

from contest.events.setup import Desks
from tests.support.files import read, refusal

TEAMS = "number,name,místnost\n1,A,M1\n2,B,m1\n3,C,Brno 2\n4,D,brno  2\n"
ROOMS = '[rooms.M1]\n[rooms."Brno 2"]\n'


def test_desk_ids_run_on_through_the_rooms(tmp_path):
    settings = ROOMS + 'drawers = ["4", "3"]\n[desks]\ncheckers = 3\n'
    files = read(tmp_path, teams=TEAMS, settings=settings)
    first, second = files.setup.rooms
    assert files.setup.desks == Desks(checkers=6, swappers=2, drawers=3)
    assert (first.name, first.lead, second.name, second.lead) == (
        "M1",
        "lead-1",
        "Brno 2",
        "lead-2",
    )
    assert second.checkers[:4] == ("checker-4", "checker-5", "checker-6", "checker-4")
    assert [(team.room, team.swapper, team.drawer) for team in files.setup.teams] == [
        ("M1", "swapper-1", "drawer-1"),
        ("M1", "swapper-1", "drawer-1"),
        ("Brno 2", "swapper-2", "drawer-3"),
        ("Brno 2", "swapper-2", "drawer-2"),
    ]
    assert files.warnings == []


def test_without_rooms_a_room_column_is_not_read(tmp_path):
    files = read(tmp_path, teams=TEAMS.replace("m1", ""))
    plain = read(tmp_path, teams="number,name\n1,A\n2,B\n3,C\n4,D\n")
    assert (files.setup, files.warnings) == (plain.setup, [])


@pytest.mark.parametrize(
    ("teams", "settings", "message"),
    [
        (TEAMS.replace("m1", ""), ROOMS, 'teams.csv, row 3: the team "B" has no room'),
        (TEAMS.replace("brno  2", "Brno 22"), ROOMS, 'not in [rooms]. Did you mean "Brno 2"?'),
        ("number,name\n1,A\n", ROOMS, 'row 1: the header needs a column "room"'),
        (TEAMS, ROOMS + '[rooms."Sál"]', 'contest.toml, line 7, rooms."Sál": no team of the list'),
        (
            TEAMS,
            ROOMS + 'checkers = ["1-5", "5-8"]',
            'line 7, rooms."Brno 2".checkers = ["1-5", "5-8"]: 5 is listed for desks 1 and 2',
        ),
        (TEAMS, ROOMS + "checker = 2", 'Did you mean "checkers"?'),
        (TEAMS, ROOMS + "[rooms.m1]", 'could not tell it from "M1"'),
        (TEAMS, ROOMS + '[rooms." "]', "a room's name has 1 to 200 characters"),
        (TEAMS, "[rooms.Sál 2]", "Put a name with spaces or accents in quotes"),
        (TEAMS, 'rooms = ["M1"]', "write a section for each room"),
        (TEAMS, "[rooms]\nM1 = 3", "write this as a section, [rooms.M1]"),
        (TEAMS, ROOMS + "[desks]\ndrawers = 1001", "the rooms have 2,002 drawers"),
        (TEAMS, "".join(f"[rooms.{n}]\n" for n in range(5000)), "rooms: the limit is"),
    ],
    ids=lambda value: value[-30:],
)
def test_a_faulty_room_is_refused_with_its_place(tmp_path, teams, settings, message):
    assert message in refusal(tmp_path, teams=teams, settings=settings)


def test_a_warning_about_desks_names_their_room(tmp_path):
    (warning,) = read(tmp_path, teams=TEAMS, settings=ROOMS + 'drawers = ["1-3"]').warnings
    assert 'in "Brno 2", there is no drawer for team 4' in warning
