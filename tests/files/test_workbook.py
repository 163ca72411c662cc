"""The files in workbooks/ are one sample workbook, as LibreOffice 7.4 saves it in each format."""

import datetime
import io
from pathlib import Path

import openpyxl
import pytest
import xlsxwriter

from contest.files.workbook.formatting import CellFormat
from contest.files.workbook.values import as_written
from tests.support.files import TOP, read, refusal

BOOKS = [Path(__file__).with_name("workbooks") / f"lists.{kind}" for kind in ("xlsx", "xls", "ods")]


def sheet_named(name):
    return TOP.replace("problems.csv", f"problems.csv#{name}")


@pytest.mark.parametrize("book", BOOKS, ids=lambda book: book.suffix)
def test_both_lists_come_from_one_workbook_as_it_shows_them(tmp_path, book):
    data = book.read_bytes()
    files = read(tmp_path, teams=data, problems=data, top=sheet_named("Příklady"))
    assert [(team.number, team.name, team.school) for team in files.setup.teams] == [
        (1, "Řeřicha", "ZŠ U Lesa"),
        (2, "Žluťoučcí koně", "ZŠ U Lesa"),
        (7, "=1+1", ""),
    ]
    assert files.members == {1: "Ája, Bára"}
    answers = [problem.answer for problem in files.setup.problems]
    assert answers == ["3/4", "3/4", "0.50", "007", "42", "25%", "1 1/2", "42"]
    assert {problem.piece for problem in files.setup.problems} == {"1234", "12|34"}


@pytest.mark.parametrize("book", BOOKS, ids=lambda book: book.suffix)
def test_dates_times_and_failed_formulas_are_refused(tmp_path, book):
    message = refusal(tmp_path, problems=book.read_bytes(), top=sheet_named("Chyby"))
    assert 'sheet "Chyby", row 2: the answer is the date or time 2012-04-03' in message
    assert 'row 3: the answer is the error "#DIV/0!"' in message
    assert "row 4: the answer is the date or time 02:03:00" in message


def test_of_two_sheets_that_fit_one_must_be_named(tmp_path):
    data = BOOKS[0].read_bytes()
    assert '"Příklady" and "Chyby" each hold' in refusal(tmp_path, problems=data)
    assert 'no sheet "X". It has "Pokyny"' in refusal(tmp_path, problems=data, top=sheet_named("X"))


def by_openpyxl(rows):
    book, data = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    book.save(data)
    return data.getvalue()


def by_xlsxwriter(rows):
    data = io.BytesIO()
    with xlsxwriter.Workbook(data) as book:
        sheet = book.add_worksheet()
        for number, row in enumerate(rows):
            sheet.write_row(number, 0, row)
    return data.getvalue()


@pytest.mark.parametrize("write", [by_openpyxl, by_xlsxwriter])
def test_a_formula_that_was_never_calculated_is_refused(tmp_path, write):
    data = write([("number", "piece", "answer"), (1, 1234, "=6*7")])
    assert "row 2: the answer is a formula with no saved result" in refusal(tmp_path, problems=data)


def test_a_date_in_an_unused_column_does_no_harm(tmp_path):
    data = by_openpyxl([("sent", "number", "name"), (datetime.date(2012, 12, 7), 1, 314)])
    assert read(tmp_path, teams=data).setup.teams[0].name == "314"


def test_a_torn_workbook_is_refused(tmp_path):
    assert "it is damaged" in refusal(tmp_path, teams=BOOKS[0].read_bytes()[:3000])


@pytest.mark.parametrize(
    ("value", "look", "text", "is_certain"),
    [
        (42.0, CellFormat(), "42", True),
        (123456789012345.0, CellFormat(), "123456789012345", True),
        (1234.0, CellFormat("#,##0"), "1234", True),
        (100.0, CellFormat("0"), "100", True),
        (-0.75, CellFormat("?/?"), "-3/4", True),
        (4 / 3, CellFormat("?/?"), "4/3", True),
        (2.0, CellFormat("# ?/?"), "2", True),
        (0.75, CellFormat("# ?/8"), "6/8", True),
        (0.5, CellFormat(shown="0,50"), "0,50", True),
        (0.1 + 0.2, CellFormat(), "0.3", False),
        (1e-7, CellFormat(), "0.0000001", False),
        (0.125, CellFormat("0.00"), "0.125", False),
        (0.123, CellFormat("# ?/?"), "0.123", False),
        (12.0, CellFormat('0" cm"'), "12", False),
        (0.125, CellFormat(shown="0,13"), "0,13", False),
        (True, CellFormat(), "TRUE", False),
    ],
)
def test_a_number_is_read_as_shown_or_with_a_warning(value, look, text, is_certain):
    cell = as_written(value, look)
    assert (cell.text, not cell.warning, cell.fault) == (text, is_certain, "")


def test_a_number_that_has_lost_digits_is_refused():
    assert "keeps only 15 digits" in as_written(12345678901234567890.0, CellFormat()).fault
