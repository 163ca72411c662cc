"""The one scorer."""

from operator import itemgetter
from typing import Annotated, Literal

from msgspec import Meta, Struct

from contest.game.sheet import BOXES, COLUMNS, DIAGONALS, EMPTY, ROWS, SIZE, Grid, position

Award = Annotated[int, Meta(ge=0, le=1_000_000)]


class Scoring(Struct, frozen=True, forbid_unknown_fields=True):
    """What a sheet's full lines are worth, and what breaks a tie."""

    unit: Award = 400
    diagonal: Award = 600
    all_three: Award = 200
    ties: Literal["shared", "problems"] = "shared"


class SheetScore(Struct, frozen=True):
    """A sheet's score and its parts. Boxes count across, then down; diagonal 1 starts top left."""

    score: int
    filled: int
    rows: tuple[int, ...]
    columns: tuple[int, ...]
    boxes: tuple[int, ...]
    diagonals: tuple[int, ...]
    cell_points: int
    unit_points: int
    diagonal_points: int
    all_three_points: int


_READERS = [
    [itemgetter(*(position(*cell) for cell in line)) for line in lines]
    for lines in (ROWS, COLUMNS, BOXES, DIAGONALS)
]


def score_sheet(grid: Grid, scoring: Scoring) -> SheetScore:
    filled = len(grid) - grid.count(EMPTY)
    rows, columns, boxes, diagonals = (
        tuple(n for n, read in enumerate(readers, 1) if EMPTY not in read(grid))
        if filled >= SIZE
        else ()
        for readers in _READERS
    )
    points = (
        filled**2,
        scoring.unit * (len(rows) + len(columns) + len(boxes)),
        scoring.diagonal * len(diagonals),
        scoring.all_three if rows and columns and boxes else 0,
    )
    return SheetScore(sum(points), filled, rows, columns, boxes, diagonals, *points)
