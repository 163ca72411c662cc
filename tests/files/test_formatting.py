"""Raised, lowered and struck-out text, hidden rows, and workbooks that are unusually packed."""

import io
import re
import zipfile
from pathlib import Path

import pytest
import xlsxwriter

from contest.files.workbook.formatting import CellFormat, Font
from contest.files.workbook.values import as_written
from tests.support.files import read, refusal

WORKBOOKS = Path(__file__).with_name("workbooks")
KINDS = ("xlsx", "xls", "ods")


def repacked(data, change=lambda name, content: (name, content)):
    out = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(out, "w") as new:
        for name in old.namelist():
            new.writestr(*change(name, old.read(name)))
    return out.getvalue()


def with_exponent(exponent):
    data = io.BytesIO()
    with xlsxwriter.Workbook(data) as book:
        sheet = book.add_worksheet()
        sheet.write_row("A1", ["number", "piece", "answer"])
        sheet.write_row("A2", [1, 1234])
        sheet.write_rich_string("C2", "2", book.add_format({"font_script": 1}), exponent)
    return data.getvalue()


@pytest.mark.parametrize("kind", KINDS)
def test_formatting_that_changes_the_meaning_is_read_or_warned_of(tmp_path, kind):
    data = (WORKBOOKS / f"formatted.{kind}").read_bytes()
    files = read(tmp_path, teams=data, problems=data, settings="rules.hand = 1")
    assert [problem.answer for problem in files.setup.problems] == [
        "2¹⁰",
        "a₁  + xⁿ⁻¹\n5 cm²",
        "12 15",
        "bold 7",
    ]
    assert [team.name for team in files.setup.teams] == ["Alfa", "Beta", "Gama", "Delta"]
    assert [warning.partition('", row ')[2].partition(". ")[0] for warning in files.warnings] == [
        '3: struck-out text is read like any other: "2", "Beta"',
        "4: hidden rows are read like any other, since a filter may have hidden them",
        '4: struck-out text is read like any other: "12"',
    ]


def test_an_exponent_that_plain_text_cannot_show_is_a_fault_that_names_the_cell(tmp_path):
    message = refusal(tmp_path, problems=with_exponent("1/2"))
    assert 'sheet "Sheet1", row 2: the answer has the raised text "1/2"' in message


@pytest.mark.parametrize(
    ("shift", "text", "read_as"),
    [
        ("raised", "−3", "x⁻³"),
        ("raised", "° ", "x° "),
        ("raised", "²", "x²"),
        ("lowered", "n+1", "xₙ₊₁"),
    ],
)
def test_shifted_text_gets_its_own_characters(shift, text, read_as):
    cell = as_written("flat", CellFormat(runs=[("x", Font()), (text, Font(shift))]))
    assert (cell.text, cell.fault) == (read_as, "")


def empty_style(name, content):
    return name, content.replace(b'<c r="C2"', b'<c r="C2" s=""')


def at_the_root(name, content):
    return name.removeprefix("xl/"), re.sub(rb'(="/?)xl/', rb"\1", content)


@pytest.mark.parametrize("change", [empty_style, at_the_root])
def test_an_unusually_packed_workbook_is_read_with_its_formatting(tmp_path, change):
    (problem,) = read(tmp_path, problems=repacked(with_exponent("10"), change)).setup.problems
    assert problem.answer == "2¹⁰"


@pytest.mark.parametrize("kind", KINDS)
def test_a_workbook_with_a_password_is_not_called_damaged(tmp_path, kind):
    data = (WORKBOOKS / f"password.{kind}").read_bytes()
    assert "it is protected by a password" in refusal(tmp_path, teams=data)
