"""How a simulated team picks a move: snugly, and towards full rows, columns and boxes.

It only proposes: the rules judge. Cells are bits, as a large day weighs millions of moves.
"""

from collections.abc import Iterable
from functools import lru_cache
from operator import itemgetter
from typing import Literal, NamedTuple

from contest.games.sudoku2012.sheet import (
    BLANK,
    BOXES,
    CELLS,
    COLUMNS,
    NO_DIGIT,
    ROWS,
    SIZE,
    Cell,
    Square,
    drawn,
    placed,
    position,
    repeating_cells,
)

Rotation = Literal[0, 90, 180, 270]
ROTATIONS: tuple[Rotation, ...] = (0, 90, 180, 270)
SHORTLIST = 10
UNIT_WORTH = (0, 0, 0, 0, 10, 40, 100, 180, 280, 900)
"""What a row, column or box is worth to a team, by how many of its cells are filled."""
NEARLY_FULL = 6


def _bits(cells: Iterable[Cell]) -> int:
    return sum(1 << position(*cell) for cell in cells)


def _plane(cells: int, digit: int) -> int:
    """Each digit has 81 bits of its own, above the 81 that stand for no digit."""
    return cells << digit * len(CELLS)


_UNITS = [_bits(unit) for unit in ROWS + COLUMNS + BOXES]
_UNITS_OF = {cell: [unit for unit in _UNITS if unit & _bits([cell])] for cell in CELLS}
_SIDES = {
    (row, column): _bits(c for c in CELLS if abs(c[0] - row) + abs(c[1] - column) == 1)
    for row, column in CELLS
}
_ALL = _bits(CELLS)
_SHIFTS = [digit * len(CELLS) for digit in range(1, SIZE + 1)]
_INNER = _bits(cell for cell in CELLS if _SIDES[cell].bit_count() == 4)


class Placement(NamedTuple):
    rotation: Rotation
    row: int
    column: int
    squares: tuple[Square, ...]
    joker: int | None = None


class _Option(NamedTuple):
    needs: int  # The cells, and each in its digit's plane.
    bars: int
    cells: int
    around: int
    size: int
    move: Placement


class PencilSheet:
    """A team's own pencil copy of a sheet."""

    def __init__(self) -> None:
        self.grid = BLANK
        self.filled = 0
        self._barred = 0
        self._lost = 0  # Empty cells that can never be filled.
        self._wanted = 0  # The cells of units that are nearly full, and can be.

    def draw(self, move: Placement) -> None:
        self.grid = drawn(self.grid, move.squares)
        self.filled |= _bits(square[:2] for square in move.squares)
        self._barred |= self.filled | _barred_by(move.squares)
        self._lost, self._wanted = _lost_cells(self.filled, self._barred), 0
        for unit in _UNITS:
            if not unit & self._lost and (unit & self.filled).bit_count() >= NEARLY_FULL:
                self._wanted |= unit

    def best_move(self, piece: str) -> tuple[int, Placement] | None:
        """The best that the team sees, and what it thinks that is worth."""
        barred, filled, wanted = self._barred, self.filled, self._wanted
        fitting = [option for option in _options(piece) if not option.needs & barred]
        fitting.sort(
            key=lambda o: (
                o.size + (o.around & filled).bit_count() + 4 * (o.cells & wanted).bit_count()
            ),
            reverse=True,
        )
        weighed = [(self._worth(option), option.move) for option in fitting[:SHORTLIST]]
        for worth, move in sorted(weighed, key=itemgetter(0), reverse=True):
            if chosen := self._with_joker(move):
                return worth, chosen
        return None

    def clashing_move(self, piece: str) -> Placement | None:
        """One that looks fine at a glance, but repeats a digit."""
        free = (option for option in _options(piece) if not option.cells & self.filled)
        return next((o.move._replace(joker=1) for o in free if o.needs & self._barred), None)

    def _worth(self, option: _Option) -> int:
        before, after = self.filled, self.filled | option.cells
        worth = after.bit_count() ** 2 - before.bit_count() ** 2
        lost = _lost_cells(after, self._barred | option.bars)
        for unit in _UNITS if lost != self._lost else _units_under(option.cells):
            if not unit & self._lost:
                worth -= UNIT_WORTH[(before & unit).bit_count()]
            if not unit & lost:
                worth += UNIT_WORTH[(after & unit).bit_count()]
        return worth

    def _with_joker(self, move: Placement) -> Placement | None:
        others = tuple(square for square in move.squares if square[2] != NO_DIGIT)
        if len(others) == len(move.squares):
            return move
        row, column, _ = next(square for square in move.squares if square not in others)
        barred = self._barred | _barred_by(others)
        for digit in range(1, SIZE + 1):
            if not barred & _plane(_bits([(row, column)]), digit):
                return move._replace(squares=(*others, (row, column, digit)), joker=digit)
        return None


def _lost_cells(filled: int, barred: int) -> int:
    """Those where no digit may go, and inner ones that are walled in on all four sides."""
    no_digit = _ALL
    for shift in _SHIFTS:
        no_digit &= barred >> shift
    walled_in = filled << 1 & filled >> 1 & filled << SIZE & filled >> SIZE & _INNER
    return (no_digit | walled_in) & ~filled


def _barred_by(squares: Iterable[Square]) -> int:
    barred = 0
    for row, column, digit in squares:
        for unit in _UNITS_OF[row, column]:
            barred |= _plane(unit, digit)
    return barred


@lru_cache(maxsize=4096)
def _units_under(cells: int) -> list[int]:
    return [unit for unit in _UNITS if unit & cells]


@lru_cache(maxsize=1024)
def _options(piece: str) -> list[_Option]:
    """Every way to put the piece on a blank sheet, from the top left on."""
    digits = [mark for mark in piece if mark.isdigit()]
    may_clash = len(set(digits)) < len(digits)
    reach = range(-2, SIZE + 1)
    moves = (
        Placement(rotation, row, column, placed(piece, rotation, row, column))
        for row in reach
        for column in reach
        for rotation in ROTATIONS
    )
    return [
        _option(move)
        for move in moves
        if move.squares and not (may_clash and repeating_cells(BLANK, move.squares))
    ]


def _option(move: Placement) -> _Option:
    needs = cells = around = 0
    for row, column, digit in move.squares:
        cell = 1 << position(row, column)
        needs |= cell | _plane(cell, digit)
        cells |= cell
        around |= _SIDES[row, column]
    return _Option(needs, _barred_by(move.squares), cells, around & ~cells, len(move.squares), move)
