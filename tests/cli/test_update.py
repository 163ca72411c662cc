import json
from hashlib import sha256
from pathlib import Path

import pytest

from contest.files.sample_statements import sample_statements
from contest.store.keys import Key, redis_key
from tests.support.disputes import cli
from tests.support.edition import Edition
from tests.support.files import TOP, read, write_contest
from tests.support.processes import Api, on_store

TEAMS = """number,name,category,room,members
1,Žížaly,mladší,M1,Ája
2,Řeřicha,mladší,M1,Bára
3,Úhloměři,starší,M2,Cyril
4,Nekonečno,starší,M2,Dan
"""
PROBLEMS = "number,piece,answer\n" + "".join(f"{n},1234,{n}0\n" for n in range(1, 10))
SETTINGS = "[rooms.M1]\ncheckers = 1\n[rooms.M2]\ncheckers = 2\n[rules]\nhand = 7\n"


@pytest.fixture
def edition(tmp_path, contest_id, redis_url, monkeypatch):
    monkeypatch.setenv("CONTEST_REDIS_URL", redis_url)
    edition = Edition(tmp_path, contest_id, redis_url, TEAMS, PROBLEMS, SETTINGS)
    assert cli("create", edition.file).status == 0
    return edition


@pytest.fixture
def setup_of(edition, server):
    """The set-up as a key from before the update is shown it."""
    api = Api(server.url, edition.id, edition.keys())
    with api.http:
        yield lambda by="chief": api.get("/setup", by).json()


def test_changes_are_shown_and_recorded_only_once_confirmed(edition, setup_of):
    edition.edit("teams.csv", "Řeřicha,mladší,M1,Bára", "Řeřicha,starší,M2,Barbora")
    edition.edit("teams.csv", "4,Nekonečno,starší,M2,Dan", "5,Opozdilci,starší,M1,Eva")
    edition.edit("problems.csv", "3,1234,30", "3,12|34,3/4")
    before = edition.everything()
    for flags, answer, status in ((["--preview"], b"y\n", 0), ([], b"n\n", 1), ([], b"", 2)):
        result = edition.update(*flags, input=answer)
        assert (result.status, edition.everything()) == (status, before)
    assert result.out.splitlines()[:6] == [
        'Problem 3: answer "30" -> "3/4", piece "1234" -> "12|34".',
        'Team 2 "Řeřicha": category "mladší" -> "starší"; room "M1" -> "M2";'
        " now at M2, swapper 1; now at M2, drawer 1.",
        'Team 4 "Nekonečno" is withdrawn.',
        'Team 5 "Opozdilci" is added: starší; M1, swapper 1; M1, drawer 1.',
        'Team 2: pupils "Bára" -> "Barbora".',
        'Team 5: pupils none -> "Eva".',
    ]
    result = edition.update(input=b"y\n")
    assert f"contest print {edition.id} --teams 2,5" in result.out
    assert [team["room"] for team in setup_of()["teams"]] == ["M1", "M2", "M2", "M2", "M1"]
    assert (edition.members()[2], edition.members()[5]) == ("Barbora", "Eva")
    assert "Barbora" not in cli("export", edition.id).out
    assert cli("audit", edition.id).status == 0
    after = edition.everything()
    assert "The files have not changed." in edition.update().out
    assert edition.everything() == after


def test_the_chiefs_changes_stay_until_the_files_change_the_same_thing(edition, setup_of):
    edition.chief("edit-team", 1, "--name", "Žížalky", "--room", "M2", "--members", "Alena")
    edition.chief("add-team", 9, "Opozdilci", "--room", "M1", "--members", "Eva")
    edition.chief("withdraw-team", 3)
    edition.chief("correct-problem", 1, "--answer", "11")
    edition.chief("move-problems", 1, "checker-3")
    edition.edit("teams.csv", "Žížaly,mladší", "Žížaly,starší")
    edition.edit("contest.toml", "checkers = 1", "checkers = 2")
    assert edition.update("--yes").status == 0
    setup = setup_of()
    first, late = setup["teams"][0], setup["teams"][-1]
    assert (first["name"], first["category"], first["room"]) == ("Žížalky", "starší", "M2")
    playing = [row["team"] for row in cli("replay", edition.id, "--json").json()["standings"]]
    assert (late["name"], playing) == ("Opozdilci", [1, 2, 4, 9])
    assert (setup["problems"][0]["answer"], setup["rooms"][1]["checkers"][0]) == ("11", "checker-3")
    assert (edition.members()[1], edition.members()[9]) == ("Alena", "Eva")
    edition.edit("teams.csv", "Žížaly,starší,M1,Ája", "Žížaličky,starší,M1,Anna")
    assert edition.update("--yes").status == 0
    assert (setup_of()["teams"][0]["name"], edition.members()[1]) == ("Žížaličky", "Anna")


def test_a_change_that_many_teams_share_is_said_once_and_warned_of_never(edition):
    edition.edit("teams.csv", "starší", "mladší")
    edition.update("--yes")
    edition.edit("teams.csv", "mladší", "6. třída")
    assert edition.update("--preview").out.splitlines()[:2] == [
        'Teams 1–4: category "mladší" -> "6. třída".',
        "No score or rank moves.",
    ]


def test_erasing_the_names_erases_their_checksums_too(edition):
    def checksums(store):
        return store.notes(edition.id, Key.MEMBERS_IN_FILES).read()

    edition.chief("edit-team", 1, "--members", "Alena")
    assert list(on_store(edition.redis_url, checksums)) == ["1"]
    on_store(edition.redis_url, lambda store: store.erase_members(edition.id))
    assert on_store(edition.redis_url, checksums) == {}


def test_cards_stay_valid_when_a_room_gains_a_desk_loses_one_or_is_renamed(edition, setup_of):
    keys = edition.keys()
    edition.edit(
        "contest.toml",
        "checkers = 1\n[rooms.M2]\ncheckers = 2",
        "checkers = 2\n[rooms.Aula]\ncheckers = 1",
    )
    edition.edit("teams.csv", "M2", "Aula")
    said = edition.update("--yes").out
    assert "New desks: M1, checker 2." in said
    assert "Room M2 is now Aula." in said
    assert "These cards stop working: M2, checker 2." in said
    assert keys.items() - edition.keys().items() == {("checker-3", keys["checker-3"])}
    assert (setup_of("checker-2")["room"], setup_of("checker-2")["local_number"]) == ("Aula", 1)
    assert setup_of("checker-3")["code"] == "unauthorized"
    edition.edit("contest.toml", "checkers = 1", "checkers = 2")
    assert "New desks: Aula, checker 2." in edition.update("--yes").out
    listed = cli("keys", edition.id).out
    assert f"checker-5  {edition.keys()['checker-5']}  Aula, checker 2\n" in listed
    assert f"{keys['lead-2']}  Aula, lead\n" in listed


def test_a_team_numbered_by_its_row_is_renamed_if_its_pupils_stay(edition):
    edition.edit("contest.toml", "[rooms.M1]", 'numbering = "rows"\n[rooms.M1]')
    edition.edit("teams.csv", "Řeřicha,", "Řeřišnice,")
    edition.edit("teams.csv", "Nekonečno,starší,M2,Dan", "Nula,starší,M2,Eva")
    result = edition.update("--yes")
    assert 'Team 2 "Řeřicha": name "Řeřicha" -> "Řeřišnice".' in result.out
    assert "no row for team 4, and adds team 5." in result.err
    edition.edit("teams.csv", "1,Žížaly", "6,Sovy,mladší,M1,Filip\n1,Žížaly")
    result = edition.update("--yes")
    assert 'Team 6 "Sovy" is added' in result.out
    assert "no row" not in result.err


@pytest.mark.parametrize(
    ("started", "change", "cause"),
    [
        (
            True,
            ("contest.toml", "hand = 7", 'hand = 5\nduration = "1h"'),
            "rules.duration, rules.hand: this cannot change once play",
        ),
        (True, ("problems.csv", "9,1234,90\n", ""), "void it"),
        (False, ("teams.csv", "starší,M2,Dan", "starší,M9,Dan"), "teams.csv"),
        (False, ("contest.toml", "title =", 'game = "none"\ntitle ='), "game: it is 'sudoku-2012'"),
    ],
)
def test_an_update_that_fails_names_the_cause_and_changes_nothing(edition, started, change, cause):
    if started:
        edition.chief("start")
    edition.edit("teams.csv", "Žížaly,mladší,M1,Ája", 'Žížalky,mladší,M1,"Ája, Anna"')
    edition.edit(*change)
    before = edition.everything()
    result = edition.update("--yes")
    assert (result.status, edition.everything()) == (2, before)
    assert cause in result.err


def test_rules_change_until_play_starts_and_a_pupils_name_even_after_the_end(edition, setup_of):
    edition.edit("contest.toml", "hand = 7", 'hand = 5\nduration = "1h"')
    assert "Setting rules.duration 90m -> 60m." in edition.update("--yes").out
    assert cli("chief", "status", edition.id, "--json").json()["remaining_ms"] == 3_600_000
    for step in ("start", "end", "close", "finalise"):
        edition.chief(step)
    edition.edit("teams.csv", "Ája", "Anna")
    assert (edition.update("--yes").status, edition.members()[1]) == (0, "Anna")
    edition.edit("teams.csv", "Žížaly", "Žížalky")
    result = edition.update("--yes")
    assert (result.status, "contest chief reopen" in result.err) == (2, True)


def test_the_statements_are_stored_by_create_and_replaced_by_update(edition, tmp_path_factory):
    setup = read(tmp_path_factory.mktemp("other"), problems=PROBLEMS).setup
    first = sample_statements(setup)
    (edition.folder / "zadani.pdf").write_bytes(first)
    edition.edit(
        "contest.toml", f'id = "{edition.id}"', f'id = "{edition.id}-b"\nstatements = "zadani.pdf"'
    )
    edition.id += "-b"
    assert "contest create" in edition.update("--yes").err
    assert cli("create", edition.file).status == 0
    assert set(edition.files().values()) == {first, edition.file.read_bytes()}
    (edition.folder / "zadani.pdf").write_bytes(second := first + b"\n")
    result = edition.update("--yes", "--json").json()
    assert result["changed"] == ["Setting statements: replaced."]
    digest = sha256(second).hexdigest()
    assert edition.files()[digest] == second
    damage = redis_key(edition.id, Key.FILES), f"{digest}/0", b"torn"
    on_store(edition.redis_url, lambda store: store.redis.hset(*damage))
    assert "will be stored again" in edition.update("--yes").out
    assert edition.files()[digest] == second


RELEASED_SETTINGS = """
desks = {checkers = 2, swappers = 0, drawers = 2}
hall = {standings = "live"}
[rules]
duration = "10m"
turn_lapse = "30s"
give_ups = 2
sheets = 2
blank_sheets = 0
draws_per_turn = 2
"""


def test_a_contest_that_the_release_created_can_be_updated(tmp_path, monkeypatch):
    monkeypatch.setenv("CONTEST_DATA", str(tmp_path / "data"))
    monkeypatch.delenv("CONTEST_REDIS_URL", raising=False)
    released = (Path(__file__).parents[1] / "compatibility/format-1.jsonl").read_bytes()
    lines = released.splitlines(keepends=True)[:40]
    (tmp_path / "log.jsonl").write_bytes(b"".join(lines))
    assert cli("restore", tmp_path / "log.jsonl").status == 0
    setup = json.loads(lines[0])["event"]["setup"]
    file = write_contest(
        tmp_path,
        teams="number,name,school\n1,Team 1,ZŠ U Lesa\n2,Team 2,\n3,Team 3,\n",
        problems="number,piece,answer\n"
        + "".join(f"{p['number']},{p['piece']},{p['answer']}\n" for p in setup["problems"]),
        top=TOP.replace("Sample", "Sample contest"),
        settings=RELEASED_SETTINGS,
    )
    result = cli("update", file, "--yes", "--json")
    assert result.status == 0, result.err
    assert result.json()["changed"] == ['Team 1 "Team 1": school none -> "ZŠ U Lesa".']
    assert cli("audit", "sample").status == 0
