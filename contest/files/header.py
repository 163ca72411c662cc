"""Finds a list's sheet and header, in Czech or English, and which column holds what."""

import unicodedata
from collections.abc import Mapping, Sequence
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from contest.files.cells import Row, Table
from contest.files.faults import PlacedError, Report, nearest, quoted
from contest.files.headings import ListColumn, heading_key
from contest.files.table import read_tables

_HEADER_WITHIN_ROWS = 50
_MOST_HEADINGS = 1000


class ListSource(NamedTuple):
    """Where a list is. `named` has the headings that [columns] gives, by column; it is None for
    a list that has no such section."""

    path: Path
    sheet: str | None = None
    named: Mapping[str, Sequence[str]] | None = None


class ListHeader(NamedTuple):
    table: Table
    row: Row
    found: dict[str, list[int]]
    """The positions of each column that is there."""

    @property
    def place(self) -> str:
        return f"{self.table.place}, row {self.row.number}"

    def taken(self) -> dict[str, list[str]]:
        """The headings of each column that is there."""
        return {name: [self._text(at) for at in places] for name, places in self.found.items()}

    def passed_over(self) -> list[str]:
        used = {at for places in self.found.values() for at in places}
        others = (at for at in range(min(len(self.row.cells), _MOST_HEADINGS)) if at not in used)
        return list(filter(None, map(self._text, others)))

    def _text(self, at: int) -> str:
        return " ".join(self.row.cells[at].text.split())


def find_header(source: ListSource, columns: Sequence[ListColumn], report: Report) -> ListHeader:
    tables = _tables(source)
    named = source.named or {}
    required = {column.name for column in columns if column.required or named.get(column.name)}
    headers: list[ListHeader] = []
    best: ListHeader | None = None
    for table in tables:
        rows = table.rows[:_HEADER_WITHIN_ROWS]
        tried = [ListHeader(table, row, _match(row, columns, named)) for row in rows]
        if fitting := [each for each in tried if required <= each.found.keys()]:
            # One heading alone could be a title, or a team's name.
            headers.append(fitting[0] if len(required) > 1 else max(fitting, key=_width))
        best = max(filter(None, [best, *tried]), key=_width, default=None)
    filled = [header for header in headers if header.row is not header.table.rows[-1]] or headers
    if len(filled) > 1 and filled[0].table.sheet:
        names = " and ".join(quoted(header.table.sheet) for header in filled)
        example = f"{source.path.name}#{filled[0].table.sheet}"
        cause = f'the sheets {names} each hold such a list. Name one: "{example}"'
        raise PlacedError(source.path, cause)
    if filled:
        header = max(filled, key=_width)
        _check(header, columns, source, report)
        return header
    if tables and tables[0].broken and not (best and best.found):
        raise broken_row(tables[0])
    if best is None:
        raise PlacedError(source.path, "the file is empty")
    missing = [column for column in columns if column.name in required - best.found.keys()]
    raise PlacedError(best.place, _lacks(best.row, missing, source))


def broken_row(table: Table) -> PlacedError:
    assert table.broken
    return PlacedError(f"{table.place}, row {table.broken[0]}", table.broken[1])


def _width(header: ListHeader) -> int:
    return len(header.found)


def _tables(source: ListSource) -> list[Table]:
    tables = read_tables(source.path)
    if source.sheet is None:
        return tables
    wanted = unicodedata.normalize("NFC", source.sheet)
    if chosen := [each for each in tables if unicodedata.normalize("NFC", each.sheet) == wanted]:
        return chosen
    names = ", ".join(quoted(table.sheet) for table in tables if table.sheet) or "none"
    raise PlacedError(source.path, f"there is no sheet {quoted(source.sheet)}. It has {names}")


def _match(
    row: Row, columns: Sequence[ListColumn], named: Mapping[str, Sequence[str]]
) -> dict[str, list[int]]:
    texts = [cell.text for cell in row.cells[:_MOST_HEADINGS]]
    found: dict[str, list[int]] = {}
    for name, headings in named.items():
        each = [[at for at, text in enumerate(texts) if _same(text, one)] for one in headings]
        if each and all(each):
            found[name] = list(dict.fromkeys(at for places in each for at in places))
    keys = list(map(heading_key, texts))
    # The name goes first: beside a column of numbers, `Team` can only be the name.
    unnamed = sorted((c for c in columns if c.name not in named), key=lambda c: c.name != "name")
    for is_vague, column in ((is_vague, c) for is_vague in (False, True) for c in unnamed):
        taken = {at for places in found.values() for at in places}
        known = _keys(column.vague if is_vague else column.headings)
        fitting = [at for at, key in enumerate(keys) if key in known]
        if column.finder and not is_vague:
            fitting = column.finder(texts)
        if places := [at for at in fitting if at not in taken]:
            found.setdefault(column.name, places)
    return {column.name: found[column.name] for column in columns if column.name in found}


def _same(heading: str, named: str) -> bool:
    one, other = (unicodedata.normalize("NFC", text).casefold() for text in (heading, named))
    return one.split() == other.split()


@lru_cache(maxsize=64)
def _keys(headings: str) -> frozenset[str]:
    return frozenset(map(heading_key, headings.split(","))) - {""}


def _lacks(row: Row, missing: list[ListColumn], source: ListSource) -> str:
    def wanted(column: ListColumn) -> str:
        if headings := (source.named or {}).get(column.name):
            absent = [h for h in headings if not any(_same(cell.text, h) for cell in row.cells)]
            return f"{quoted(absent[0])}, as columns.{column.name} says"
        return f'"{column.name}" ("{column.headings.split(",")[1].strip()}")'

    seen = ", ".join(quoted(cell.text) for cell in row.cells[:20] if cell.text.strip())
    sentences = [f"the header needs a column {' and a column '.join(map(wanted, missing))}"]
    sentences += [f"This row has {seen}", *filter(None, (each.if_missing for each in missing))]
    if source.named is not None and not any(each.name in source.named for each in missing):
        sentences.append("A column with another heading can be named under [columns]")
    return ". ".join(sentences)


def _check(
    header: ListHeader, columns: Sequence[ListColumn], source: ListSource, report: Report
) -> None:
    taken, unused = header.taken(), header.passed_over()
    otherwise = "" if source.named is None else ", or name the right one under [columns]"
    for column in columns:
        headings = taken.get(column.name, [])
        if len(headings) > 1 and not column.finder:
            both = " and ".join(map(quoted, headings))
            cause = f"the columns {both} could each be the {column.name}"
            raise PlacedError(header.place, f"{cause}. Rename the one that is not{otherwise}")
        if column.name in (source.named or {}):
            continue
        for text in unused:
            if column.resembles and column.resembles(text):
                cure = f"If it holds the {column.name}, list all such columns under [columns]"
            elif not headings and _is_near(heading_key(text), column):
                cure = f'If it is the {column.name}, call it "{column.name}"'
            else:
                continue
            report.warn(header.place, f"the column {quoted(text)} is not read. {cure}")


def _is_near(key: str, column: ListColumn) -> bool:
    known = _keys(column.headings)
    if column.finder:
        return key not in known and bool(nearest(key, known))
    return bool(nearest(key, known)) or any(len(each) > 4 and each in key for each in known)
