"""A keepsake for each team: its sheets, how they add up to its score, and its timeline."""

from collections.abc import Collection, Mapping, Sequence
from itertools import accumulate, islice

from contest.errors import BadInputError
from contest.games.sudoku2012.score import Scoring, SheetScore, score_sheet
from contest.games.sudoku2012.sheet import BLANK, BOXES, COLUMNS, DIAGONALS, ROWS, Grid, position
from contest.history.steps import Step, stories_of
from contest.history.timeline import Line, lines_of
from contest.printouts.after.proof import proof_of, title_of
from contest.printouts.after.ranking import Placing, placings
from contest.printouts.after.site import Site
from contest.printouts.document import Document
from contest.printouts.selection import chosen_teams
from contest.printouts.text import joined, one_line, spans
from contest.printouts.typeset import bound, typeset
from contest.words import Words

MAX_TEAMS = 1_000
VOLUME_TEAMS = 50


def take_home(
    site: Site, members: Mapping[int, str], words: Words, teams: Collection[int] = ()
) -> Document:
    state = site.state
    numbers = [team.registration.number for team in chosen_teams(state, teams)]
    if not 0 < len(numbers) <= MAX_TEAMS:
        raise BadInputError(
            f"Take-home pages are made for 1 to {MAX_TEAMS:,} teams at a time, "
            f"and this would be {len(numbers):,}."
        )
    stories = stories_of(site.steps, numbers)
    placed = {placing.team.registration.number: placing for placing in placings([state])}
    pages = (_page(placed[n], stories[n], members.get(n, ""), words) for n in numbers)
    data = {
        "title": title_of([state]),
        "proof": proof_of([state], words),
        "minutes": state.clock.elapsed_at(state.time) / 60_000,
    }
    volumes = []
    while some := list(islice(pages, VOLUME_TEAMS)):
        volumes.append(typeset("take-home.pdf", "take-home", words, {**data, "pages": some}))
    return bound(words.say("print.take_home.title"), volumes)


def _page(placing: Placing, story: Sequence[Step], members: str, words: Words) -> dict[str, object]:
    state, team = placing.site, placing.team
    registration = team.registration
    lists = {"solved": team.solved(), "given_up": team.given_up(), "undrawn": team.pieces()}
    sheets = [
        _sheet(number, grid, number in team.adopted, state.setup.scoring, words)
        for number, grid in sorted(team.sheets.items())
        if grid != BLANK
    ]
    lines = lines_of(state, registration.number, story, story, words.language)
    return {
        "team": {
            "number": registration.number,
            "name": one_line(registration.name),
            "detail": joined(registration.school, registration.category),
            "desks": "",
        },
        "members": one_line(members),
        "score": words.say("print.common.points", points=placing.score),
        "place": _place(placing, words),
        "lists": [(words.say(f"print.take_home.{key}"), spans(n)) for key, n in lists.items() if n],
        "sheets": sheets,
        "adjustment": f"{team.adjustment:+}" if team.adjustment else "",
        "scores": _scores(lines),
        "timeline": [_line(line) for line in lines],
    }


def _place(placing: Placing, words: Words) -> str:
    if placing.rank is None:
        return words.say("print.results.disqualified")
    if placing.category_rank is None:
        return words.say("print.common.place", rank=placing.rank)
    category = words.say("print.diplomas.in_category", category=placing.category)
    overall = words.say(
        "print.diplomas.overall", place=words.say("print.common.place", rank=placing.rank)
    )
    return joined(
        f"{words.say('print.common.place', rank=placing.category_rank)} {category}", overall
    )


def _sheet(
    number: int, grid: Grid, adopted: bool, scoring: Scoring, words: Words
) -> dict[str, object]:
    score = score_sheet(grid, scoring)
    full = {
        "rows": (score.rows, ROWS, scoring.unit),
        "columns": (score.columns, COLUMNS, scoring.unit),
        "boxes": (score.boxes, BOXES, scoring.unit),
        "diagonals": (score.diagonals, DIAGONALS, scoring.diagonal),
    }
    parts = [_cells_part(score, words)]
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


def _cells_part(score: SheetScore, words: Words) -> tuple[str, str, int]:
    filled = score.filled
    return words.say("print.take_home.cells", n=filled), f"{filled} × {filled}", score.cell_points


def _scores(lines: Sequence[Line]) -> list[tuple[float, int]]:
    """The minute of each change in the score, and the score after it."""
    moves = [line for line in lines if line.points]
    totals = accumulate(line.points for line in moves)
    return [(line.clock_ms / 60_000, total) for line, total in zip(moves, totals, strict=True)]


def _line(line: Line) -> dict[str, object]:
    points = f"{line.points:+}" if line.points else ""
    return {"clock": line.clock, "text": one_line(line.text), "points": points, "seq": line.seq}
