"""The one scorer."""

from msgspec import Struct

from contest.events.limits import Points
from contest.events.setup import BaseScoring, Ties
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


class Scoring(BaseScoring, frozen=True):
    """What a sheet's full lines are worth, and what breaks a tie."""

    unit: Points = 400
    diagonal: Points = 600
    all_three: Points = 200
    ties: Ties = "shared"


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


def parts_of(score: SheetScore, scoring: Scoring) -> list[tuple[str, int | None, int]]:
    """The score's breakdown: each part's kind, its count or its line's number, and its points."""
    parts: list[tuple[str, int | None, int]] = [("cells", score.filled, score.cell_points)]
    parts += [("row", n, scoring.unit) for n in score.rows]
    parts += [("column", n, scoring.unit) for n in score.columns]
    parts += [("box", n, scoring.unit) for n in score.boxes]
    parts += [("diagonal", n, scoring.diagonal) for n in score.diagonals]
    if score.all_three_points:
        parts.append(("all_three", None, score.all_three_points))
    return parts
