"""A form asks for a town, and the files' reader gives each team a room and desks."""

from collections import Counter

import pytest

from contest.attachments.diplomas import DiplomaDesign
from contest.files.contest_file import read_contest
from contest.referee.offline import OfflineReferee
from contest.rulings.known_teams import known_teams
from contest.rulings.setup_changes import setup_changes
from contest.rulings.update import UpdateFromFiles
from tests.support.files import read, refusal
from tests.support.hall import Hall
from tests.support.rulings import rule

HEADER = "Název týmu,Škola,Město\n"
ROOMS = {"M1": ("Praha", 8), "M2": ("Praha", 8), "M3": ("Praha", 4), "Aula": ("Plzeň", 6)}
ROWS = [f"Tým {n},Škola {n % 5},praha\n" for n in range(15)]
ROWS += [f"Tým {n},Gymnázium,Plzen\n" for n in range(15, 19)]


def settings(rooms=ROOMS, desks="drawers = 2"):
    sections = (f'[rooms.{r}]\nsite = "{site}"\ncapacity = {n}\n' for r, (site, n) in rooms.items())
    return f'numbering = "rows"\n[desks]\n{desks}\n{"".join(sections)}'


class Edition(Hall):
    def __init__(self, folder, rows=ROWS, **changes):
        super().__init__(started=False)
        self.folder = folder
        self.referee = OfflineReferee(self.read(rows, **changes).setup)
        self.state = self.referee.state

    def read(self, rows, **changes):
        return read(self.folder, teams=HEADER + "".join(rows), settings=settings(**changes))

    def update(self, rows=ROWS, **changes):
        self.read(rows, **changes)
        files = read_contest(self.folder / "contest.toml", known_teams(self.state))
        before = self.state.copy()
        rule(self, UpdateFromFiles(id=f"update-{self.state.seq}", files=files.setup))
        return list(setup_changes(before, self.state))

    def seats(self):
        teams = (team.registration for team in self.state.teams.values())
        return {team.number: (team.room, team.drawer) for team in teams}


def test_rooms_fill_evenly_and_schools_are_kept_apart(tmp_path):
    rows = [f"Tým {n},Škola {n % 8},praha\n" for n in range(15)] + ROWS[15:]
    files = read(tmp_path, teams=HEADER + "".join(rows), settings=settings())
    teams = files.setup.teams
    assert Counter(team.room for team in teams) == {"M1": 6, "M2": 6, "M3": 3, "Aula": 4}
    assert len({(team.school, team.room) for team in teams[:15]}) == 15
    assert sorted(Counter(team.drawer for team in teams).values()) == [1, 2, 2, 2, 3, 3, 3, 3]
    assert [room.site for room in files.setup.rooms] == ["Praha", "Praha", "Praha", "Plzeň"]
    assert files.warnings == []


def test_schools_are_kept_apart_in_full_rooms_of_unlike_sizes(tmp_path):
    rooms = {"A": ("P", 4), "B": ("P", 1), "C": ("P", 1), "D": ("P", 2)}
    rows = "".join(f"Tým {n},Škola {n // 2},P\n" for n in range(8))
    teams = read(tmp_path, teams=HEADER + rows, settings=settings(rooms)).setup.teams
    assert len({(team.school, team.room) for team in teams}) == 8


@pytest.mark.parametrize(("deal", "drawers"), [("by_number", 2), ("in_turn", 4)])
def test_dealing_in_turn_leaves_no_desk_idle(tmp_path, deal, drawers):
    teams = "number,name,room\n1,A,M1\n2,B,M2\n3,C,M1\n4,D,M2\n"
    more = f'[desks]\ndrawers = 2\ndeal = "{deal}"\n[rooms.M1]\n[rooms.M2]'
    setup = read(tmp_path, teams=teams, settings=more).setup
    assert len({team.drawer for team in setup.teams}) == drawers


@pytest.mark.parametrize(
    ("rows", "more", "message"),
    [
        (ROWS, settings(ROOMS | {"Aula": ("Plzeň", 1)}), '"Plzeň" is too small by 3 teams'),
        (ROWS, settings(ROOMS | {"Aula": ("Brno", 6)}), 'rows 17-20: these teams are in "Plzen"'),
        ([*ROWS, "X,Y,\n"], settings(), 'row 21: the team "X" has no site. The sites are "Praha"'),
        (ROWS, settings() + '[rooms.X]\nsite = "Praha"', "a capacity to every room or to none"),
        (ROWS, settings(desks='deal = "evenly"'), 'it must be "in_turn" or "by_number"'),
        (ROWS, settings(desks="capacity = 3"), "this key belongs under [rooms.NAME]"),
        (ROWS, settings() + '[diplomas.sites.Brno]\ndate = "x"', "no room is at this site"),
    ],
    ids=range(7),
)
def test_what_cannot_be_seated_is_one_fault(tmp_path, rows, more, message):
    said = refusal(tmp_path, teams=HEADER + "".join(rows), settings=more)
    assert message in said
    assert "\n" not in said


def test_a_site_has_its_own_date_and_the_common_signatories(tmp_path):
    more = '[diplomas]\ndate = "A"\nsignatories = "S"\n[diplomas.sites.plzen]\ndate = "B"'
    files = read(tmp_path, teams=HEADER + "".join(ROWS), settings=settings() + more)
    design = DiplomaDesign.decode(files.pdfs["diplomas"])
    assert (design.at("Praha").date, design.at("Plzeň").date) == ("A", "B")
    assert design.at("Plzeň").signatories == ("S",)


def test_an_update_moves_nobody_who_is_seated(tmp_path):
    hall = Edition(tmp_path)
    hall.do("edit_team", team=2, room="Aula")
    hall.do("add_team", team=30, name="Late", room="Aula")
    before = hall.seats()
    rows = ["Nový,Škola 1,Praha\n", *reversed(ROWS[1:])]
    hall.update(rows)
    assert hall.seats().items() > before.items()
    assert hall.update(rows) == []
    with pytest.raises(Exception, match="too small by 1 team"):
        hall.update([*rows, "Další,Jiná,Plzeň\n"])


def test_renamed_rooms_keep_their_teams_and_a_removed_one_is_shared_out(tmp_path):
    hall = Edition(tmp_path)
    before, names = hall.seats(), {"M1": "Z", "M2": "Y", "M3": "M3", "Aula": "Aula"}
    rooms = {names[room]: plan for room, plan in ROOMS.items()}
    hall.update(rooms=rooms)
    before = {team: (names[room], desk) for team, (room, desk) in before.items()}
    assert hall.seats() == before
    del rooms["M3"]
    hall.update(rooms=rooms)
    assert {before[t][0] for t, seat in hall.seats().items() if seat != before[t]} == {"M3"}


def test_a_team_follows_its_site_and_namesakes_are_told_apart_by_theirs(tmp_path):
    twins = ["Sovy,Škola,Praha\n", "Sovy,Škola,Plzeň\n"]
    hall = Edition(tmp_path, ROWS + twins)
    assert hall.update(ROWS + twins[::-1]) == []
    hall.update([ROWS[0].replace("praha", "Plzeň"), *ROWS[1:], *twins])
    assert hall.seats()[1][0] == "Aula"


def test_a_change_of_site_or_of_desks_is_recorded(tmp_path):
    hall = Edition(tmp_path)
    rows = [row.replace("Plzen", "Brno") for row in ROWS]
    rooms = ROOMS | {"Aula": ("Brno", 6)}
    assert hall.update(rows, rooms=rooms) == ['Room Aula: site "Plzeň" -> "Brno".']
    hall.update(rows, rooms=rooms, desks="drawers = 3")
    assert len(set(hall.seats().values())) == 12
