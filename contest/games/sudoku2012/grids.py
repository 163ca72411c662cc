"""Grid files: nine rows of nine cells, typed or pasted from a spreadsheet."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from contest.errors import BadInputError
from contest.files.cells import whole_number
from contest.files.faults import PlacedError, Report, counted, quoted
from contest.files.limits import MB
from contest.files.text import read_text
from contest.games.sudoku2012.piece import DIGITS
from contest.games.sudoku2012.sheet import EMPTY, SIZE, Grid, position, repeating_cells, squares_in

MAX_GRIDS_BYTES = 2 * MB
MAX_GRIDS_LINES = 200_000

_MARKS = {digit: digit for digit in DIGITS} | dict.fromkeys(("", ".", "0", "_", "-", "·"), EMPTY)
_SEPARATORS = "\t;,"
_CAPTION = re.compile(r"^\s*(#|```)|[^\W\d_]{3}")
_RULED_LINE = re.compile(r"(?=.*?(?:[-=─]{10}|[-=─] ?[+┼]|-{4}\||[═━]))[-=+| ─-╿]+")


class _GridRow(NamedTuple):
    line: int
    cells: list[str]
    separator: str

    @property
    def is_bare(self) -> bool:
        """Separators alone: an empty row of a grid, or the space between two grids."""
        return not any(self.cells)


def read_grids(path: Path) -> list[Grid]:
    return parse_grids(read_text(path, MAX_GRIDS_BYTES), str(path))


def parse_grids(
    text: str, source: str = "The grids", *, first_line: int = 1, must_be_legal: bool = True
) -> list[Grid]:
    """Raises `BadInputError` with every fault, each placed in `source`, where the text begins at
    `first_line`. A copy of a paper sheet need not be legal."""
    if text.count("\n") > MAX_GRIDS_LINES:
        raise PlacedError(source, f"it has more lines than the limit of {MAX_GRIDS_LINES:,}")
    report = Report()
    grids: list[Grid] = []
    for block in _rejoined(_blocks(text, first_line)):
        with report.at(f"{source}, {_lines(block)}"):
            grids += (_grid(rows, source, must_be_legal, report) for rows in _split(block))
    if not grids and not report.faults:
        report.fault(source, "there is no grid. Write nine rows of nine cells, such as ..85.....")
    report.raise_faults()
    return grids


def _lines(rows: list[_GridRow]) -> str:
    first, last = rows[0].line, rows[-1].line
    return f"line {first}" if first == last else f"lines {first}-{last}"


def _blocks(text: str, first_line: int) -> Iterator[list[_GridRow]]:
    """The runs of rows between blank lines and captions."""
    block: list[_GridRow] = []
    for number, line in enumerate([*text.split("\n"), ""], first_line):
        rows = _rows(number, line)
        in_a_grid = 0 < len(block) < SIZE and not all(row.is_bare for row in block)
        is_blank = not line.strip() and line.count("\t") < SIZE - 1
        if is_blank or (not in_a_grid and _is_caption(line, rows)):
            if block:
                yield block
            block = []
        elif not _RULED_LINE.fullmatch(line):
            block += rows


def _rows(number: int, line: str) -> list[_GridRow]:
    separator = next((mark for mark in _SEPARATORS if mark in line), "")
    # A stray tab may stand beside a row that needs no separators.
    if separator and not (len(line.strip()) == SIZE and separator not in line.strip()):
        cells = [cell.strip().strip('"').strip() for cell in line.split(separator)]
        return [_GridRow(number, cells, separator)]
    # Word processors turn three dots into one character.
    marks = re.sub(r'[\s|"│┃║\u200b]', "", line).replace("…", "...")
    step = SIZE if len(marks) == SIZE * SIZE else len(marks) or 1
    return [_GridRow(number, [*marks[n : n + step]], "") for n in range(0, len(marks), step)]


def _is_caption(line: str, rows: list[_GridRow]) -> bool:
    if not _CAPTION.search(line):
        return False
    cells = rows[0].cells
    if not rows[0].separator:
        return len(cells) != SIZE or sum(cell in _MARKS for cell in cells) < SIZE // 2
    return len(cells) < SIZE or sum(map(bool, cells)) == 1


def _rejoined(blocks: Iterable[list[_GridRow]]) -> Iterator[list[_GridRow]]:
    """Short blocks that add up to one grid are that grid, spaced out by bands or by pasting."""
    pending: list[list[_GridRow]] = []
    for block in blocks:
        pending.append(block)
        while sum(map(len, pending)) > SIZE:
            yield pending.pop(0)
        if sum(map(len, pending)) == SIZE:
            yield [row for each in pending for row in each]
            pending = []
    yield from pending


def _split(block: list[_GridRow]) -> list[list[_GridRow]]:
    """The grids of a block. A spreadsheet saves the space between them as a row of separators."""
    count = len(block)
    if count % (SIZE + 1) == SIZE and all(row.is_bare for row in block[SIZE :: SIZE + 1]):
        return [block[start : start + SIZE] for start in range(0, count, SIZE + 1)]
    # From each row on: in how many ways do grids fit, and does one start just there?
    ways, starts = [0] * count + [1, 1], set()
    for at in reversed(range(count)):
        ways[at] = ways[at + 1] if block[at].is_bare else 0
        rows, after = block[at : at + SIZE], block[at + SIZE : at + SIZE + 1]
        fits = len(rows) == SIZE and all(row.is_bare for row in after)
        if fits and ways[at + SIZE + 1] and not all(row.is_bare for row in rows):
            ways[at] = min(2, ways[at] + ways[at + SIZE + 1])
            starts.add(at)
    if ways[0] > 1:
        raise BadInputError(
            "the empty rows leave it unclear where a grid begins. Put a 0 in its top-left cell"
            " if that is empty, and in its bottom-left one"
        )
    if not ways[0]:
        raise BadInputError(
            f"found {counted(count, 'row')}, and a grid has {SIZE}. Write an empty row as"
            " ........., and put a blank line between grids"
        )
    grids, at = [], 0
    while at < count:
        if at in starts:
            grids.append(block[at : at + SIZE])
            at += SIZE
        at += 1
    return grids


def _grid(rows: list[_GridRow], source: str, must_be_legal: bool, report: Report) -> Grid:
    known_faults, grid = len(report.faults), ""
    for row in rows:
        with report.at(f"{source}, line {row.line}"):
            grid += "".join(_mark(cell, n) for n, cell in enumerate(_nine_cells(row, rows), 1))
    if must_be_legal and len(report.faults) == known_faults:
        repeating = repeating_cells(grid, squares_in(grid))
        for digit in sorted({grid[position(*cell)] for cell in repeating}):
            cells = [f"row {r} column {c}" for r, c in repeating if grid[position(r, c)] == digit]
            cause = f"the grid breaks the sudoku rule: {digit} repeats in {' and '.join(cells)}"
            report.fault(f"{source}, {_lines(rows)}", cause)
    return grid


def _nine_cells(row: _GridRow, rows: list[_GridRow]) -> list[str]:
    cells, widths = row.cells, [len(each.cells) for each in rows]
    if len(cells) == SIZE:
        return cells
    by_tabs = row.separator == "\t"
    # Empty columns were copied along with the grid.
    if len(cells) > SIZE and not any(cells[SIZE:]) and (by_tabs or len(set(widths)) == 1):
        return cells[:SIZE]
    # An editor has trimmed the tabs from the end of every line.
    trimmed = all(each.cells[-1] for each in rows) and widths.count(SIZE) < SIZE - 1
    if by_tabs and trimmed and max(widths) == SIZE:
        return cells + [""] * (SIZE - len(cells))
    raise BadInputError(f"the grid is ragged: this row has {counted(len(cells), 'cell')}, not 9")


def _mark(cell: str, column: int) -> str:
    mark = _MARKS.get(cell) or _MARKS.get(str(whole_number(cell)))
    if mark is None:
        raise BadInputError(f"cell {column} is {quoted(cell)}: write 1-9, or . or 0 if it is empty")
    return mark
