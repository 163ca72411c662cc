"""The formatting of an xls workbook."""

import io
from itertools import pairwise
from typing import Any

import xlrd  # type: ignore[import-untyped, import-not-found, unused-ignore]

from contest.files.workbook.formatting import (
    GENERAL,
    CellFormat,
    Font,
    SheetFormat,
    Shift,
    failed,
    unless_plain,
)

_SHIFTS: dict[int, Shift] = {1: "raised", 2: "lowered"}


def read_formats(data: bytes) -> dict[str, SheetFormat]:
    book = _open(data)
    fonts = [Font(_SHIFTS.get(f.escapement, ""), bool(f.struck_out)) for f in book.font_list]
    return {sheet.name: _sheet(book, sheet, fonts) for sheet in book.sheets()}


def has_password(data: bytes) -> bool:
    """An encrypted xlsx is stored in the same container as an xls."""
    if "EncryptedPackage".encode("utf-16-le") in data:
        return True
    try:
        _open(data)
    except Exception as error:
        return "encrypted" in str(error)
    return False


def _open(data: bytes) -> Any:
    return xlrd.open_workbook(
        file_contents=data, formatting_info=True, ragged_rows=True, logfile=io.StringIO()
    )


def _sheet(book: Any, sheet: Any, fonts: list[Font]) -> SheetFormat:
    found = SheetFormat(hidden_rows={row for row, info in sheet.rowinfo_map.items() if info.hidden})
    for row, cells in enumerate(sheet.get_rows()):
        for column, cell in enumerate(cells):
            if cell.value == "":
                continue
            style = book.xf_list[cell.xf_index]
            own = CellFormat(font=fonts[style.font_index])
            if cell.ctype == xlrd.XL_CELL_ERROR:
                own = failed(xlrd.error_text_from_code.get(cell.value, "#"))
            elif cell.ctype == xlrd.XL_CELL_NUMBER:
                own = own._replace(code=book.format_map[style.format_key].format_str or GENERAL)
            elif changes := sheet.rich_text_runlist_map.get((row, column)):
                starts = pairwise([(0, style.font_index), *changes, (None, 0)])
                runs = [(cell.value[start:end], fonts[font]) for (start, font), (end, _) in starts]
                own = own._replace(runs=unless_plain(runs, own.font))
            if own != CellFormat():
                found.cells[row, column] = own
    return found
