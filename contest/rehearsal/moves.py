"""Moves to try in any game that is played in a world, made up from its forms alone."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import product
from random import Random

import msgspec

from contest.events.fields import Field
from contest.events.limits import MAX_MAP_SIDE
from contest.events.world import Move
from contest.plugin.picture import Cell, Picture
from contest.projections.world import AnyGame

SAMPLES = 6
"""Of a move with numbers or cells. A field with more choices than this is sampled too."""


def last_cell(picture: Picture) -> Cell:
    tiles = picture.tiles
    return (len(tiles), len(tiles[0])) if tiles else (MAX_MAP_SIDE, MAX_MAP_SIDE)


def some_moves(game: AnyGame, random: Random, corner: Cell) -> list[Move]:
    """A few of each type, with cells up to `corner`. The game may refuse any of them."""

    def values(field: Field) -> Sequence[object]:
        if field.kind == "cell":
            return [tuple(random.randint(1, side) for side in corner) for _ in range(SAMPLES)]
        if field.least is not None and field.most is not None:
            # Small numbers are as likely as large ones, since money is usually short.
            span = field.most - field.least + 2
            return [field.least + int(span ** random.random()) - 1 for _ in range(SAMPLES)]
        return field.choices or (False, True)

    def few(rows: list[tuple[object, ...]]) -> list[tuple[object, ...]]:
        return random.sample(rows, min(SAMPLES, len(rows)))

    return list(_moves(game, values, few))


def extreme_moves(game: AnyGame, corner: Cell) -> list[Move]:
    """Each type with its choices, its numbers' bounds, and cells in the corners and off the map."""

    def values(field: Field) -> Sequence[object]:
        if field.kind == "cell":
            return sorted({*product((1, corner[0], MAX_MAP_SIDE), (1, corner[1], MAX_MAP_SIDE))})
        return (
            (field.least, field.most) if field.kind == "whole" else field.choices or (False, True)
        )

    return list(_moves(game, values, lambda rows: rows))


def _moves(
    game: AnyGame,
    values: Callable[[Field], Sequence[object]],
    chosen: Callable[[list[tuple[object, ...]]], list[tuple[object, ...]]],
) -> Iterator[Move]:
    for kind, form in zip(game.moves, game.forms, strict=True):
        names = [field.name for field in form.fields]
        for row in chosen(_combined([values(field) for field in form.fields])):
            with suppress(msgspec.ValidationError):  # From the move's own `__post_init__`.
                yield msgspec.convert(dict(zip(names, row, strict=True)), kind)


def _combined(columns: list[Sequence[object]]) -> list[tuple[object, ...]]:
    """Every value of each field. Only the first two fields meet in every way, to bound the work."""
    first, rest = list(product(*columns[:2])), columns[2:]
    count = max([len(first), *map(len, rest)])
    return [(*first[n % len(first)], *(c[n % len(c)] for c in rest)) for n in range(count)]
