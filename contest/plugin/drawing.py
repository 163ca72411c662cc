"""The one drawing of a picture, as SVG: for the desk, the projector, the console and paper.

It holds no words, so it serves every language. Its legend and figures name the game's labels.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from html import escape
from math import ceil, sqrt

from msgspec import Struct

from contest.plugin.picture import Cell, Figure, Mark, Picture, Tile

CELL = 100
MARGIN = 45
"""Above and to the left of the map, for the numbers of its rows and columns."""

_INK, _PAPER, _WALL, _LINE = "#14181f", "#ffffff", "#39414f", "#b9c0cc"
_SHADE = (70, 160, 235)
# Each colour, and the ink that can be read on it.
_COLOURS = {
    "red": ("#d11f1f", _PAPER),
    "orange": ("#f28500", _INK),
    "yellow": ("#ffd21f", _INK),
    "green": ("#137a37", _PAPER),
    "blue": ("#1450c8", _PAPER),
    "purple": ("#8330b8", _PAPER),
    "grey": ("#687080", _PAPER),
}
_OUTLINES = {
    "disc": "M-42 0a42 42 0 1 0 84 0a42 42 0 1 0-84 0z",
    "square": "M-38-38h76v76h-76z",
    "diamond": "M0-48l48 48-48 48-48-48z",
    "triangle": "M0-45l47 82h-94z",
    "star": "M0-47l14 30 33 4-24 23 6 33-29-16-29 16 6-33-24-23 33-4z",
}


class Symbol(Struct, frozen=True):
    label: str
    svg: str


class Drawing(Struct, frozen=True):
    """`svg` is the map, or empty if there is none. In its `viewBox` a cell is 100 wide, and the
    first begins at 0, 0."""

    svg: str
    rows: int
    columns: int
    legend: list[Symbol]
    figures: Sequence[Figure]


def drawing_of(picture: Picture, time: int) -> Drawing:
    """`time` is the clock of play's, for marks that show the time that they have left."""
    rows, columns = len(picture.tiles), len(picture.tiles[0]) if picture.tiles else 0
    firsts = {mark.label: mark for mark in reversed(picture.marks)}
    legend = [
        Symbol(label, _svg("-55 -55 110 110", _shape(firsts[label]))) for label in sorted(firsts)
    ]
    width, height = columns * CELL + MARGIN + 6, rows * CELL + MARGIN + 6  # Room for a ring.
    parts = (
        f'<rect x="{-MARGIN}" y="{-MARGIN}" width="{width}" height="{height}" fill="{_PAPER}"/>',
        *_ground(picture.tiles),
        *_marks(picture, time),
    )
    svg = _svg(f"{-MARGIN} {-MARGIN} {width} {height}", "".join(parts)) if rows else ""
    return Drawing(svg, rows, columns, legend, picture.figures)


def _svg(view_box: str, body: str) -> str:
    font = 'font-family="\'Source Sans 3\',system-ui,sans-serif" font-weight="700"'
    start = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{view_box}" {font}'
    return f'{start} text-anchor="middle" fill="{_INK}">{body}</svg>'


def _text(x: float, y: float, text: str, size: float, room: float = 84, more: str = "") -> str:
    """Centred on the point, and smaller if it would be wider than `room`."""
    shown = "".join(filter(str.isprintable, text))
    if not shown:
        return ""
    size = min(size, room / (0.6 * len(shown)))
    place = f'x="{x:g}" y="{y + size * 0.34:.0f}" font-size="{size:.0f}"'
    return f"<text {place}{more}>{escape(shown)}</text>"


def _ground(tiles: Sequence[Sequence[Tile]]) -> Iterator[str]:
    fills, texts = defaultdict(list), []
    for row, line in enumerate(tiles):
        for column, tile in enumerate(line):
            x, y = column * CELL, row * CELL
            if tile.wall or tile.shade:
                fills[_WALL if tile.wall else _tint(tile.shade)].append(f"M{x} {y}h100v100h-100z")
            ink = f' fill="{_PAPER}"' if tile.wall else ""
            texts.append(_text(x + 50, y + (36 if tile.note else 50), tile.text, 52, more=ink))
            texts.append(_text(x + 50, y + 77, tile.note, 32, more=ink))
    rows, columns = len(tiles), len(tiles[0]) if tiles else 0
    lines = [f"M0 {n * CELL}h{columns * CELL}" for n in range(rows + 1)]
    lines += [f"M{n * CELL} 0v{rows * CELL}" for n in range(columns + 1)]
    walls = fills.pop(_WALL, [])
    yield from (f'<path fill="{fill}" d="{"".join(cells)}"/>' for fill, cells in fills.items())
    yield f'<path stroke="{_LINE}" stroke-width="2" d="{"".join(lines)}"/>'
    yield f'<path fill="{_WALL}" d="{"".join(walls)}"/>' if walls else ""
    yield from texts
    yield from (_text(-MARGIN / 2, n * CELL + 50, str(n + 1), 32, 40) for n in range(rows))
    yield from (_text(n * CELL + 50, -MARGIN / 2, str(n + 1), 32) for n in range(columns))


def _tint(shade: int) -> str:
    return "#" + "".join(f"{255 - (255 - part) * shade // 100:02x}" for part in _SHADE)


def _marks(picture: Picture, time: int) -> Iterator[str]:
    """A ring frames its cell. Other marks share it, and keep to a corner if it has a text."""
    by_cell: dict[Cell, list[Mark]] = defaultdict(list)
    for mark in picture.marks:
        by_cell[mark.at].append(mark)
    for (row, column), marks in by_cell.items():
        left, top, tile = (column - 1) * CELL, (row - 1) * CELL, picture.tiles[row - 1][column - 1]
        others = [mark for mark in marks if mark.shape != "ring"]
        across = max(ceil(sqrt(len(others))), 3 if tile.text or tile.note else 1)
        size, is_one_row = CELL / across, across == len(others) == 2
        for n, mark in enumerate(others):
            x = left + CELL - size * (n % across + 0.5)
            y = top + (CELL / 2 if is_one_row else size * (n // across + 0.5))
            yield _placed(mark, x, y, 1 / across, time)
        rings = (mark for mark in marks if mark.shape == "ring")
        yield from (_placed(mark, left + 50, top + 50, 1, time) for mark in rings)


def _placed(mark: Mark, x: float, y: float, scale: float, time: int) -> str:
    colour, ink = _COLOURS[mark.colour]
    body = _shape(mark)
    if mark.shape == "ring":
        body += _text(0, -30, mark.text, 26, more=f' fill="{colour}"')
    else:
        body += _text(0, 0, mark.text, 46, 64, f' fill="{ink}"')
    if mark.until is not None:
        minutes, seconds = divmod(max(0, ceil((mark.until - time) / 1000)), 60)
        left = _text(0, 33, f"{minutes}:{seconds:02}", 36, 96)
        body = f'<g transform="translate(0 -16)scale(.72)">{body}</g>{left}'
    return f'<g transform="translate({x:.0f} {y:.0f})scale({scale:.2f})">{body}</g>'


def _shape(mark: Mark) -> str:
    colour = _COLOURS[mark.colour][0]
    if mark.shape == "ring":
        frame = 'x="-50" y="-50" width="100" height="100" rx="14" fill="none" stroke-width="10"'
        return f'<rect {frame} stroke="{colour}"/>'
    return f'<path d="{_OUTLINES[mark.shape]}" fill="{colour}" stroke="{_INK}" stroke-width="3"/>'
