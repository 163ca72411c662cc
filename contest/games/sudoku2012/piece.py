"""A piece: four joined squares, written as rows joined by `|`, such as `5*7|.8.`."""

from collections.abc import Mapping
from functools import lru_cache

from contest.errors import WordedError

SQUARES = 4
JOKER = "*"
GAP = "."
DIGITS = "123456789"

Squares = Mapping[tuple[int, int], str]
"""Each square's digit or joker, by its row and column from 0."""


def check_piece(piece: str) -> None:
    """Raise `WordedError`, naming the cause, unless `piece` is a piece."""
    if strange := [mark for mark in piece if mark not in f"{DIGITS}{JOKER}{GAP}|"]:
        raise WordedError("fault.piece_mark", mark=repr(strange[0]))
    if len({len(row) for row in piece.split("|")}) > 1:
        raise WordedError("fault.piece_ragged")
    squares = _read(piece)
    if len(squares) != SQUARES:
        raise WordedError("fault.piece_size", n=len(squares), wanted=SQUARES)
    if piece.count(JOKER) > 1:
        raise WordedError("fault.piece_jokers")
    if not _joined(squares):
        raise WordedError("fault.piece_apart")
    if write_piece(squares) != piece:
        raise WordedError("fault.piece_margin")


def _read(piece: str) -> Squares:
    return {
        (row, column): mark
        for row, marks in enumerate(piece.split("|"))
        for column, mark in enumerate(marks)
        if mark != GAP
    }


def _joined(squares: Squares) -> bool:
    # On a grid, four squares with three shared sides cannot fall apart.
    shared_sides = sum(((r + 1, c) in squares) + ((r, c + 1) in squares) for r, c in squares)
    return shared_sides >= SQUARES - 1


def write_piece(squares: Squares) -> str:
    """The written form of these squares, cut to their bounding box."""
    rows = [row for row, _ in squares]
    columns = [column for _, column in squares]
    return "|".join(
        "".join(squares.get((row, column), GAP) for column in range(min(columns), max(columns) + 1))
        for row in range(min(rows), max(rows) + 1)
    )


def turned(piece: str, rotation: int) -> str:
    """The piece after turning it clockwise by `rotation` degrees."""
    rows = piece.split("|")
    for _ in range(rotation // 90):
        rows = ["".join(column) for column in zip(*reversed(rows), strict=True)]
    return "|".join(rows)


@lru_cache(maxsize=8192)
def squares_of(piece: str, rotation: int = 0) -> Squares:
    """The turned piece's squares, from the top-left corner of its bounding box."""
    return _read(turned(piece, rotation))
