"""The formatting of an xlsx workbook.

openpyxl cannot take this over: it refuses some unusually packed workbooks that calamine reads.
"""

import posixpath
import re
from typing import IO, NamedTuple
from xml.etree.ElementTree import Element, iterparse, parse
from zipfile import ZipFile

from contest.files.workbook.formatting import (
    GENERAL,
    CellFormat,
    Font,
    SheetFormat,
    Shift,
    attributes,
    failed,
    local_name,
    uncalculated,
    unless_plain,
)

_BUILT_IN = {"0": GENERAL, "1": "0", "2": "0.00", "3": "#,##0", "4": "#,##0.00", "9": "0%"}
_BUILT_IN |= {"10": "0.00%", "11": "0.00E+00", "12": "# ?/?", "13": "# ??/??", "49": "@"}
_SHIFTS: dict[str | None, Shift] = {"superscript": "raised", "subscript": "lowered"}
_TRUE = ("1", "true")

_RichText = list[tuple[str, Font | None]]
"""A run with no font of its own has the cell's."""


class _Shared(NamedTuple):
    """What the sheets refer to by index."""

    styles: dict[int, CellFormat]
    rich_texts: dict[int, _RichText]
    uncalculated: bool


class _Package:
    """The parts of the zip file. They are usually under xl/, but only their links say so."""

    def __init__(self, archive: ZipFile) -> None:
        self._archive = archive
        self._names = {name.lower().replace("\\", "/"): name for name in archive.namelist()}

    def open(self, name: str) -> IO[bytes]:
        return self._archive.open(self._names[name])

    def links(self, part: str) -> dict[str, str]:
        """The parts that this one links to, by the link's id and by the last word of its type."""
        folder, name = posixpath.split(part)
        if (listing := posixpath.join(folder, "_rels", f"{name}.rels")) not in self._names:
            return {}
        found = {}
        for link in parse(self.open(listing)).getroot():
            target = posixpath.normpath(posixpath.join("/", folder, link.get("Target", "")))
            kind = link.get("Type", "").rpartition("/")[2]
            found[link.get("Id", "")] = found[kind] = target.lstrip("/").lower()
        return found

    def first(self, *names: str | None) -> str | None:
        return next((name for name in names if name in self._names), None)


def read_formats(archive: ZipFile) -> dict[str, SheetFormat]:
    package = _Package(archive)
    main = package.first(package.links("").get("officeDocument")) or "xl/workbook.xml"
    book, links, folder = parse(package.open(main)), package.links(main), posixpath.dirname(main)
    styles, strings = (
        package.first(links.get(kind), posixpath.join(folder, f"{kind.lower()}.xml"))
        for kind in ("styles", "sharedStrings")
    )
    shared = _Shared(
        _styles(parse(package.open(styles)).getroot()) if styles else {},
        _rich_texts(package.open(strings)) if strings else {},
        # Programs that cannot calculate store 0 for every formula, and set this.
        uncalculated=book.find("{*}calcPr[@fullCalcOnLoad='1']") is not None,
    )
    return {
        sheet.attrib["name"]: _sheet(package.open(target), shared)
        for sheet in book.iterfind("{*}sheets/{*}sheet")
        if (target := package.first(links.get(attributes(sheet).get("id", ""))))
    }


def _styles(root: Element) -> dict[int, CellFormat]:
    own = root.iterfind("{*}numFmts/{*}numFmt")
    codes = _BUILT_IN | {each.get("numFmtId", ""): each.get("formatCode", "") for each in own}
    fonts = {str(n): _font(font) for n, font in enumerate(root.iterfind("{*}fonts/{*}font"))}
    styles = {}
    for index, style in enumerate(root.iterfind("{*}cellXfs/{*}xf")):
        code_id, font = style.get("numFmtId") or "0", fonts.get(style.get("fontId", ""), Font())
        styles[index] = CellFormat(codes.get(code_id, f"number {code_id}"), font=font)
    return styles


def _font(properties: Element) -> Font:
    values = {local_name(each.tag): each.get("val", "1") for each in properties}
    return Font(_SHIFTS.get(values.get("vertAlign"), ""), values.get("strike") in _TRUE)


def _rich_texts(strings: IO[bytes]) -> dict[int, _RichText]:
    found = {}
    items = (element for _, element in iterparse(strings) if local_name(element.tag) == "si")
    for index, item in enumerate(items):
        if item.find("{*}r") is not None:
            found[index] = _rich_text(item)
        item.clear()
    return found


def _rich_text(item: Element) -> _RichText:
    runs: _RichText = []
    for run in (item, *item.iterfind("{*}r")):
        text = re.sub("_x(00[0-9A-F]{2})_", lambda m: chr(int(m[1], 16)), run.findtext("{*}t", ""))
        properties = run.find("{*}rPr")
        runs.append((text, None if properties is None else _font(properties)))
    return runs


def _sheet(part: IO[bytes], shared: _Shared) -> SheetFormat:
    found, row = SheetFormat(), -1
    for _, element in iterparse(part):
        if local_name(element.tag) != "row":
            continue
        row, column = int(element.get("r") or row + 2) - 1, -1
        if element.get("hidden") in _TRUE or element.get("ht") == "0":
            found.hidden_rows.add(row)
        for cell in element:
            column = _column(cell.attrib["r"]) if cell.get("r") else column + 1
            if len(cell) and (own := _cell(cell, shared)) != CellFormat():
                found.cells[row, column] = own
        element.clear()
    return found


def _cell(cell: Element, shared: _Shared) -> CellFormat:
    value, kind = cell.findtext("{*}v", "").strip(), cell.get("t") or "n"
    if kind == "e":
        return failed(value or "#")
    no_result = (not value and kind == "n") or (shared.uncalculated and value == "0")
    if no_result and cell.find("{*}f") is not None:
        return uncalculated()
    style = shared.styles.get(_index(cell.get("s", "")), CellFormat())
    rich = shared.rich_texts.get(_index(value), []) if kind == "s" else []
    if (inline := cell.find("{*}is")) is not None:
        rich = _rich_text(inline)
    runs = [(text, font or style.font) for text, font in rich]
    return style._replace(runs=unless_plain(runs, style.font))


def _index(text: str) -> int:
    return int(text) if text.isdecimal() else 0


def _column(reference: str) -> int:
    letters = re.sub("[^A-Z]", "", reference.upper())
    return sum(26**n * (ord(mark) - ord("@")) for n, mark in enumerate(reversed(letters))) - 1
