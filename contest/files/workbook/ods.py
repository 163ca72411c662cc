"""The formatting of an ods workbook."""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element, iterparse
from zipfile import ZipFile

from contest.files.limits import MAX_ROWS
from contest.files.workbook.formatting import (
    CellFormat,
    Font,
    SheetFormat,
    attributes,
    failed,
    local_name,
    uncalculated,
    unless_plain,
)

_MAX_COLUMNS = 16_384
_SPACES = {"s": " ", "tab": "\t", "line-break": "\n"}

_Styles = dict[str, dict[str, str]]
"""The text properties of each style, with those that it inherits."""


def has_password(archive: ZipFile) -> bool:
    manifest = "META-INF/manifest.xml"
    return manifest in archive.namelist() and b"encryption-data" in archive.read(manifest)


def read_formats(archive: ZipFile) -> dict[str, SheetFormat]:
    sheets: dict[str, SheetFormat] = {}
    styles: _Styles = {}
    column_styles: list[str] = []
    found, row = SheetFormat(), 0
    parts = [name for name in ("styles.xml", "content.xml") if name in archive.namelist()]
    for element in (element for name in parts for _, element in iterparse(archive.open(name))):
        match local_name(element.tag):
            case "style":
                marks, own = attributes(element), element.find("{*}text-properties")
                inherited = styles.get(marks.get("parent-style-name", ""), {})
                styles[marks.get("name", "")] = inherited | ({} if own is None else attributes(own))
            case "table-column":
                marks = attributes(element)
                repeats = min(_count(marks, "number-columns-repeated"), _MAX_COLUMNS)
                column_styles += [marks.get("default-cell-style-name", "")] * repeats
            case "table-row":
                marks = attributes(element)
                rows = range(row, row + _count(marks, "number-rows-repeated"))
                if marks.get("visibility", "visible") != "visible":
                    found.hidden_rows.update(range(row, min(rows.stop, MAX_ROWS)))
                for column, cell in _cells(element, styles, column_styles):
                    found.cells.update(((each, column), cell) for each in rows)
                row = rows.stop
                element.clear()
            case "table":
                sheets[attributes(element).get("name", "")] = found
                found, row, column_styles = SheetFormat(), 0, []
    return sheets


def _count(marks: dict[str, str], name: str) -> int:
    return int(marks.get(name) or 1)


def _cells(
    row: Element, styles: _Styles, column_styles: list[str]
) -> Iterator[tuple[int, CellFormat]]:
    column, row_style = 0, attributes(row).get("default-cell-style-name")
    for cell in row:
        marks = attributes(cell)
        style = marks.get("style-name") or row_style or "".join(column_styles[column : column + 1])
        own = _cell(cell, styles, _font(styles.get(style, {}), Font()))
        own = own._replace(rows=_count(marks, "number-rows-spanned"))
        repeats = _count(marks, "number-columns-repeated")
        if own != CellFormat():
            yield from ((each, own) for each in range(column, column + repeats))
        column += repeats


def _cell(cell: Element, styles: _Styles, font: Font) -> CellFormat:
    marks = attributes(cell)
    lines = ([("\n", font), *_runs(line, styles, font)] for line in cell.iterfind("{*}p"))
    runs = [run for line in lines for run in line][1:]
    shown = "".join(text for text, _ in runs).strip()
    if marks.get("value-type") == "error":
        return failed(shown)
    if not runs:
        no_result = "formula" in marks and "value-type" not in marks
        return uncalculated() if no_result else CellFormat()
    shown = shown if "value" in marks else ""
    return CellFormat(shown=shown, font=font, runs=unless_plain(runs, font))


def _runs(element: Element, styles: _Styles, font: Font) -> Iterator[tuple[str, Font]]:
    marks = attributes(element)
    font = _font(styles.get(marks.get("style-name", ""), {}), font)
    space = _SPACES.get(local_name(element.tag))
    yield space * _count(marks, "c") if space else element.text or "", font
    for child in element:
        yield from _runs(child, styles, font)
        yield child.tail or "", font


def _font(properties: dict[str, str], around: Font) -> Font:
    shift, struck = around
    # Such as "super 58%", "-33% 58%", or "0% 100%" for the base line.
    if position := properties.get("text-position"):
        is_lowered = position.startswith(("sub", "-"))
        shift = "" if re.match(r"-?[0.]+%", position) else "lowered" if is_lowered else "raised"
    if line := properties.get("text-line-through-style", properties.get("text-line-through-type")):
        struck = line != "none"
    return Font(shift, struck)
