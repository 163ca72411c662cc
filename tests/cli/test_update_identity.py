"""`update` never takes one team for another: it finds the right one, or refuses."""

import cProfile
import json
import shutil
import subprocess
import sys

import pytest

from contest.cli.document_io import outside_the_logs
from contest.store.keys import Key
from tests.support.disputes import cli
from tests.support.edition import Edition
from tests.support.hall import CASES
from tests.support.processes import on_store

PROBLEMS = "number,points\n" + "".join(f"{n},{n}\n" for n in range(1, 9))
PLAIN = 'game = "none"\n'
BY_ROWS = PLAIN + 'numbering = "rows"\n'
HEADING = "name,school,members\n"


@pytest.fixture
def created(tmp_path, contest_id, redis_url, monkeypatch):
    monkeypatch.setenv("CONTEST_REDIS_URL", redis_url)

    def created(teams, settings=BY_ROWS):
        edition = Edition(tmp_path, contest_id, redis_url, teams, PROBLEMS, settings)
        assert cli("create", edition.file).status == 0
        return edition

    return created


@pytest.fixture
def case(created):
    def case(name):
        folder = CASES / "updates" / name
        settings = (folder / "contest.toml").read_text("utf-8").split("\n", 4)[4]
        edition = created((folder / "teams.csv").read_text("utf-8"), PLAIN + settings)
        shutil.copy(folder / "teams-after.csv", edition.folder)
        return edition

    return case


def relist(edition, teams=None):
    teams = teams or (edition.folder / "teams-after.csv").read_text("utf-8")
    (edition.folder / "teams.csv").write_text(teams, "utf-8")


def scores(edition, team):
    if not edition.state().clock.has_started:
        edition.chief("start")
    check = {"type": "check_answer", "team": team, "problem": 3, "correct": True}
    edition.chief("send", json.dumps(check))


def refusal(edition):
    before = edition.everything()
    result = edition.update("--yes")
    assert (result.status, edition.everything()) == (2, before), result
    return result.err


def updated(edition):
    """The name and pupils of each team that plays."""
    result = edition.update("--yes")
    assert result.status == 0, result
    teams, members = edition.state().teams, edition.members()
    return {n: (t.registration.name, members.get(n)) for n, t in teams.items() if not t.withdrawn}


def test_a_new_row_never_takes_the_number_of_a_late_team(case):
    edition = case("late-team-overwritten")
    edition.chief("add-team", 5, "Jezevci", "--room", "M1", "--members", "Žák I")
    relist(edition)
    said = refusal(edition)
    assert all(part in said for part in ("row 6", '"Kuny"', 'team 5 "Jezevci"', "such as 6"))
    edition.edit("teams.csv", "5;Kuny", "6;Kuny")
    teams = updated(edition)
    assert (teams[5], teams[6]) == (("Jezevci", "Žák I"), ("Kuny", "Žák K"))


def test_a_late_team_may_join_the_list_under_its_own_number_only(created):
    edition = created("number,name\n1,Sovy\n", PLAIN)
    edition.chief("add-team", 2, "Jezevci", "--members", "Ida")
    relist(edition, "number,name\n1,Sovy\n3,Jezevci\n")
    assert "the number 2" in refusal(edition)
    edition.edit("teams.csv", "3,", "2,")
    assert updated(edition) == {1: ("Sovy", None), 2: ("Jezevci", "Ida")}


@pytest.mark.parametrize("stake", ["played", "printed", "withdrawn"])
def test_numbers_that_close_up_are_refused_once_something_hangs_on_them(case, stake):
    edition = case("renumbered-list")
    if stake == "played":
        scores(edition, 2)
    elif stake == "printed":
        only = ("--teams", 2, "--only", "cards", "--out", edition.folder / "pack")
        assert cli("print", edition.id, *only).status == 0
    else:
        edition.chief("withdraw-team", 2)
    relist(edition)
    said = refusal(edition)
    assert all(part in said for part in ("row 2", 'team 2 "Lišky"', "the number 2"))


def test_numbers_may_close_up_before_that_with_a_warning(case):
    edition = case("renumbered-list")
    relist(edition)
    preview = edition.update("--preview")
    assert 'team 2 "Lišky"' in preview.err
    assert "Warning" not in preview.out, "a name is shared only half-way through"
    assert [name for name, _ in updated(edition).values()] == ["Lišky", "Vydry", "Rysi"]


def test_a_newcomer_with_a_deleted_teams_name_gets_a_number_of_its_own(case):
    edition = case("withdrawn-number-reused")
    edition.edit("teams.csv", "Sovy;ZŠ U Lesa;mladší;Žák A;Žák B;M1\n", "")
    updated(edition)
    relist(edition)
    teams = updated(edition)
    assert (1 in teams, teams[5]) == (False, ("Sovy", "Žák X, Žák Y"))


@pytest.mark.parametrize(
    ("before", "after", "numbers"),
    [
        ("Pi,A,Ada\nPi,A,Bob", "Pi,A,Bob", [2]),
        ("Pi,A,Ada\nPi,A,Bob", "Pi,A,Bob\nPi,A,Ada", [2, 1]),
        ("Pi,A,\nPi,B,", "Pi,B,", [2]),
        ("Pi,A,\nPi,A,", "Pi,A,\nPi,A,\nRho,B,", [1, 2, 3]),
        ("Pi,A,Ada", "Pi,A,Xena\nTau,A,Ada", [2, 1]),
        ("Pi,A,Ada", "Pi,B,Xena", [2]),
        ('Pi,A,"Ada, Bob"', 'Tau,A,"bob, Ada"', [1]),
        ('Pi,A,"Ada, Bob"\nPi,A,"Cyril, Dan"', 'Pi,A,"Dan, Eva"', [2]),
        ("Pi,A,TBA\nRho,B,TBA", "Pi,A,TBA\nTau,C,TBA", [1, 3]),
    ],
)
def test_a_row_is_found_from_all_that_it_says(created, before, after, numbers):
    edition = created(HEADING + before)
    edition.chief("start")
    relist(edition, HEADING + after)
    rows = [row.split(",", 2) for row in after.splitlines()]
    expected = [(name, pupils.strip('"') or None) for name, _, pupils in rows]
    assert updated(edition) == dict(zip(numbers, expected, strict=True))


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("Pi,A,\nPi,A,", "Pi,A,"),
        ("Pi,A,Ada", "Pi,A,Xena"),
        ("Pi,A,", "Pi,B,"),
        ("Pi,A,", "Tau,A,"),
        ('Pi,A,"Ada, Bob"', 'Tau,A,"Ada, Cyril"'),
    ],
)
@pytest.mark.parametrize("is_the_same", [True, False])
def test_a_doubt_is_refused_and_can_be_settled_either_way(created, before, after, is_the_same):
    edition = created(HEADING + before)
    scores(edition, 1)
    relist(edition, HEADING + after)
    said = refusal(edition)
    assert all(part in said for part in ("row 2", "edit-team", "withdraw-team"))
    name, school, pupils = after.splitlines()[0].split(",", 2)
    if not is_the_same:
        edition.chief("withdraw-team", "1-2")
    elif before == "Pi,A,\nPi,A,":
        edition.chief("withdraw-team", 2)
    else:
        details = ("--name", name, "--school", school, "--members", pupils.strip('"'))
        edition.chief("edit-team", 1, *details)
    teams = updated(edition)
    assert teams.get(1, [None])[0] == (name if is_the_same else None)


@pytest.mark.parametrize(
    ("flag", "values", "first"),
    [("--name", ("Rho", "Pi"), ("Rho", "Ada")), ("--members", ("Bob", "Ada"), ("Pi", "Bob"))],
)
def test_only_the_chief_can_say_whether_names_or_pupils_were_swapped(created, flag, values, first):
    edition = created(HEADING + "Pi,A,Ada\nRho,A,Bob")
    scores(edition, 1)
    relist(edition, HEADING + "Rho,A,Ada\nPi,A,Bob")
    assert 'the pupils of team 1 "Pi" and the name of team 2' in refusal(edition)
    for team, value in enumerate(values, 1):
        edition.chief("edit-team", team, flag, value)
    assert updated(edition)[1] == first


def test_a_namesake_of_a_late_team_is_new_once_that_has_its_own_row(created):
    edition = created(HEADING + "Pi,A,Ada")
    edition.chief("add-team", 2, "Rho", "--members", "Lea")
    relist(edition, HEADING + "Pi,A,Ada\nRho,B,Bob")
    assert "give team 2 a row of its own" in refusal(edition)
    relist(edition, HEADING + "Pi,A,Ada\nRho,B,Bob\nRho,,Lea")
    assert updated(edition) == {1: ("Pi", "Ada"), 2: ("Rho", "Lea"), 3: ("Rho", "Bob")}


def test_a_team_that_the_chief_renamed_is_not_lost_to_a_newcomer_with_its_old_name(created):
    edition = created(HEADING + "Pi,A,Ada")
    edition.chief("rename-team", 1, "Tau")
    relist(edition, HEADING + "Pi,A,Xena\nTau,A,Ada")
    assert updated(edition) == {1: ("Tau", "Ada"), 2: ("Pi", "Xena")}


def test_a_team_that_is_added_while_update_waits_keeps_its_number(created, monkeypatch):
    edition = created(HEADING + "Pi,A,Ada")
    relist(edition, HEADING + "Pi,A,Ada\nRho,B,Bob")

    def confirmed(_):
        if 2 not in edition.state().teams:
            edition.chief("add-team", 2, "Late", "--members", "Lea")
        return True

    monkeypatch.setattr("contest.cli.chief.confirming.confirmed", confirmed)
    assert edition.update().status == 0
    assert edition.members() == {1: "Ada", 2: "Lea", 3: "Bob"}
    assert edition.state().teams[2].registration.name == "Late"


KILLED = """
import os, sys
from contest.cli import run
from contest.store.log import RedisLog

append = RedisLog.append

async def dying(self, after, lines, *more, **named):
    if not lines:
        return await append(self, after, lines, *more, **named)
    if sys.argv[1] == "after":
        await append(self, after, lines, *more, **named)
    os._exit(9)

RedisLog.append = dying
run(sys.argv[2:])
"""


@pytest.mark.parametrize(
    ("when", "command"), [("after", "update"), ("after", "add-team"), ("before", "update")]
)
def test_a_team_and_its_pupils_are_recorded_together_or_not_at_all(created, when, command):
    edition = created(HEADING + "Pi,A,Ada")
    relist(edition, HEADING + "Pi,A,Ada\nRho,B,Bob")
    added = ["chief", "add-team", edition.id, "2", "Rho", "--members", "Bob"]
    arguments = ["update", edition.file] if command == "update" else added
    killed = subprocess.run([sys.executable, "-c", KILLED, when, *arguments, "--yes"], check=False)
    assert killed.returncode == 9
    if when == "before":
        edition.chief("add-team", 2, "Late")
    assert list(edition.state().teams) == [1, 2]
    assert edition.members() == ({1: "Ada", 2: "Bob"} if when == "after" else {1: "Ada"})


def test_erasing_the_names_erases_those_that_a_killed_update_had_staged(created, redis_url):
    edition = created(HEADING + "Pi,A,Ada")
    on_store(redis_url, lambda store: store.stage_members(edition.id, "lost.1", {2: "Bob"}))
    on_store(redis_url, lambda store: store.erase_members(edition.id))
    assert not on_store(redis_url, lambda store: store.notes(edition.id, Key.MEMBERS_STAGED).read())


@pytest.mark.parametrize("past", ["restored", "older"])
def test_where_printing_was_not_noted_every_team_counts_as_printed_for(case, past, monkeypatch):
    if past == "older":
        monkeypatch.setattr("contest.referee.batch.FORMAT", 2)
    edition = case("renumbered-list")
    if past == "restored":
        monkeypatch.setenv("CONTEST_DATA", str(edition.folder / "data"))
        (log := edition.folder / "log.jsonl").write_text(cli("export", edition.id).out, "utf-8")
        on_store(edition.redis_url, lambda store: store.delete(edition.id))
        assert cli("restore", log).status == 0
    relist(edition)
    assert "the number 2" in refusal(edition)


def test_an_exported_log_takes_its_namesakes_pupils_in_order_and_says_so(created, capsys):
    edition = created(HEADING + "Pi,A,Ada\nPi,A,Bob")
    scores(edition, 1)
    members, _ = outside_the_logs(["day.jsonl"], [edition.state()], [edition.file])
    assert members == {edition.id: {1: "Ada", 2: "Bob"}}
    assert "cannot be told from a namesake" in capsys.readouterr().err


def test_the_whole_command_grows_in_step_with_the_teams_that_it_adds(created):
    edition = created(HEADING + "Pi,A,Ada")

    def cost(teams):
        rows = "".join(f"Team {n},Category {n},Pupil {n}\n" for n in range(teams))
        relist(edition, "name,category,members\n" + rows)
        with cProfile.Profile() as profile:
            assert edition.update("--preview").status == 0
        return sum(entry.callcount for entry in profile.getstats())

    cost(1)  # Fills the caches.
    fixed = cost(1)
    assert cost(400) - fixed < 4.4 * (cost(100) - fixed)
