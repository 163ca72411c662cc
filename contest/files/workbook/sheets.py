"""What the bounded child process does with a workbook."""

import io
import zipfile
from contextlib import suppress

from python_calamine import (
    CalamineSheet,
    CalamineWorkbook,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from contest.bounded import begin_step
from contest.errors import BadInputError
from contest.files import limits
from contest.files.cells import Cell, Row, Table, check_size
from contest.files.faults import quoted
from contest.files.text import ZIP
from contest.files.workbook import ods, xls, xlsx
from contest.files.workbook.formatting import CellFormat, SheetFormat
from contest.files.workbook.values import as_written
from contest.words.speaking import say, speaking

_EMPTY = Cell("")


def sheet_named(name: str) -> str:
    return f"{say('noun.sheet', n=1)} {quoted(name)}"


def read_tables(data: bytes, language: str) -> list[Table]:
    with speaking(language):
        return _read_tables(data)


def _read_tables(data: bytes) -> list[Table]:
    begin_step(limits.MAX_WORKBOOK_SECONDS)
    try:
        return _tables(data)
    except (BadInputError, MemoryError, KeyboardInterrupt, ImportError):
        raise
    except BaseException as error:  # Damage shows as any error at all, even as a panic in Rust.
        if "limit exceeded" in str(error):
            raise MemoryError from None
        cause = say("fault.password") if _has_password(data) else say("fault.not_a_workbook")
        raise BadInputError(cause) from None


def _has_password(data: bytes) -> bool:
    if not data.startswith(ZIP):
        return xls.has_password(data)
    with suppress(Exception), zipfile.ZipFile(io.BytesIO(data)) as archive:
        return ods.has_password(archive)
    return False


def _formats(data: bytes) -> dict[str, SheetFormat]:
    if not data.startswith(ZIP):
        return xls.read_formats(data)
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        is_ods = "content.xml" in archive.namelist()
        return ods.read_formats(archive) if is_ods else xlsx.read_formats(archive)


def _tables(data: bytes) -> list[Table]:
    if data.startswith(ZIP):
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(part.file_size for part in archive.infolist()) > limits.MAX_UNPACKED_BYTES:
                raise _unpacks_too_large()
    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    sheets = [
        book.get_sheet_by_name(each.name)
        for each in book.sheets_metadata
        if each.typ == SheetTypeEnum.WorkSheet and each.visible == SheetVisibleEnum.Visible
    ]
    cells = 0
    for sheet in sheets:
        rows, columns = (at + 1 for at in sheet.end or (0, 0))
        cells += rows * columns
        check_size(sheet_named(sheet.name), rows, cells)
    formats = _formats(data)
    tables = [Table("", _rows(s, formats.get(s.name, SheetFormat())), s.name) for s in sheets]
    # One long text is stored once, however many cells show it.
    length = sum(len(cell.text) for table in tables for row in table.rows for cell in row.cells)
    if length > limits.MAX_UNPACKED_BYTES:
        raise _unpacks_too_large()
    return tables


def _unpacks_too_large() -> BadInputError:
    limit = limits.MAX_UNPACKED_BYTES // limits.MB
    return BadInputError(say("fault.unpacks_too_large", mb=limit))


def _rows(sheet: CalamineSheet, formats: SheetFormat) -> list[Row]:
    looks = formats.cells
    cells = {
        (row, column): as_written(value, looks.get((row, column), CellFormat()))
        for row, values in enumerate(sheet.to_python(skip_empty_area=False))
        for column, value in enumerate(values)
        if value != ""
    }
    cells |= {at: Cell("", fault=look.fault) for at, look in looks.items() if look.fault}
    # A school or a category is often merged down over all of its teams.
    merged = {first: last[0] - first[0] + 1 for first, last in sheet.merged_cell_ranges or ()}
    merged |= {at: look.rows for at, look in looks.items() if look.rows > 1}
    height = sheet.end[0] + 1 if sheet.end else 0
    for (top, column), count in merged.items():
        for row in range(top + 1, min(top + count, height)):
            cells[row, column] = cells.get((top, column), _EMPTY)
    rows: dict[int, list[Cell]] = {}
    for (row, column), cell in sorted(cells.items()):
        so_far = rows.setdefault(row, [])
        so_far += [*[_EMPTY] * (column - len(so_far)), cell]
    check_size(sheet_named(sheet.name), len(rows), sum(map(len, rows.values())))
    return [Row(row + 1, each, row in formats.hidden_rows) for row, each in rows.items()]
