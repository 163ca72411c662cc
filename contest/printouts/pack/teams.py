"""What lies on a team's table: its card, its pieces and its sheets."""

from collections.abc import Iterator
from math import ceil

from contest.events.setup import Problem
from contest.printouts.pack.stack import Material, Stack

CELL_MM = 11
"""A sheet's cell, and so a square of a piece that is cut out."""

_GAP_MM = 2
_ROOM_MM = (190, 252)
_CARD_GRIDS = ((4, 6), (5, 10), (6, 10))


def cards(material: Material) -> Iterator[Stack]:
    problems = [
        {"number": p.number, "piece": p.piece, "checker": material.words.desk(p.checker)}
        for p in material.problems
    ]
    fitting = (grid for grid in _CARD_GRIDS if grid[0] * grid[1] >= len(problems))
    columns, rows = next(fitting, _CARD_GRIDS[1])
    size = columns * rows
    parts = [problems[start : start + size] for start in range(0, len(problems), size)]
    yield _for_each_team(material, "cards", parts, columns=columns, rows=rows)


def pieces(material: Material) -> Iterator[Stack]:
    yield _for_each_team(material, "pieces", _laid_out(material.problems), cell=CELL_MM)


def _for_each_team(
    material: Material, kind: str, parts: list[list[dict[str, object]]], **shared: object
) -> Stack:
    """Every team gets the same `parts`, a page each, under its own heading."""
    pages = (
        {"team": material.heading(team), "part": part}
        for team in material.teams
        for part in range(len(parts))
    )
    length, backdrop = len(material.teams) * len(parts), (kind, {"parts": parts, **shared})
    return Stack(kind, "team-pages", {"kind": kind}, pages, length, backdrop)


def _laid_out(problems: list[Problem]) -> list[list[dict[str, object]]]:
    """Pieces on shelves, tallest first, so that straight cuts part them and little is wasted."""
    pages: list[list[dict[str, object]]] = [[]]
    x = y = shelf = 0
    for problem in sorted(problems, key=lambda problem: -problem.piece.count("|")):
        rows = problem.piece.split("|")
        width, height = len(rows[0]) * CELL_MM, len(rows) * CELL_MM
        if x + width > _ROOM_MM[0]:
            x, y, shelf = 0, y + shelf + _GAP_MM, 0
        if y + height > _ROOM_MM[1]:
            pages.append([])
            x = y = shelf = 0
        pages[-1].append({"number": problem.number, "piece": problem.piece, "x": x, "y": y})
        x, shelf = x + width + _GAP_MM, max(shelf, height)
    return pages


def sheets(material: Material) -> Iterator[Stack]:
    """The sheets that teams start with, two to a page, and a spare for each team."""
    setup, teams = material.setup, material.teams
    shared = {"cell": CELL_MM, "scoring": setup.scoring}
    numbered = (
        {"team": material.heading(team), "sheet": sheet}
        for team in teams
        for sheet in range(1, setup.rules.sheets + 1)
    )
    spare = {"team": None, "sheet": None}
    pairs = ([upper, next(numbered, spare)] for upper in numbered)
    yield Stack("sheets", "sheets", shared, pairs, ceil(len(teams) * setup.rules.sheets / 2))
    spares = [[spare, spare]] * ceil(len(teams) / 2)
    yield Stack("sheets-spare", "sheets", shared, spares, len(spares))
