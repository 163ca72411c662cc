"""The sudoku on paper: pieces to cut out, sheets, its rules, and a team's finished sheets."""

from collections.abc import Sequence
from itertools import groupby
from math import ceil

from contest.events.setup import Problem, Setup
from contest.games.sudoku2012.board import Sheet, board_of
from contest.games.sudoku2012.commands import SudokuSetup
from contest.games.sudoku2012.score import parts_of, score_sheet
from contest.games.sudoku2012.sheet import (
    BLANK,
    BOXES,
    COLUMNS,
    DIAGONALS,
    EMPTY,
    ROWS,
    SIZE,
    position,
)
from contest.printouts.game import Backdrop
from contest.printouts.text import joined
from contest.projections.teams import Team
from contest.words import Words
from contest.words.spans import spans

KINDS: tuple[str, ...] = ("pieces", "sheets")

CELL_MM = 11
"""A sheet's cell, and so a square of a piece that is cut out."""

_GAP_MM = 2
_AREA_MM = (190, 252)
_HEADINGS_MM = (10, 158.5)
_LINES = {"row": ROWS, "column": COLUMNS, "box": BOXES, "diagonal": DIAGONALS}
_EXAMPLE = "123456789456.....3789....56".ljust(SIZE * SIZE, EMPTY)


def kit_pages(kind: str, setup: Setup) -> Backdrop:
    if kind == "pieces":
        pages = _laid_out(setup.problems)
        return Backdrop(kind, {"pages": pages, "cell": CELL_MM}, [_HEADINGS_MM[:1]] * len(pages))
    assert isinstance(setup, SudokuSetup)
    numbers = list(range(1, setup.rules.sheets + 1))
    return _sheets(setup, [numbers[start : start + 2] for start in range(0, len(numbers), 2)])


def spare_pages(kind: str, setup: Setup, teams: int) -> tuple[Backdrop, int] | None:
    return (_sheets(setup, [[]]), ceil(teams / 2)) if kind == "sheets" else None


def _sheets(setup: Setup, pages: list[list[int]]) -> Backdrop:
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


def rules(setup: Setup, words: Words) -> tuple[dict[str, list[str]], object]:
    assert isinstance(setup, SudokuSetup)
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


def take_home(team: Team, words: Words) -> object:
    sheets = sorted(board_of(team).sheets.items())
    scored = [_scored(number, sheet, words) for number, sheet in sheets if sheet.grid != BLANK]
    return {"sheets": scored, "undrawn": spans(team.unspent())}


def _scored(number: int, sheet: Sheet, words: Words) -> object:
    """The scorer's own breakdown, with the lines of one kind together."""
    rows, shaded = [], set[int]()
    for kind, group in groupby(parts_of(sheet.score, sheet.scoring), lambda part: part[0]):
        parts = list(group)
        _, first, each = parts[0]
        count, product = (first, f"{first} × {first}") if kind == "cells" else (len(parts), "")
        if kind in _LINES:
            product = f"{count} × {each}"
            shaded.update(position(*cell) for _, n, _ in parts if n for cell in _LINES[kind][n - 1])
        label = words.say(f"print.take_home.{kind}", n=count)
        rows.append((label, product, words.number(each * len(parts))))
    title = f"{words.say('print.common.sheet')} {number}"
    return {
        "title": joined(title, words.say("print.take_home.adopted") if sheet.adopted else ""),
        "grid": sheet.grid,
        "shaded": sorted(shaded),
        "parts": rows,
        "score": words.number(sheet.score.score),
    }
