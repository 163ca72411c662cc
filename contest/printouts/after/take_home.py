"""A keepsake for each team: its place, its board and its timeline."""

from collections.abc import Collection, Mapping, Sequence
from itertools import accumulate, islice

from contest.errors import BadInputError
from contest.history.steps import Step, stories_of
from contest.history.timeline import Line, lines_of
from contest.printouts.after.proof import proof_of, title_of
from contest.printouts.after.ranking import Placing, placings
from contest.printouts.after.site_history import SiteHistory
from contest.printouts.document import Document
from contest.printouts.game import printouts_of
from contest.printouts.selection import chosen_teams
from contest.printouts.text import joined, one_line, spans
from contest.printouts.typeset import join_pdfs, typeset
from contest.words import Words

MAX_TEAMS = 1_000
VOLUME_TEAMS = 50


def take_home(
    site: SiteHistory, members: Mapping[int, str], words: Words, teams: Collection[int] = ()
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
        volumes.append(
            typeset(
                "take-home.pdf", "take-home", words, {**data, "pages": some}, game="sudoku-2012"
            )
        )
    return join_pdfs(words.say("print.take_home.title"), volumes)


def _page(placing: Placing, story: Sequence[Step], members: str, words: Words) -> dict[str, object]:
    state, team = placing.site, placing.team
    registration = team.registration
    lists = {"solved": team.solved(), "given_up": team.given_up()}
    game = printouts_of("sudoku-2012")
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
        "board": game and game.take_home(team, state.setup, words),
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


def _scores(lines: Sequence[Line]) -> list[tuple[float, int]]:
    """The minute of each change in the score, and the score after it."""
    moves = [line for line in lines if line.points]
    totals = accumulate(line.points for line in moves)
    return [(line.clock_ms / 60_000, total) for line, total in zip(moves, totals, strict=True)]


def _line(line: Line) -> dict[str, object]:
    points = f"{line.points:+}" if line.points else ""
    return {"clock": line.clock, "text": one_line(line.text), "points": points, "seq": line.seq}
