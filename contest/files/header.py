"""Finds a list's sheet and header, in Czech or English, and which column holds what."""

import unicodedata
from collections.abc import Mapping, Sequence
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from contest.files.cells import Row, Table
from contest.files.faults import PlacedError, Report, all_of, column_name, in_row, nearest, quoted
from contest.files.headings import ListColumn, heading_key
from contest.files.table import read_tables
from contest.words.speaking import say

_HEADER_WITHIN_ROWS = 50
_MOST_HEADINGS = 1000


class ListSource(NamedTuple):
    """Where the list `key` is. `named` has the headings that the `section` gives, by column."""

    path: Path
    sheet: str | None
    key: str
    section: str
    named: Mapping[str, Sequence[str]]


class ListHeader(NamedTuple):
    table: Table
    row: Row
    columns: Sequence[ListColumn]
    found: dict[str, list[int]]
    """The positions of each column that is there."""

    @property
    def place(self) -> str:
        return in_row(self.table.place, self.row.number)

    def taken(self) -> dict[str, list[str]]:
        """The headings of each column that is there."""
        return {name: [self._text(at) for at in places] for name, places in self.found.items()}

    def headings(self) -> list[str]:
        return [self._text(at) for at in range(min(len(self.row.cells), _MOST_HEADINGS))]

    def passed_over(self) -> list[str]:
        used = {at for places in self.found.values() for at in places}
        return [text for at, text in enumerate(self.headings()) if text and at not in used]

    def _text(self, at: int) -> str:
        return " ".join(self.row.cells[at].text.split())


def find_header(source: ListSource, columns: Sequence[ListColumn], report: Report) -> ListHeader:
    tables = _tables(source)
    named = source.named
    required = {column.name for column in columns if column.required or named.get(column.name)}
    headers: list[ListHeader] = []
    best: ListHeader | None = None
    for table in tables:
        rows = table.rows[:_HEADER_WITHIN_ROWS]
        tried = [ListHeader(table, row, columns, _match(row, columns, named)) for row in rows]
        if fitting := [each for each in tried if required <= each.found.keys()]:
            # One heading alone could be a title, or a team's name.
            headers.append(fitting[0] if len(required) > 1 else max(fitting, key=_width))
        best = max(filter(None, [best, *tried]), key=_width, default=None)
    filled = [header for header in headers if header.row is not header.table.rows[-1]] or headers
    if len(filled) > 1 and filled[0].table.sheet:
        names = all_of(quoted(header.table.sheet) for header in filled)
        example = f"{source.path.name}#{filled[0].table.sheet}"
        cause = say("fault.sheets_alike", names=names, example=example)
        raise PlacedError(source.path, cause)
    if filled:
        header = report.headers[source.key] = max(filled, key=_width)
        _check(header, columns, source, report)
        return header
    if tables and tables[0].broken and not (best and best.found):
        raise broken_row(tables[0])
    if best is None:
        raise PlacedError(source.path, say("fault.empty"))
    report.headers[source.key] = best
    missing = [column for column in columns if column.name in required - best.found.keys()]
    raise PlacedError(best.place, _lacks(best.row, missing, source))


def broken_row(table: Table) -> PlacedError:
    assert table.broken
    return PlacedError(in_row(table.place, table.broken[0]), table.broken[1])


def _width(header: ListHeader) -> int:
    return len(header.found)


def _tables(source: ListSource) -> list[Table]:
    tables = read_tables(source.path)
    if source.sheet is None:
        return tables
    wanted = unicodedata.normalize("NFC", source.sheet)
    if chosen := [each for each in tables if unicodedata.normalize("NFC", each.sheet) == wanted]:
        return chosen
    names = ", ".join(quoted(table.sheet) for table in tables if table.sheet) or say("change.none")
    raise PlacedError(
        source.path, say("fault.sheet_missing", sheet=quoted(source.sheet), names=names)
    )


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
        if headings := source.named.get(column.name):
            absent = [h for h in headings if not any(_same(cell.text, h) for cell in row.cells)]
            key = f"{source.section}.{column.name}"
            return say("fault.column_as_named", heading=quoted(absent[0]), key=key)
        czech = column.headings.split(",")[1].strip()
        return say("fault.column_called", english=column.name, czech=czech)

    seen = ", ".join(quoted(cell.text) for cell in row.cells[:20] if cell.text.strip())
    sentences = [say("fault.header_lacks", columns=all_of(map(wanted, missing)), seen=seen)]
    sentences += [say(each.if_missing) for each in missing if each.if_missing]
    if not any(each.name in source.named for each in missing):
        sentences.append(say("fault.name_a_column", section=source.section))
    return ". ".join(sentences)


def _check(
    header: ListHeader, columns: Sequence[ListColumn], source: ListSource, report: Report
) -> None:
    taken, unused = header.taken(), header.passed_over()
    for column in columns:
        headings = taken.get(column.name, [])
        names = {"column": column_name(column.name), "section": source.section}
        if len(headings) > 1 and not column.finder:
            both = all_of(map(quoted, headings))
            raise PlacedError(header.place, say("fault.columns_alike", both=both, **names))
        if column.name in source.named:
            continue
        for text in unused:
            if column.resembles and column.resembles(text):
                cure = say("fault.list_the_columns", **names)
            elif not headings and _is_near(heading_key(text), column):
                cure = say("fault.call_it", **names)
            else:
                continue
            report.warn(header.place, say("fault.column_unread", heading=quoted(text), cure=cure))


def _is_near(key: str, column: ListColumn) -> bool:
    known = _keys(column.headings)
    if column.finder:
        return key not in known and bool(nearest(key, known))
    return bool(nearest(key, known)) or any(len(each) > 4 and each in key for each in known)
