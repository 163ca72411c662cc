import csv
import html
import io
import re

import openpyxl
import pytest
from msgspec.structs import replace

from contest.errors import BadInputError
from contest.games.sudoku2012.score import Scoring
from contest.printouts import typeset
from contest.printouts.after.formats import formatted
from contest.printouts.after.results import results_report
from contest.words import Words
from tests.support import pdf
from tests.support.finish import award, finalise
from tests.support.hall import Hall


def results(format, *halls, lang="en", category=None):
    report = results_report([hall.state for hall in halls], Words(lang), category)
    return formatted(report, format, Words(lang)).content


def csv_rows(content, delimiter=","):
    assert content.startswith(b"\xef\xbb\xbf")
    return list(csv.reader(io.StringIO(content.decode("utf-8-sig")), delimiter=delimiter))


def sheets(content):
    book = openpyxl.load_workbook(io.BytesIO(content))
    assert all(cell.data_type != "f" for sheet in book for row in sheet for cell in row)
    return {sheet.title: [list(row) for row in sheet.values] for sheet in book}


def with_categories(hall, *categories):
    for team, category in zip(hall.state.teams.values(), categories, strict=True):
        team.registration = replace(team.registration, category=category)
    return hall


READERS = {
    "csv": lambda content: str(csv_rows(content)),
    "xlsx": lambda content: str(sheets(content)),
    "html": bytes.decode,
    "pdf": pdf.text,
}


def test_a_csv_is_one_table_with_shared_ranks_and_the_disqualified_last():
    hall = Hall(teams=5)
    award(hall, 900, -5, 70, 70, 1)
    hall.do("disqualify", team=1, reason="A calculator")
    hall.do("withdraw_team", team=5, reason="Went home")
    proof = ["provisional", hall.state.hash]
    assert csv_rows(results("csv", hall)) == [
        ["rank", "team", "name", "score", "note", "status", "head hash"],
        ["1", "3", "Team 3", "70", "", *proof],
        ["1", "4", "Team 4", "70", "", *proof],
        ["3", "2", "Team 2", "-5", "", *proof],
        ["", "1", "Team 1", "900", "disqualified", *proof],
    ]
    assert csv_rows(results("csv", hall, lang="cs"), ";")[0][:4] == [
        "pořadí",
        "tým",
        "název",
        "body",
    ]


@pytest.mark.parametrize("format", READERS)
def test_results_carry_the_head_and_are_provisional_until_final(hall, format):
    before, head = READERS[format](results(format, hall)), hall.state.hash
    finalise(hall)
    after = READERS[format](results(format, hall))
    assert "provisional" in before
    assert head in before
    assert "provisional" not in after.lower()
    assert hall.state.hash in after


def test_names_stay_text_in_every_format():
    names = [*pdf.AWKWARD_NAMES, "<r>&</r>", "-2", " +3", "a;=4", 'a,"b"', "{=5}", "http://a.test"]
    hall = Hall(teams=names)
    guarded = ["'=1+1", "'@SUM(1)", *names[2:7], "'-2", "' +3", "a;'=4", *names[10:]]
    assert [row[2] for row in csv_rows(results("csv", hall))[1:]] == guarded
    assert [row[2] for row in sheets(results("xlsx", hall))["Overall"][1:]] == names
    page, paper = results("html", hall).decode(), pdf.text(results("pdf", hall))
    assert "<script" not in page
    assert all(f">{html.escape(name)}<" in page and name.strip() in paper for name in names)


def test_each_category_is_ranked_by_itself():
    hall = with_categories(Hall(teams=5), "Starší", "mladší", "starší ", "", "Starší")
    award(hall, 10, 20, 30, 40, 10)
    book = sheets(results("xlsx", hall))
    assert list(book) == ["Overall", "mladší", "Starší"]
    assert [(row[1], row[5]) for row in book["Overall"][1:]] == [
        (4, None),
        (3, 1),
        (2, 1),
        (1, 2),
        (5, 2),
    ]
    assert book["Starší"][1:] == [
        [1, 3, "Team 3", 30, 2],
        [2, 1, "Team 1", 10, 4],
        [2, 5, "Team 5", 10, 4],
    ]
    assert [row[:2] for row in csv_rows(results("csv", hall, category="MLADŠÍ"))[1:]] == [
        ["1", "2"]
    ]
    with pytest.raises(BadInputError, match="The categories are 'mladší', 'Starší'"):
        results("csv", hall, category="nobody")


def test_any_category_makes_a_good_sheet_name():
    categories = ["6/7", "6:7", "Overall", "history", "'*'", "x" * 40 + "a", "x" * 40 + "b"]
    hall = with_categories(Hall(teams=7), *categories)
    assert len(sheets(results("xlsx", hall))) == 8


def test_sites_are_ranked_together_and_their_team_numbers_kept_apart():
    praha, brno = (
        Hall(contest_id="praha", teams=["A", "B"]),
        Hall(contest_id="brno", teams=["C", "D"]),
    )
    award(praha, 10, 30)
    award(brno, 30, 20)
    finalise(praha)
    assert csv_rows(results("csv", praha, brno))[1:] == [
        ["1", "1", "C", "30", "brno", "provisional", brno.state.hash],
        ["1", "2", "B", "30", "praha", "provisional", praha.state.hash],
        ["3", "2", "D", "20", "brno", "provisional", brno.state.hash],
        ["4", "1", "A", "10", "praha", "provisional", praha.state.hash],
    ]
    paper = pdf.text(results("pdf", praha, brno))
    assert praha.state.hash in paper
    assert brno.state.hash in paper


def test_solved_problems_break_ties_between_sites_too():
    praha, brno = (Hall(contest_id=id, teams=[id], scoring=Scoring(ties="problems")) for id in "ab")
    praha.earn(1, 1)
    brno.earn(1, 2)
    assert [(row[0], row[2]) for row in csv_rows(results("csv", praha, brno))[1:]] == [
        ("1", "b"),
        ("2", "a"),
    ]


def test_sites_that_score_differently_or_are_named_twice_are_refused(hall):
    with pytest.raises(BadInputError, match="unit is 400 in 'sample' and 300 in 'brno'"):
        results("csv", hall, Hall(contest_id="brno", scoring=Scoring(unit=300)))
    with pytest.raises(BadInputError, match="'sample' is named twice"):
        results("csv", hall, hall)


@pytest.mark.parametrize("format", READERS)
def test_a_contest_that_everyone_left_has_empty_results(format):
    hall = Hall(teams=1)
    hall.do("withdraw_team", team=1, reason="Went home")
    assert "Team 1" not in READERS[format](results(format, hall))


def test_long_results_are_typeset_in_parts_and_read_as_one(monkeypatch):
    def counted(template, data, *rest, real=typeset._compile):
        held.append(len(re.findall(r"Team \d", data)))
        return real(template, data, *rest)

    hall, held = Hall(teams=25), []
    with_categories(hall, *"AB" * 3, *[""] * 19)
    monkeypatch.setattr("contest.printouts.after.formats.ROWS_AT_ONCE", 10, raising=False)
    monkeypatch.setattr(typeset, "_compile", counted)
    pages = pdf.texts(formatted(results_report([hall.state], Words()), "pdf", Words()).content)
    assert max(held) == 10
    teams = [int(n) for n in re.findall(r"\d Team (\d+)", " ".join(pages))]
    assert teams == [*range(1, 26), 1, 3, 5, 2, 4, 6]
    assert [re.findall(r"\d+ / \d+", page) for page in pages] == [[f"{n} / 5"] for n in range(1, 6)]
    assert [page.count(hall.state.hash) for page in pages] == [2, 1, 1, 1, 1]
