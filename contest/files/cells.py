"""What every kind of spreadsheet is read into."""

import re
from decimal import Decimal
from typing import NamedTuple

from contest.files.faults import PlacedError
from contest.files.limits import MAX_CELLS, MAX_ROWS
from contest.words.speaking import say

# Not 1.000 or 1,000: either could be one, or a thousand.
_WHOLE = re.compile(r"[#+']?(\d{1,20}|\d{1,3}(?: \d{3}){1,5})(?:\.|[.,]0{1,2}|[.,]0{4,20})?")
_SCIENTIFIC = re.compile(r"\d(?:[.,]\d{1,20})?[eE]\+\d{1,2}")


class Cell(NamedTuple):
    """Its `fault`, `warning` and `struck`-out text matter only if the cell is used."""

    text: str
    fault: str = ""
    warning: str = ""
    struck: str = ""


class Row(NamedTuple):
    number: int  # As a spreadsheet shows it.
    cells: list[Cell]
    hidden: bool = False


class Table(NamedTuple):
    """Empty rows are left out. `broken` is the row at which reading had to stop, and why."""

    place: str
    rows: list[Row]
    sheet: str = ""
    separator: str = ""
    broken: tuple[int, str] | None = None


def whole_number(text: str) -> int | None:
    """The number, however a person or a spreadsheet spelled it: `7`, `007`, `7.`, `7,0`."""
    if match := _WHOLE.fullmatch(" ".join(text.split())):
        return int(match[1].replace(" ", ""))
    if _SCIENTIFIC.fullmatch(text) and (value := Decimal(text.replace(",", "."))) == int(value):
        return int(value)
    return None


def check_size(place: object, rows: int, cells: int) -> None:
    if rows > MAX_ROWS:
        raise PlacedError(place, say("fault.too_many_rows", n=rows, most=MAX_ROWS))
    if cells > MAX_CELLS:
        raise PlacedError(place, say("fault.too_many_cells", n=cells, most=MAX_CELLS))
