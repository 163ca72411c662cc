import json
import re

import pytest

from contest.events.setup import with_settings
from contest.files.contest_file import read_contest
from contest.files.samples import sample_setup
from tests.support.docs import blocks, run_page
from tests.support.files import contest, read, write_contest
from tests.support.hall import CASES

SPREADSHEETS = CASES / "spreadsheets"
EXPECTED = list(map(json.loads, (SPREADSHEETS / "expected.jsonl").read_bytes().splitlines()))
FIELDS = {"teams": ("number", "name"), "problems": ("number", "piece", "answer")}


@pytest.mark.parametrize("case", EXPECTED, ids=lambda case: case["file"])
def test_each_spreadsheet_case_is_read_or_refused_as_expected(capsys, case):
    ran = contest(capsys, "check", SPREADSHEETS / case["file"], "--json")
    if "error_names" in case:
        assert (ran.status, ran.out) == (2, "")
        assert case["error_names"] in ran.err.replace(str(SPREADSHEETS), "")
    if "members" in case:
        assert ran.json()["teams"][0]["members"] == case["members"]
    for kind in FIELDS.keys() & case.keys():
        assert [[row[field] for field in FIELDS[kind]] for row in ran.json()[kind]] == case[kind]


def test_a_warning_stops_nothing_and_stays_out_of_the_json_stream(capsys, tmp_path):
    ran = contest(capsys, "check", write_contest(tmp_path, settings="desks.drawers = 0"), "--json")
    assert ran.status == 0
    assert ran.err == f"Warning: {ran.json()['warnings'][0]}\n"


def test_check_says_which_column_it_took_for_what(capsys):
    ran = contest(capsys, "check", SPREADSHEETS / "members-and-details.toml")
    assert ran.out.split("\n")[0].endswith(
        'read number from "Číslo", name from "Název týmu", members from "Člen 1 (jméno)"; '
        'passed over "Člen 1 (ročník)", "Člen 1 (e-mail)".'
    )


@pytest.mark.parametrize(
    ("flags", "options"),
    [
        ([], {}),
        (["--rooms", 3], {"rooms": 3}),
        (
            ["--game", "none", "--rooms", 'M1, Sál "2"'],
            {"game": "none", "rooms": ["M1", 'Sál "2"']},
        ),
    ],
)
def test_init_writes_files_that_read_as_the_samples(capsys, tmp_path, flags, options):
    path = tmp_path / "new/maso/contest.toml"
    assert contest(capsys, "init", path.parent, "--id", "maso", "--teams", 30, *flags).status == 0
    files = read_contest(path)
    sample = sample_setup("maso", 30, 40, formulas=True, **options)
    paper_check = "required" if sample.desks.drawers else "optional"
    advised = {"rules.paper_check": paper_check, "hall.until": "reveal"}
    assert (files.setup, files.warnings) == (with_settings(sample, advised), [])


def test_the_keys_that_init_leaves_as_comments_work(capsys, tmp_path):
    contest(capsys, "init", tmp_path, "--game", "none")
    path = tmp_path / "contest.toml"
    assert not re.search("piece|sheets|draw", path.read_text("utf-8"))
    path.write_text(re.sub("# (statements|numbering) =", r"\1 =", path.read_text("utf-8")), "utf-8")
    files = read_contest(path)
    assert files.numbered_by_rows
    assert files.pdfs["statements"] == (tmp_path / "statements.pdf").read_bytes()


def test_init_writes_nothing_if_one_of_its_files_exists(capsys, tmp_path):
    (tmp_path / "problems.csv").write_text("mine")
    assert contest(capsys, "init", tmp_path).status == 2
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]


def test_generated_pieces_are_a_problem_list(capsys, tmp_path):
    ran = contest(capsys, "pieces", 24, "--seed", 5, "--jokers", 0.5, "--solution")
    files = read(tmp_path, problems=ran.out)
    assert ["*" in problem.piece for problem in files.setup.problems].count(True) == 12
    assert files.warnings == []


def test_pieces_never_overwrite_a_list(capsys, tmp_path):
    path = tmp_path / "problems.csv"
    assert contest(capsys, "pieces", 3, "--out", path).status == 0
    first = path.read_bytes()
    assert contest(capsys, "pieces", 4, "--out", path).status == 2
    assert path.read_bytes() == first


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["pieces", 0], "from 1 to 999"),
        (["pieces", "--jokers", "nan"], "--jokers must be from 0 to 1"),
        (["init", "--teams", 10_001], "--teams must be"),
        (["init", "--id", "MaSo"], 'The id "MaSo"'),
        (["init", "--rooms", 25], "--rooms must be from 0 to 24"),
        (["init", "--rooms", "A, a"], "names a room twice"),
        (["init", "--game", "go"], 'must be "sudoku-2012" or "maze-2023" or "none"'),
        (["check", "absent.toml"], "absent.toml: there is no such file"),
        (["check", "."], "is a directory"),
    ],
)
def test_a_bad_flag_is_refused_in_one_line(capsys, tmp_path, monkeypatch, arguments, message):
    monkeypatch.chdir(tmp_path)
    ran = contest(capsys, *arguments)
    assert (ran.status, ran.err.count("\n"), list(tmp_path.iterdir())) == (2, 1, [])
    assert message in ran.err


def test_the_reference_pages_commands_print_what_it_shows(tmp_path):
    printed = run_page("docs/files.md", tmp_path)
    for shown in blocks("docs/files.md", "text"):
        assert shown in printed


def test_the_reference_pages_contest_files_are_valid(tmp_path):
    form, rooms, sites = blocks("docs/files.md", "toml")
    teams = "Jak se jmenujete?,Kapitán,Kdo s ním hraje?\nAlfa,Ája,Bára\n"
    assert read(tmp_path, teams=teams, settings=form).members == {1: "Ája, Bára"}
    teams = "number,name,room\n1,A,M1\n13,B,Brno 2\n"
    assert read(tmp_path, teams=teams, top=rooms).setup.rooms[1].desks[0] == "checker-4"
    teams = "number,name,site\n1,A,Brno\n2,B,Praha\n"
    assert read(tmp_path, teams=teams, top=sites).setup.teams[0].room == "Aula"
