"""The one scorer."""

from functools import lru_cache
from typing import Annotated, Literal

from msgspec import Meta, Struct

from contest.games.sudoku2012.piece import DIGITS
from contest.games.sudoku2012.sheet import (
    BOXES,
    COLUMNS,
    DIAGONALS,
    EMPTY,
    ROWS,
    SIZE,
    Grid,
    position,
)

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


# A grid's filled cells, and each line's, are the bits of a number.
_AS_BITS = str.maketrans(EMPTY + DIGITS, "0" + "1" * len(DIGITS))
_LINES = [
    [(n, sum(1 << position(*cell) for cell in line)) for n, line in enumerate(lines, 1)]
    for lines in (ROWS, COLUMNS, BOXES, DIAGONALS)
]


@lru_cache(maxsize=8192)  # A team's score changes one sheet at a time.
def score_sheet(grid: Grid, scoring: Scoring) -> SheetScore:
    bits = int(grid[::-1].translate(_AS_BITS), 2)
    filled = bits.bit_count()
    rows, columns, boxes, diagonals = [
        tuple([n for n, line in lines if bits & line == line]) if filled >= SIZE else ()
        for lines in _LINES
    ]
    points = (
        filled**2,
        scoring.unit * (len(rows) + len(columns) + len(boxes)),
        scoring.diagonal * len(diagonals),
        scoring.all_three if rows and columns and boxes else 0,
    )
    return SheetScore(sum(points), filled, rows, columns, boxes, diagonals, *points)
