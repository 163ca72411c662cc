"""The rows under a list's header, and the text of their cells."""

import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from contest.events import limits
from contest.files.cells import Cell, Row, whole_number
from contest.files.faults import PlacedError, Report, column_name, in_row, numbered, quoted
from contest.files.header import ListHeader, broken_row
from contest.files.headings import TOTAL, heading_key
from contest.words.speaking import say

_INVISIBLE = re.compile("[\u200b\u2060\ufeff\xad]")
_SWALLOWED_ROW = re.compile(r"\n *[0-9]+ *[,;\t]")
_GARBLED = re.compile("[\0-\x08\x0e-\x1f\x7f-\x9f\ufffd]|[ĂÃ][ˇ¡©˝½]|[ĹÅ][™ľ¾ˇ¡Ż¯˝½]|Ä[›ŤŚŒ]")
_MONTHS = "led|úno|bře|dub|kvě|čvn|čvc|srp|zář|říj|lis|pro|"
_MONTHS += "jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec"
_MANGLED = re.compile(
    rf"[0-9]{{1,2}}[.-](?i:{_MONTHS})|[0-9]{{1,2}}\.[IVX]{{1,4}}|[0-9][.,][0-9]+E\+[0-9]+|#{{3,}}"
    r"|#(?:N/A|DIV/0!|NAME\?|REF!|VALUE!|NÁZEV\?|ODKAZ!|HODNOTA!|DĚLENÍ_NULOU!)"
)
_INTERPRETED = ("number", "guest", "points", "room", "site")
"""Columns whose text is not kept, so it does not matter how a spreadsheet spelled it."""
_PREFILLED = ("guest", "points", "room", "site")
"""Columns that are often filled down past the last entry."""


class ListRow(NamedTuple):
    """One team or problem. What is wrong with a cell goes to the `report` as the cell is read."""

    table: str
    row: int
    cells: dict[str, list[Cell]]
    report: Report

    def fault(self, cause: str, of_many: str = "", column: str = "") -> None:
        self.report.of_row(self.table, self.row, cause, of_many or cause, column, refuses=True)

    def warn(self, cause: str, column: str = "") -> None:
        self.report.of_row(self.table, self.row, cause, cause, column, refuses=False)

    def text(self, column: str, limit: int) -> str | None:
        """The cell as written, less the space around it. None after a fault."""
        return self.text_of(self.cells.get(column, [Cell("")])[0], column, limit)

    def label(self, column: str) -> str | None:
        """A short text, on one line."""
        text = self.text(column, limits.MAX_NAME)
        return text and " ".join(text.split())

    def text_of(self, cell: Cell, column: str, limit: int) -> str | None:
        text = unicodedata.normalize("NFC", _INVISIBLE.sub("", cell.text)).strip()

        def about(key: str, **values: object) -> str:
            return say(key, column=column_name(column), text=quoted(text), **values)

        if cell.fault:
            self.fault(about("fault.of_cell", cause=cell.fault))
        elif len(text) > limit:
            self.fault(about("fault.too_long", n=len(text), most=limit))
        elif column not in ("answer", "text") and _SWALLOWED_ROW.search(text):
            self.fault(about("fault.swallows_a_row"))
        else:
            if cell.warning and column not in _INTERPRETED:
                self.warn(about("fault.of_cell", cause=cell.warning))
            if _GARBLED.search(text):
                self.warn(about("fault.garbled"))
            elif column not in _INTERPRETED and _MANGLED.fullmatch(text):
                self.warn(about("fault.mangled"))
            return text
        return None

    def number(self, noun: str, limit: int, seen: dict[int, int]) -> int | None:
        """The row's number, if it is good and new. `seen` remembers the row of each."""
        if (text := self.text("number", limits.MAX_NAME)) is None:
            return None
        number = whole_number(text) or 0
        one, many = (say(f"noun.{noun}", n=n) for n in (1, 2))
        if not text:
            other = next(filter(_is_filled, (c for each in self.cells.values() for c in each)))
            cause = say("fault.no_number", noun=one, text=quoted(other.text.strip()))
            self.fault(cause, say("fault.no_numbers", nouns=many))
        elif not 1 <= number <= limit:
            self.fault(say("fault.bad_number", noun=one, text=quoted(text), most=limit))
        elif number in seen:
            self.fault(say("fault.number_taken", noun=one, n=number, row=seen[number]))
        else:
            seen[number] = self.row
            return number
        return None


def read_rows(header: ListHeader, noun: str, limit: int, report: Report) -> Iterator[ListRow]:
    """From one row up to `limit` rows, or a `PlacedError`."""
    table, count, hidden, nouns = header.table, 0, [], say(f"noun.{noun}", n=2)
    required = [column.name for column in header.columns if column.required]
    # With one required column, a team could be called by its heading.
    telling = [header.found[name][0] for name in (required if required[1:] else header.found)]
    for row in table.rows:
        cells = {name: [_cell(row, at) for at in places] for name, places in header.found.items()}
        used = [cell for name, each in cells.items() if name not in _PREFILLED for cell in each]
        if row.number <= header.row.number or not any(map(_is_filled, used)):
            continue
        if all(_key(row, at) == _key(header.row, at) for at in telling):
            continue  # The header again, as on each printed page.
        entry = ListRow(table.place, row.number, cells, report)
        if remark := _remark(row, cells, required):
            entry.warn(say("fault.remark", text=quoted(remark)))
            continue
        if (count := count + 1) > limit:
            cause = say("fault.too_many", nouns=nouns, most=limit)
            raise PlacedError(in_row(table.place, row.number), cause)
        extra = [cell.text for cell in row.cells[len(header.row.cells) :] if cell.text.strip()]
        if extra and table.separator:
            entry.fault(
                say("fault.past_the_last", text=quoted(extra[0]), separator=table.separator)
            )
        if struck := [cell.struck for each in cells.values() for cell in each if cell.struck]:
            entry.warn(say("fault.struck_out", texts=", ".join(map(quoted, struck[:3]))))
        hidden += [row.number] * row.hidden
        yield entry
    if table.broken:
        raise broken_row(table)
    if not count:
        raise PlacedError(table.place, say("fault.no_rows", nouns=nouns))
    if hidden:
        report.warn(f"{table.place}, {numbered('row', hidden)}", say("fault.hidden_rows"))


def _cell(row: Row, at: int) -> Cell:
    return row.cells[at] if at < len(row.cells) else Cell("")


def _key(row: Row, at: int) -> str:
    return heading_key(_cell(row, at).text)


def _is_filled(cell: Cell) -> bool:
    return bool(cell.text.strip() or cell.fault)


def _remark(row: Row, cells: dict[str, list[Cell]], required: list[str]) -> str | None:
    """A comment, or a total under the list. Any other odd row might be a mistyped entry."""
    number = cells["number"][0].text if "number" in cells else ""
    other = next((cells[name][0].text.strip() for name in required if name != "number"), "")
    first = next((text for cell in row.cells if (text := cell.text.strip())), "")
    if first == other or (other and whole_number(number.strip()) is not None):
        return None  # A team may be called Total.
    is_comment = re.match(r"#\s*[^\W\d]", first) and not other and not _MANGLED.fullmatch(first)
    return first if is_comment or TOTAL.fullmatch(first) else None
