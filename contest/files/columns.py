"""Finds a list's header, in Czech or English, and gives its rows by column."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from contest.files.cells import Cell, Row, Table, whole_number
from contest.files.faults import PlacedError, Report, nearest, quoted
from contest.files.headings import TOTAL, Column
from contest.files.table import read_tables

_HEADER_WITHIN_ROWS = 50
_LONGEST_HEADING = 100


class Line(NamedTuple):
    """A row of a list."""

    place: str
    row: int
    cells: dict[str, list[Cell]]


Found = dict[str, list[int]]


def read_lines(
    path: Path, sheet: str | None, columns: Sequence[Column], report: Report
) -> Iterator[Line]:
    table, header, found = _choose(path, sheet, columns)
    _check_header(table, header, found, columns, report)
    required = [found[column.name][0] for column in columns if column.required]
    for row in table.rows:
        if row.number <= header.number:
            continue
        place = f"{table.place}, row {row.number}"
        cells = {name: [_cell(row, at) for at in places] for name, places in found.items()}
        if not any(cell.text.strip() or cell.fault for each in cells.values() for cell in each):
            continue
        if all(_key(_cell(row, at).text) == _key(header.cells[at].text) for at in required):
            continue  # The header again, as on each printed page.
        if remark := _remark(row, required):
            report.warn(place, f"{quoted(remark)} was taken for a remark, and left out")
            continue
        extra = [cell.text for cell in row.cells[len(header.cells) :] if cell.text.strip()]
        if extra and table.separator:
            cause = f"{quoted(extra[0])} lies past the last column"
            report.fault(place, f'{cause}. Put quotes around a cell that has a "{table.separator}"')
        yield Line(place, row.number, cells)
    if table.broken:
        raise _broken(table)


def _cell(row: Row, at: int) -> Cell:
    return row.cells[at] if at < len(row.cells) else Cell("")


def _remark(row: Row, required: list[int]) -> str | None:
    """A comment, or a total under the list. Any other odd row might be a mistyped entry."""
    number, other = (_cell(row, at).text.strip() for at in required)
    first = next((text for cell in row.cells if (text := cell.text.strip())), "")
    if first == other or (other and whole_number(number) is not None):
        return None  # A team may be called Total.
    is_comment = re.match(r"#\s*[^\W\d]", first) and not other
    return first if is_comment or TOTAL.fullmatch(first) else None


def _broken(table: Table) -> PlacedError:
    assert table.broken
    return PlacedError(f"{table.place}, row {table.broken[0]}", table.broken[1])


def _choose(path: Path, sheet: str | None, columns: Sequence[Column]) -> tuple[Table, Row, Found]:
    tables = read_tables(path)
    if sheet is not None:
        names = ", ".join(quoted(table.sheet) for table in tables if table.sheet) or "none"
        if not (tables := [table for table in tables if _same(table.sheet, sheet)]):
            raise PlacedError(path, f"there is no sheet {quoted(sheet)}. It has {names}")
    required = {column.name for column in columns if column.required}
    headers: list[tuple[Table, Row, Found]] = []
    best: tuple[int, Table, Row, Found] | None = None
    for table in tables:
        for row in table.rows[:_HEADER_WITHIN_ROWS]:
            found = _match(row, columns)
            if required <= found.keys():
                headers.append((table, row, found))
                break
            if best is None or len(found) > best[0]:
                best = (len(found), table, row, found)
    filled = [header for header in headers if header[1] is not header[0].rows[-1]] or headers
    if len(filled) > 1 and filled[0][0].sheet:
        names = " and ".join(quoted(table.sheet) for table, _, _ in filled)
        example = f"{path.name}#{filled[0][0].sheet}"
        raise PlacedError(path, f'the sheets {names} each hold such a list. Name one: "{example}"')
    if filled:
        return filled[0]
    if tables and tables[0].broken and not (best and best[0]):
        raise _broken(tables[0])
    if best is None:
        raise PlacedError(path, "the file is empty")
    _, table, row, found = best
    missing = " and a column ".join(
        f'"{column.name}" ("{column.headings.split(",")[1].strip()}")'
        for column in columns
        if column.name in required - found.keys()
    )
    seen = ", ".join(quoted(cell.text) for cell in row.cells[:10] if cell.text.strip())
    cause = f"the header needs a column {missing}. This row has"
    raise PlacedError(f"{table.place}, row {row.number}", f"{cause} {seen}")


def _same(one: str, other: str) -> bool:
    return unicodedata.normalize("NFC", one) == unicodedata.normalize("NFC", other)


def _match(row: Row, columns: Sequence[Column]) -> Found:
    keys = [_key(cell.text) for cell in row.cells[:1000]]
    found: Found = {}
    for column in columns:
        own = [key.strip("0123456789") for key in keys] if column.repeats else keys
        if places := [at for at, key in enumerate(own) if key in _keys(column.headings)]:
            found[column.name] = places
    # The name goes first: beside a column of numbers, `Team` can only be the name.
    for column in sorted(columns, key=lambda column: column.name != "name"):
        taken = {at for places in found.values() for at in places}
        places = [at for at, key in enumerate(keys) if key in _keys(column.vague)]
        if column.name not in found and (places := [at for at in places if at not in taken]):
            found[column.name] = places
    return found


def _check_header(
    table: Table, header: Row, found: Found, columns: Sequence[Column], report: Report
) -> None:
    place = f"{table.place}, row {header.number}"
    taken = {at for places in found.values() for at in places}
    unused = [cell.text for at, cell in enumerate(header.cells[:1000]) if at not in taken]
    for column in columns:
        headings = [quoted(header.cells[at].text) for at in found.get(column.name, ())]
        if len(headings) > 1 and not column.repeats:
            cause = f"the columns {' and '.join(headings)} could each be the {column.name}"
            raise PlacedError(place, f"{cause}. Rename the one that is not")
        for text in () if headings else unused:
            key, known = _key(text), _keys(column.headings)
            if nearest(key, known) or any(len(each) > 4 and each in key for each in known):
                cause = f"the column {quoted(text)} is not read"
                report.warn(place, f'{cause}. If it is the {column.name}, call it "{column.name}"')


@lru_cache(maxsize=64)
def _keys(headings: str) -> frozenset[str]:
    return frozenset(map(_key, headings.split(","))) - {""}


def _key(heading: str) -> str:
    """Without case, accents, spaces, punctuation, or a remark in brackets."""
    text = unicodedata.normalize("NFKD", heading[:_LONGEST_HEADING].casefold())
    return re.sub(r"\(.*\)|\[.*\]|[\W_]", "", text) or text.strip()
