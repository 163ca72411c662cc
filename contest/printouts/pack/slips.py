"""Problem slips: the first hands, and then each swapper's box by team and problem."""

from collections import defaultdict
from collections.abc import Iterator
from math import ceil
from textwrap import wrap

from contest.events.setup import Problem, Registration
from contest.printouts.pack.codes import slip_code, slip_qr
from contest.printouts.pack.stack import Material, Stack
from contest.printouts.text import one_line

STACK_PAGES = 20
"""What an office guillotine cuts at once."""

# Columns and rows of slips on a page; then the letters in a line, and the lines, that one holds.
_SIZES = ((3, 7, 1, 0), (2, 5, 62, 7), (1, 4, 125, 11), (1, 2, 115, 30))
_NAME_LETTERS = 28


def slips(material: Material) -> Iterator[Stack]:
    words, hand = material.words, material.setup.rules.hand
    first, later = material.problems[:hand], material.problems[hand:]
    yield _stack(material, "slips-start", words.say("print.slips.start"), material.teams, first)
    boxes: dict[str | None, list[Registration]] = defaultdict(list)
    for team in material.teams:
        boxes[team.swapper].append(team)
    for desk, teams in boxes.items():
        label = words.say(
            "print.slips.box" if desk else "print.slips.any_box", desk=words.desk(desk)
        )
        yield _stack(material, f"slips-{desk or 'box'}", label, teams, later)


def _stack(
    material: Material, name: str, label: str, teams: list[Registration], problems: list[Problem]
) -> Stack:
    columns, rows = _grid(material.problems)
    count, per_page = len(teams) * len(problems), columns * rows
    length = ceil(count / per_page)

    def slip(index: int) -> dict[str, object] | None:
        if index >= count:
            return None
        team, problem = teams[index // len(problems)], index % len(problems)
        code = slip_code(team.number, problems[problem].number)
        return {
            "team": team.number,
            "name": _short(team.name),
            "problem": problem,
            "code": code,
            "qr": slip_qr(code),
        }

    pages = (
        {
            "number": page + 1,
            "slips": [slip(n) for n in _places(page, length, per_page, material.stacked)],
        }
        for page in range(length)
    )
    shared = {
        "label": label,
        "note": material.words.say("print.slips.stacked", pages=STACK_PAGES)
        if material.stacked
        else "",
        "length": length,
        "columns": columns,
        "rows": rows,
        "problems": [
            {"number": p.number, "text": p.text, "checker": material.words.desk(p.checker)}
            for p in problems
        ],
    }
    return Stack(name, "slips", shared, pages, length)


def _places(page: int, length: int, per_page: int, stacked: bool) -> range:
    """Which slips a page holds. Stacked, they follow one another down through the pages."""
    depth = STACK_PAGES if stacked else 1
    top = page - page % depth
    depth = min(depth, length - top)
    return range(top * per_page + page - top, (top + depth) * per_page, depth)


def _grid(problems: list[Problem]) -> tuple[int, int]:
    """The smallest slip that holds every text. One size for all makes one set of cuts."""
    for columns, rows, letters, lines in _SIZES:
        if all(_lines(problem.text, letters) <= lines for problem in problems):
            return columns, rows
    return 1, 1


def _lines(text: str, letters: int) -> int:
    return sum(len(wrap(line, letters)) or 1 for line in text.splitlines())


def _short(name: str) -> str:
    name = one_line(name)
    return name if len(name) <= _NAME_LETTERS else f"{name[: _NAME_LETTERS - 1]}…"
