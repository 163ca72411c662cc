"""What lies on a team's table: its card, and the game's own pages."""

from collections.abc import Iterator

from contest.printouts.game import Backdrop, printouts_of
from contest.printouts.pack.stack import Material, Stack

_CARD_GRIDS = ((4, 6), (5, 10), (6, 10))


def cards(material: Material) -> Iterator[Stack]:
    problems = [
        {"number": p.number, "piece": p.piece, "checker": material.words.desk(p.checker)}
        for p in material.problems
    ]
    fitting = (grid for grid in _CARD_GRIDS if grid[0] * grid[1] >= len(problems))
    columns, rows = next(fitting, _CARD_GRIDS[1])
    size = columns * rows
    pages = [problems[start : start + size] for start in range(0, len(problems), size)]
    data = {"pages": pages, "columns": columns, "rows": rows}
    yield _for_each_team(material, Backdrop("cards", data, [(10,)] * len(pages)))


def game_pages(kind: str, material: Material) -> Iterator[Stack]:
    game = printouts_of("sudoku-2012")
    assert game
    yield _for_each_team(material, game.kit_pages(kind, material.setup, material.problems))
    if spares := game.spare_pages(kind, material.setup, len(material.teams)):
        backdrop, copies = spares
        pages = [{"backdrop": "backdrop.pdf", "page": 1, "headings": ()}] * copies
        yield Stack(f"{kind}-spare", "team-pages", {"label": kind}, pages, copies, backdrop)


def _for_each_team(material: Material, backdrop: Backdrop) -> Stack:
    pages = (
        {"backdrop": "backdrop.pdf", "page": page, "headings": ys, "team": material.heading(team)}
        for team in material.teams
        for page, ys in enumerate(backdrop.headings, 1)
    )
    kind, length = backdrop.template, len(material.teams) * len(backdrop.headings)
    label = material.words.say(f"print.{kind}.title")
    return Stack(kind, "team-pages", {"label": label}, pages, length, backdrop)
