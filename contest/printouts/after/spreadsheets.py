"""A report as CSV or xlsx. No text becomes a formula in either."""

import csv
import io
import re
from collections.abc import Mapping, Sequence
from itertools import chain, count
from typing import Any

import xlsxwriter  # type: ignore[import-untyped]

from contest.printouts.after.report import ReportColumn, ReportTable, TabularReport, Value
from contest.words import Words

_FORMULA = r"""(?=[\s"]*[=+\-@＝＋－＠])"""
# A spreadsheet in another language splits the line at the other separator, and ignores the quotes.
_BEFORE_A_FORMULA = {
    separator: re.compile(rf"(?:^|(?<=[{other}\n])){_FORMULA}") for separator, other in (",;", ";,")
}
_NOT_IN_A_SHEET_NAME = re.compile(r"[\[\]:*?/\\'\x00-\x1f\ufffe\uffff]")
_LONGEST_SHEET_NAME = 31


def as_csv(report: TabularReport, words: Words) -> bytes:
    """One rectangular table, with the separators that a spreadsheet in the language expects."""
    table, out = _with_proof(report, words), io.StringIO()
    writer = csv.writer(out, delimiter=words.say("print.common.separator"))
    writer.writerow(column.label for column in table.columns)
    writer.writerows([_csv_field(value, words) for value in row] for row in table.rows)
    return out.getvalue().encode("utf-8-sig")


def _csv_field(value: Value, words: Words) -> Value:
    if isinstance(value, str):
        return _BEFORE_A_FORMULA[words.say("print.common.separator")].sub("'", value)
    return words.decimal(value) if isinstance(value, float) else value


def _with_proof(report: TabularReport, words: Words) -> ReportTable:
    """The first table, with the status and head hash on every row, where no sorting loses them."""
    table = report.tables[0]
    columns = [
        ReportColumn(words.say("print.columns.status"), 12),
        ReportColumn(words.say("print.columns.head"), 68),
    ]
    rows = [
        [*row, report.proof.status, head]
        for row, head in zip(table.rows, report.heads, strict=True)
    ]
    return ReportTable(table.title, table.columns + columns, rows)


def as_xlsx(report: TabularReport, words: Words) -> bytes:
    """A sheet for each table."""
    out = io.BytesIO()
    with xlsxwriter.Workbook(out, {"in_memory": True}) as book:
        book.set_properties({"title": report.heading})
        header = book.add_format({"bold": True, "bottom": 1, "text_wrap": True})
        tables, taken = [_with_proof(report, words), *report.tables[1:]], {"history"}
        for table in tables:
            sheet = book.add_worksheet(_sheet_name(table.title, taken))
            for x, column in enumerate(table.columns):
                sheet.set_column(x, x, column.width or 11)
                sheet.write_string(0, x, column.label, header)
            _write_rows(sheet, table.rows)
            sheet.freeze_panes(1, 0)
            sheet.autofilter(0, 0, len(table.rows), len(table.columns) - 1)
    return out.getvalue()


def rows_as_xlsx(rows: Sequence[Mapping[str, Any]]) -> bytes:
    """One plain sheet, with the keys as its headings."""
    out = io.BytesIO()
    with xlsxwriter.Workbook(out, {"in_memory": True}) as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, rows[0])
        _write_rows(sheet, [list(row.values()) for row in rows])
    return out.getvalue()


def _write_rows(sheet: Any, rows: Sequence[Sequence[Value]]) -> None:
    for y, row in enumerate(rows, 1):
        for x, value in enumerate(row):
            if isinstance(value, int | float):
                sheet.write_number(y, x, value)
            elif value and value.startswith("<r>"):  # The library takes it for its own XML.
                sheet.write_rich_string(y, x, value[0], value[1], value[2:])
            elif value:
                sheet.write_string(y, x, value)


def _sheet_name(title: str, taken: set[str]) -> str:
    """Excel wants it short, plain, unlike any other, and not "History"."""
    stem = _NOT_IN_A_SHEET_NAME.sub(" ", title)[:_LONGEST_SHEET_NAME].strip() or "-"
    names = chain([stem], (f"{stem[:23]} ({n})" for n in count(2)))
    name = next(name for name in names if name.lower() not in taken)
    taken.add(name.lower())
    return name
