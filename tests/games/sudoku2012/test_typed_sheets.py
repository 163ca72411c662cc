from contextlib import suppress

import pytest
import xlsxwriter
from hypothesis import given, settings
from hypothesis import strategies as st

from contest.errors import BadInputError
from contest.games.sudoku2012.typed_sheets import read_typed_sheets
from tests.support.disputes import grid

FIRST, SECOND = grid("", "12.4", "", "", "", "", "", "", "........9"), grid("5.5")
EXPECTED = [(7, 1, "".join(FIRST)), (12, 5, "".join(SECOND))]


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    path = tmp_path_factory.mktemp("typed") / "sheets.txt"

    def run(lines, encoding="utf-8"):
        path.write_bytes("\r\n".join(lines).encode(encoding))
        return [sheet[1:] for sheet in read_typed_sheets(path)]

    return run


@pytest.mark.parametrize(
    "heading",
    ["team {} sheet {}", "Team {} (Sheet metal 3), sheet {}:", "TÝM č. {}, herní plán {}", "{}/{}"],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1250"])
def test_headings_are_read_as_people_type_them(read, heading, encoding):
    lines = ["Collected sheets, 2012", "", heading.format(7, 1), *FIRST]
    assert read([*lines, heading.format(12, 5), "", *SECOND, ""], encoding) == EXPECTED


@pytest.mark.parametrize("separator", ",;\t")
def test_a_spreadsheets_text_is_read(read, separator):
    def rows(team, sheet, typed):
        heading = ["team", str(team), "sheet", str(sheet), *[""] * 5]
        return [separator.join(row).replace(".", "") for row in (heading, *typed)]

    assert read([*rows(7, 1, FIRST), separator * 8, *rows(12, 5, SECOND)]) == EXPECTED
    assert read([*rows(7, 1, FIRST), *rows(12, 5, SECOND[:1]), ""]) == EXPECTED


def test_a_grid_that_may_or_may_not_begin_below_its_heading_is_not_guessed(read):
    with pytest.raises(BadInputError, match="unclear where a grid begins"):
        read(["team 7 sheet 1", ";" * 8, "1;2;;;;;;;", *[";" * 8] * 8])


def test_a_workbook_is_read(tmp_path):
    with xlsxwriter.Workbook(tmp_path / "sheets.xlsx") as workbook:
        worksheet = workbook.add_worksheet()
        for top, (team, sheet, typed) in zip((0, 11), EXPECTED, strict=True):
            worksheet.write(top, 0, f"Team {team}, sheet {sheet}")
            for at, mark in enumerate(typed):
                if mark != ".":
                    worksheet.write(top + 1 + at // 9, at % 9, int(mark))
    assert [sheet[1:] for sheet in read_typed_sheets(tmp_path / "sheets.xlsx")] == EXPECTED


def test_every_fault_is_reported_with_its_line(read):
    lines = [*FIRST, "team 1 sheet 1", *FIRST[:8], "team 1 sheet 2", "12x......", *FIRST[1:]]
    lines += ["team 2 sheet 1", "team 3 sheet 1", *FIRST, "teem 3 sheet 2", *FIRST]
    lines += ["4/1", *FIRST, "4/1", *SECOND]
    with pytest.raises(BadInputError) as raised:
        read(lines)
    faults = str(raised.value).splitlines()[1:]
    expected = ["line 2: a grid needs a heading", "lines 11-18: found 8 rows", "line 20: cell 3"]
    expected += ["line 29: no grid follows", "line 30: 2 grids", "line 60: team 4 sheet 1 is also"]
    for cause, fault in zip(expected, faults, strict=True):
        assert cause in fault


@pytest.mark.parametrize("lines", [[], ["Only a title"], ["team 1 sheet 1", "1" * 5000]])
def test_a_file_with_no_sheet_is_refused(read, lines):
    with pytest.raises(BadInputError):
        read(lines)


@settings(max_examples=100)
@given(st.lists(st.tuples(st.integers(0, 19), st.text('team shet7/1.;\t\n"#…', max_size=20))))
def test_no_slip_crashes_the_reader_or_gives_a_misshapen_grid(read, slips):
    lines = ["team 7 sheet 1", *FIRST, "team 12 sheet 5", *SECOND]
    for at, text in slips:
        lines[at] = text
    with suppress(BadInputError):
        assert all(
            len(cells) == 81 and set(cells) <= set("123456789.") for *_, cells in read(lines)
        )
