"""What calamine leaves out: how a number is shown, and which cells hold a failed formula."""

import io
import posixpath
import re
from collections.abc import Iterator
from typing import IO, NamedTuple
from xml.etree.ElementTree import Element, iterparse, parse
from zipfile import ZipFile

from contest.files.faults import quoted
from contest.files.text import ZIP

GENERAL = "General"

_BUILT_IN = {"0": GENERAL, "1": "0", "2": "0.00", "3": "#,##0", "4": "#,##0.00", "9": "0%"}
_BUILT_IN |= {"10": "0.00%", "11": "0.00E+00", "12": "# ?/?", "13": "# ??/??", "49": "@"}
_NO_RESULT = "is a formula with no saved result. Recalculate it in a spreadsheet, and save it again"


class Look(NamedTuple):
    """xlsx and xls store a number's `format`. ods stores the text `shown`, and `rows` merged."""

    format: str = GENERAL
    shown: str = ""
    fault: str = ""
    rows: int = 1


Looks = dict[tuple[int, int], Look]
"""By row and column, from 0. Only cells with something to tell are there."""


def looks_of(data: bytes) -> dict[str, Looks]:
    """For each sheet, by its name."""
    if not data.startswith(ZIP):
        return _xls(data)
    with ZipFile(io.BytesIO(data)) as archive:
        if "content.xml" not in archive.namelist():
            return _xlsx(archive)
        with archive.open("content.xml") as content:
            return _ods(content)


def _failed(error: str) -> Look:
    return Look(fault=f"is the error {quoted(error)}. For text that begins with =, type '=")


def _xls(data: bytes) -> dict[str, Looks]:
    import xlrd  # type: ignore[import-untyped, import-not-found, unused-ignore]

    book = xlrd.open_workbook(
        file_contents=data, formatting_info=True, ragged_rows=True, logfile=io.StringIO()
    )
    sheets: dict[str, Looks] = {}
    for sheet in book.sheets():
        looks = sheets[sheet.name] = {}
        for row, cells in enumerate(sheet.get_rows()):
            for column, cell in enumerate(cells):
                if cell.ctype == xlrd.XL_CELL_ERROR:
                    looks[row, column] = _failed(xlrd.error_text_from_code.get(cell.value, "#"))
                elif cell.ctype == xlrd.XL_CELL_NUMBER:
                    code = book.format_map[book.xf_list[cell.xf_index].format_key].format_str
                    looks[row, column] = Look(code or GENERAL)
    return sheets


def _xlsx(archive: ZipFile) -> dict[str, Looks]:
    names = {name.lower().replace("\\", "/"): name for name in archive.namelist()}

    def part(name: str) -> IO[bytes]:
        return archive.open(names[posixpath.normpath(posixpath.join("/xl", name.lower()))[1:]])

    formats = _formats(parse(part("styles.xml")).getroot()) if "xl/styles.xml" in names else []
    links = parse(part("_rels/workbook.xml.rels")).getroot()
    targets = {link.get("Id"): link.attrib["Target"] for link in links}
    book = parse(part("workbook.xml")).getroot()
    # Programs that cannot calculate store 0 for every formula, and set this.
    uncalculated = book.find("{*}calcPr[@fullCalcOnLoad='1']") is not None
    return {
        sheet.attrib["name"]: dict(_xlsx_cells(part(target), formats, uncalculated))
        for sheet in book.iterfind("{*}sheets/{*}sheet")
        if (target := targets.get(_attributes(sheet).get("id")))
    }


def _formats(styles: Element) -> list[str]:
    own = styles.iterfind("{*}numFmts/{*}numFmt")
    codes = _BUILT_IN | {each.get("numFmtId", ""): each.get("formatCode", "") for each in own}
    ids = (style.get("numFmtId", "0") for style in styles.iterfind("{*}cellXfs/{*}xf"))
    return [codes.get(each, f"number {each}") for each in ids]


def _xlsx_cells(
    sheet: IO[bytes], formats: list[str], uncalculated: bool
) -> Iterator[tuple[tuple[int, int], Look]]:
    row = -1
    for _, element in iterparse(sheet):
        if _local(element.tag) != "row":
            continue
        row, column = int(element.get("r", row + 2)) - 1, -1
        for cell in element:
            column = _column(cell.attrib["r"]) if "r" in cell.attrib else column + 1
            value, kind, style = cell.findtext("{*}v"), cell.get("t", "n"), int(cell.get("s", 0))
            no_result = (not value and kind == "n") or (uncalculated and value == "0")
            if kind == "e":
                yield (row, column), _failed(value or "#")
            elif no_result and cell.find("{*}f") is not None:
                yield (row, column), Look(fault=_NO_RESULT)
            elif value and kind == "n" and style < len(formats) and formats[style] != GENERAL:
                yield (row, column), Look(formats[style])
        element.clear()


def _column(reference: str) -> int:
    letters = re.sub("[^A-Z]", "", reference.upper())
    return sum(26**n * (ord(mark) - ord("@")) for n, mark in enumerate(reversed(letters))) - 1


def _ods(content: IO[bytes]) -> dict[str, Looks]:
    sheets: dict[str, Looks] = {}
    looks: Looks = {}
    row = 0
    for _, element in iterparse(content):
        if _local(element.tag) == "table":
            sheets[_attributes(element).get("name", "")], looks, row = looks, {}, 0
        elif _local(element.tag) == "table-row":
            repeats = int(_attributes(element).get("number-rows-repeated", 1))
            for column, look in _ods_cells(element):
                looks.update(((each, column), look) for each in range(row, row + repeats))
            row += repeats
            element.clear()
    return sheets


def _ods_cells(row: Element) -> Iterator[tuple[int, Look]]:
    column = 0
    for cell in row:
        marks = _attributes(cell)
        shown = "".join(text for each in cell.iterfind("{*}p") for text in each.itertext()).strip()
        look = Look(shown=shown if "value" in marks else "")
        if marks.get("value-type") == "error":
            look = _failed(shown)
        elif "formula" in marks and "value-type" not in marks and cell.find("{*}p") is None:
            look = Look(fault=_NO_RESULT)
        look = look._replace(rows=int(marks.get("number-rows-spanned", 1)))
        repeats = int(marks.get("number-columns-repeated", 1))
        if look != Look():
            yield from ((each, look) for each in range(column, column + repeats))
        column += repeats


def _attributes(element: Element) -> dict[str, str]:
    return {_local(name): value for name, value in element.items()}


def _local(name: str) -> str:
    return name.rpartition("}")[2]
