"""What a game shows of its world, as data: a map of tiles, marks on it, and figures beside it."""

from collections.abc import Sequence
from typing import Annotated, Literal

from msgspec import Meta, Struct

from contest.events.limits import MAX_MAP_SIDE, MAX_MARKS, MAX_NAME

_Coordinate = Annotated[int, Meta(ge=1, le=MAX_MAP_SIDE)]
_Short = Annotated[str, Meta(max_length=12)]
_Key = Annotated[str, Meta(max_length=MAX_NAME)]

Cell = tuple[_Coordinate, _Coordinate]
"""A row and a column, each from 1."""

Direction = Literal["north", "south", "east", "west"]

_STEPS = {"north": (-1, 0), "south": (1, 0), "east": (0, 1), "west": (0, -1)}


def neighbour(cell: Cell, direction: Direction) -> Cell:
    """The next cell that way, which may be off the map. North is up."""
    down, across = _STEPS[direction]
    return cell[0] + down, cell[1] + across


class Tile(Struct, frozen=True, omit_defaults=True):
    """One cell of the map. `text` is large, with a smaller `note` below it. `shade` tints it,
    from 0 to 100."""

    text: _Short = ""
    note: _Short = ""
    shade: Annotated[int, Meta(ge=0, le=100)] = 0
    wall: bool = False


class Mark(Struct, frozen=True, omit_defaults=True):
    """Something on a cell. The legend names it by the game's words for `label.LABEL`. With
    `until`, a time on the clock of play in ms, it shows the time that it has left."""

    at: Cell
    label: _Key
    shape: Literal["disc", "ring", "square", "diamond", "triangle", "star"] = "disc"
    colour: Literal["red", "orange", "yellow", "green", "blue", "purple", "grey"] = "blue"
    text: _Short = ""
    until: int | None = None


class Figure(Struct, frozen=True):
    """A value beside the map, named by the game's words for `label.LABEL`."""

    label: _Key
    value: int | _Key


_Row = Annotated[Sequence[Tile], Meta(min_length=1, max_length=MAX_MAP_SIDE)]


class Picture(Struct, frozen=True):
    """`tiles` are in rows from the top. A game with no map has only figures."""

    tiles: Annotated[Sequence[_Row], Meta(max_length=MAX_MAP_SIDE)] = ()
    marks: Annotated[Sequence[Mark], Meta(max_length=MAX_MARKS)] = ()
    figures: Annotated[Sequence[Figure], Meta(max_length=20)] = ()

    def __post_init__(self) -> None:
        if len({len(row) for row in self.tiles}) > 1:
            raise ValueError("the picture's rows of tiles differ in length")
        for mark in self.marks:
            row, column = mark.at
            if not (0 < row <= len(self.tiles) and 0 < column <= len(self.tiles[0])):
                raise ValueError(f"the mark {mark.label!r} is at {mark.at}, which is off the map")
