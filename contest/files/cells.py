"""What every kind of spreadsheet is read into."""

from typing import NamedTuple

from contest.files.faults import PlacedError
from contest.files.limits import MAX_CELLS, MAX_ROWS

STRAY_CELLS = "Copy just the list to a new file"


class Cell(NamedTuple):
    """Its `fault` or `warning` matters only if the cell is used."""

    text: str
    fault: str = ""
    warning: str = ""


class Row(NamedTuple):
    number: int  # As a spreadsheet shows it.
    cells: list[Cell]


class Table(NamedTuple):
    """Empty rows are left out. `broken` is the row at which reading had to stop, and why."""

    place: str
    rows: list[Row]
    sheet: str = ""
    separator: str = ""
    broken: tuple[int, str] | None = None


def check_size(place: object, rows: int, cells: int) -> None:
    if rows > MAX_ROWS:
        raise PlacedError(
            place, f"it has {rows:,} rows, and the limit is {MAX_ROWS:,}. {STRAY_CELLS}"
        )
    if cells > MAX_CELLS:
        cause = f"it spans {cells:,} cells, and the limit is {MAX_CELLS:,}"
        raise PlacedError(place, f"{cause}. {STRAY_CELLS}")
