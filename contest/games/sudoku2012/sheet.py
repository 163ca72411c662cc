"""A sheet's grid, and where a piece may go on it."""

from collections.abc import Iterable, Sequence
from itertools import starmap
from operator import itemgetter

from contest.games.sudoku2012.piece import DIGITS, JOKER, SQUARES, squares_of

SIZE = 9
EMPTY = "."

Grid = str
"""81 characters, row after row: a digit, or `.` for an empty cell."""

Cell = tuple[int, int]
"""Row and column, each from 1."""

Square = tuple[int, int, int]
"""A cell and the digit drawn in it."""

BLANK: Grid = EMPTY * SIZE * SIZE
NO_DIGIT = 0
"""Stands for a joker whose digit has not been chosen."""

_MARKS = f"{EMPTY}{DIGITS}".encode()
_SPAN = range(1, SIZE + 1)
CELLS: tuple[Cell, ...] = tuple((row, column) for row in _SPAN for column in _SPAN)
ROWS = tuple(tuple((row, column) for column in _SPAN) for row in _SPAN)
COLUMNS = tuple(tuple((row, column) for row in _SPAN) for column in _SPAN)
BOXES = tuple(
    tuple((top + down, left + across) for down in range(3) for across in range(3))
    for top in (1, 4, 7)
    for left in (1, 4, 7)
)
DIAGONALS = (tuple((n, n) for n in _SPAN), tuple((n, SIZE + 1 - n) for n in _SPAN))

_UNITS_OF = {cell: [unit for unit in ROWS + COLUMNS + BOXES if cell in unit] for cell in CELLS}
_PEERS = {cell: frozenset().union(*units) - {cell} for cell, units in _UNITS_OF.items()}


def position(row: int, column: int) -> int:
    """Where a cell is in a grid's text."""
    return (row - 1) * SIZE + column - 1


_read_peers = {cell: itemgetter(*starmap(position, peers)) for cell, peers in _PEERS.items()}


def rows_of(grid: Grid) -> list[str]:
    return [grid[start : start + SIZE] for start in range(0, SIZE * SIZE, SIZE)]


def squares_in(grid: Grid) -> list[Square]:
    return [(*cell, int(mark)) for cell, mark in zip(CELLS, grid, strict=True) if mark != EMPTY]


def placed(
    piece: str, rotation: int, row: int, column: int, joker: int | None = None
) -> tuple[Square, ...]:
    """The squares that land inside the sheet. Those that overhang are left out."""
    return tuple(
        (row + down, column + across, (joker or NO_DIGIT) if mark == JOKER else int(mark))
        for (down, across), mark in squares_of(piece, rotation).items()
        if 1 <= row + down <= SIZE and 1 <= column + across <= SIZE
    )


def drawn(grid: Grid, squares: Iterable[Square]) -> Grid:
    """The grid with these squares written in. `NO_DIGIT` empties a cell."""
    cells = bytearray(grid, "ascii")
    for row, column, digit in squares:
        cells[(row - 1) * SIZE + column - 1] = _MARKS[digit]
    return cells.decode()


def erased(grid: Grid, squares: Iterable[Square]) -> Grid:
    return drawn(grid, ((row, column, NO_DIGIT) for row, column, _ in squares))


def taken_cells(grid: Grid, squares: Iterable[Square]) -> tuple[Cell, ...]:
    return tuple(
        (row, column) for row, column, _ in squares if grid[position(row, column)] != EMPTY
    )


def repeating_cells(grid: Grid, squares: Sequence[Square]) -> tuple[Cell, ...]:
    """Both cells of every repeat in a row, column or box that drawing the squares would make."""
    after = drawn(grid, squares).encode()
    repeating: set[Cell] = set()
    for row, column, digit in squares:
        if digit and _MARKS[digit] in _read_peers[row, column](after):
            twins = (
                peer for peer in _PEERS[row, column] if after[position(*peer)] == _MARKS[digit]
            )
            repeating.update(twins, [(row, column)])
    return tuple(sorted(repeating))


def differing_cells(one: Grid, other: Grid) -> tuple[Cell, ...]:
    return tuple(cell for cell, a, b in zip(CELLS, one, other, strict=True) if a != b)


def fits_whole(piece: str) -> bool:
    # Turning need not be tried, as the sheet looks the same when it is turned too.
    places = (placed(piece, 0, row, column) for row, column in CELLS)
    return any(len(each) == SQUARES and not repeating_cells(BLANK, each) for each in places)
