"""The sudoku on paper: pieces to cut out, sheets, its rules, and a team's finished sheets."""

from collections.abc import Sequence
from math import ceil

from contest.events.setup import Problem
from contest.games.sudoku2012.board import board_of
from contest.games.sudoku2012.commands import SudokuSetup
from contest.games.sudoku2012.score import Scoring, score_sheet
from contest.games.sudoku2012.sheet import (
    BLANK,
    BOXES,
    COLUMNS,
    DIAGONALS,
    EMPTY,
    ROWS,
    SIZE,
    Grid,
    position,
)
from contest.printouts.game import Backdrop
from contest.printouts.text import joined, spans
from contest.projections.teams import Team
from contest.words import Words

KINDS = ("pieces", "sheets")

CELL_MM = 11
"""A sheet's cell, and so a square of a piece that is cut out."""

_GAP_MM = 2
_AREA_MM = (190, 252)
_HEADINGS_MM = (10, 158.5)
_EXAMPLE = "123456789456.....3789....56".ljust(SIZE * SIZE, EMPTY)


def kit_pages(kind: str, setup: SudokuSetup, problems: Sequence[Problem]) -> Backdrop:
    if kind == "pieces":
        pages = _laid_out(problems)
        return Backdrop(kind, {"pages": pages, "cell": CELL_MM}, [_HEADINGS_MM[:1]] * len(pages))
    numbers = list(range(1, setup.rules.sheets + 1))
    return _sheets(setup, [numbers[start : start + 2] for start in range(0, len(numbers), 2)])


def spare_pages(kind: str, setup: SudokuSetup, teams: int) -> tuple[Backdrop, int] | None:
    return (_sheets(setup, [[]]), ceil(teams / 2)) if kind == "sheets" else None


def _sheets(setup: SudokuSetup, pages: list[list[int]]) -> Backdrop:
    """A page holds two sheets. One with no number is a spare."""
    data = {"pages": pages, "cell": CELL_MM, "scoring": setup.scoring}
    return Backdrop("sheets", data, [_HEADINGS_MM[: len(numbers)] for numbers in pages])


def _laid_out(problems: Sequence[Problem]) -> list[list[dict[str, object]]]:
    """Pieces in rows, tallest first, so that straight cuts part them and little is wasted."""
    pages: list[list[dict[str, object]]] = [[]]
    x = y = tallest = 0
    for problem in sorted(problems, key=lambda problem: -problem.piece.count("|")):
        rows = problem.piece.split("|")
        width, height = len(rows[0]) * CELL_MM, len(rows) * CELL_MM
        if x + width > _AREA_MM[0]:
            x, y, tallest = 0, y + tallest + _GAP_MM, 0
        if y + height > _AREA_MM[1]:
            pages.append([])
            x = y = tallest = 0
        pages[-1].append({"number": problem.number, "piece": problem.piece, "x": x, "y": y})
        x, tallest = x + width + _GAP_MM, max(tallest, height)
    return pages


def rules(setup: SudokuSetup, words: Words) -> tuple[dict[str, list[str]], object]:
    settings, example = setup.rules, score_sheet(_EXAMPLE, setup.scoring)
    drawing = words.each(
        "print.rules.draw",
        draws=settings.draws_per_turn,
        sheets=settings.sheets,
        blank_sheets=settings.blank_sheets,
    )
    values = {"filled": example.filled, "unit": setup.scoring.unit, "score": example.score}
    explained = words.say("print.rules.example", **values)
    return {"draw": drawing}, {"points": setup.scoring, "grid": _EXAMPLE, "example": explained}


def take_home(team: Team, setup: SudokuSetup, words: Words) -> object:
    sheets = [
        _scored(number, sheet.grid, sheet.adopted, setup.scoring, words)
        for number, sheet in sorted(board_of(team).sheets.items())
        if sheet.grid != BLANK
    ]
    return {"sheets": sheets, "undrawn": spans(team.unspent())}


def _scored(number: int, grid: Grid, adopted: bool, scoring: Scoring, words: Words) -> object:
    score = score_sheet(grid, scoring)
    full = {
        "rows": (score.rows, ROWS, scoring.unit),
        "columns": (score.columns, COLUMNS, scoring.unit),
        "boxes": (score.boxes, BOXES, scoring.unit),
        "diagonals": (score.diagonals, DIAGONALS, scoring.diagonal),
    }
    filled = score.filled
    parts = [
        (words.say("print.take_home.cells", n=filled), f"{filled} × {filled}", score.cell_points)
    ]
    parts += [
        (words.say(f"print.take_home.{kind}", n=len(ns)), f"{len(ns)} × {each}", len(ns) * each)
        for kind, (ns, _, each) in full.items()
        if ns
    ]
    if score.all_three_points:
        parts.append((words.say("print.take_home.all_three"), "", score.all_three_points))
    cells = {cell for ns, lines, _ in full.values() for n in ns for cell in lines[n - 1]}
    title = f"{words.say('print.common.sheet')} {number}"
    return {
        "title": joined(title, words.say("print.take_home.adopted") if adopted else ""),
        "grid": grid,
        "shaded": sorted(position(*cell) for cell in cells),
        "parts": [(label, product, words.number(points)) for label, product, points in parts],
        "score": words.number(score.score),
    }
