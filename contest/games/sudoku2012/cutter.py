"""Pieces cut from solved sudokus, so that good sheets are known to exist."""

from typing import NamedTuple

from contest.files.dice import Dice
from contest.games.sudoku2012.piece import JOKER, SQUARES, squares_of, turned, write_piece
from contest.games.sudoku2012.sheet import (
    BLANK,
    CELLS,
    SIZE,
    Cell,
    Grid,
    drawn,
    position,
    repeating_cells,
)

PER_SHEET = SIZE * SIZE // SQUARES
JOKER_SHARE = 0.15

_TURNS = (0, 90, 180, 270)
_OUTLINES = ("1111", "11|11", "111|.1.", "111|1..", "111|..1", "11.|.11", ".11|11.")
_SHAPES = sorted({tuple(sorted(squares_of(piece, by))) for piece in _OUTLINES for by in _TURNS})
# One cell is left over. At the edge, a piece that overhangs can still fill it.
_EDGE = [cell for cell in CELLS if 1 in cell or SIZE in cell]


class Cut(NamedTuple):
    """A piece, and the draw that puts it back where it was cut."""

    piece: str
    sheet: int
    row: int
    column: int
    rotation: int
    joker: int | None


def cut_pieces(count: int, seed: int = 0, joker_share: float = JOKER_SHARE) -> list[str]:
    return [cut.piece for cut in cut_sheets(count, seed, joker_share)]


def cut_sheets(count: int, seed: int = 0, joker_share: float = JOKER_SHARE) -> list[Cut]:
    """The first `PER_SHEET` pieces fit together on sheet 1, the next on sheet 2, and so on."""
    dice = Dice(seed)
    jokers = set(dice.shuffled(range(count))[: round(count * joker_share)])
    cuts: list[Cut] = []
    for sheet, first in enumerate(range(0, count, PER_SHEET), 1):
        grid = _solved(BLANK, 0, dice)
        tiles = _tiled(frozenset(CELLS) - {_EDGE[dice.below(len(_EDGE))]}, dice, set())
        assert grid is not None
        assert tiles is not None
        for index, cells in enumerate(dice.shuffled(tiles[: count - first]), first):
            cuts.append(_cut(grid, sheet, cells, index in jokers, dice))
    return cuts


def _cut(grid: Grid, sheet: int, cells: list[Cell], has_joker: bool, dice: Dice) -> Cut:
    squares = {cell: grid[position(*cell)] for cell in cells}
    joker = None
    if has_joker:
        blank = cells[dice.below(SQUARES)]
        joker, squares[blank] = int(squares[blank]), JOKER
    rotation = _TURNS[dice.below(len(_TURNS))]
    row, column = map(min, zip(*cells, strict=True))
    return Cut(turned(write_piece(squares), -rotation % 360), sheet, row, column, rotation, joker)


def _solved(grid: Grid, filled: int, dice: Dice) -> Grid | None:
    if filled == len(CELLS):
        return grid
    for digit in dice.shuffled(range(1, SIZE + 1)):
        square = [(*CELLS[filled], digit)]
        if not repeating_cells(grid, square) and (
            solved := _solved(drawn(grid, square), filled + 1, dice)
        ):
            return solved
    return None


def _tiled(
    free: frozenset[Cell], dice: Dice, dead_ends: set[frozenset[Cell]]
) -> list[list[Cell]] | None:
    """Shapes that cover the free cells, from the top down."""
    if not free:
        return []
    if free in dead_ends:
        return None
    row, column = min(free)
    tiles = ([(row + r, column + c - shape[0][1]) for r, c in shape] for shape in _SHAPES)
    for tile in dice.shuffled(filter(free.issuperset, tiles)):
        if (rest := _tiled(free.difference(tile), dice, dead_ends)) is not None:
            return [tile, *rest]
    dead_ends.add(free)
    return None
