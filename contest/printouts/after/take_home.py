"""A keepsake for each team: its place, its board and its timeline."""

from collections.abc import Collection, Iterator, Sequence
from itertools import islice

from contest.errors import BadInputError
from contest.history.steps import Step
from contest.history.timeline import Line
from contest.printouts.after.diplomas import Members
from contest.printouts.after.places import Placing, placings
from contest.printouts.after.proof import proof_of, title_of
from contest.printouts.after.site_history import SiteHistory
from contest.printouts.document import Document
from contest.printouts.game import printouts_of
from contest.printouts.selection import check_teams
from contest.printouts.text import joined, one_line
from contest.printouts.typeset import join_pdfs, typeset
from contest.printouts.world import final_play
from contest.projections.scope import EVERYWHERE, Scope
from contest.projections.standings import Standing
from contest.words import Words
from contest.words.spans import spans

MAX_TEAMS = 1_000
TEAMS_AT_ONCE = 50
MAX_LINES = 300
"""Of the timeline: more would not be legible on the back of one leaf."""


def take_home(
    sites: Sequence[SiteHistory],
    members: Members,
    words: Words,
    teams: Collection[int] = (),
    only_site: str | None = None,
    scope: Scope = EVERYWHERE,
) -> Document:
    """Places are within `scope`, whichever teams or contest (`only_site`) the pages are for."""
    states = [site.state for site in sites]
    printed = [site for site in sites if only_site in (None, site.state.setup.id)]
    warnings = check_teams([site.state for site in printed], teams)
    chosen = sorted(placings(states, teams, scope), key=lambda placing: placing.standing.team)
    chosen = [placing for placing in chosen if only_site in (None, placing.site.setup.id)]
    if not 0 < len(chosen) <= MAX_TEAMS:
        raise BadInputError(
            f"Take-home pages are made for 1 to {MAX_TEAMS:,} teams at a time, "
            f"and this would be {len(chosen):,}.",
            reason="too_many_pages" if chosen else "no_pages",
        )
    pages = (page for site in printed for page in _pages(site, chosen, members, words))
    data = {"title": joined(title_of(states), scope.name), "proof": proof_of(states, words)}
    game, parts = states[0].setup.game, []
    while some := list(islice(pages, TEAMS_AT_ONCE)):
        parts.append(typeset("take-home.pdf", "take-home", words, data | {"pages": some}, {}, game))
    document = join_pdfs(words.say("print.take_home.title"), parts)
    return document._replace(warnings=warnings + document.warnings)


def _pages(
    site: SiteHistory, chosen: Sequence[Placing], members: Members, words: Words
) -> Iterator[object]:
    state, game = site.state, printouts_of(site.state.setup.game)
    own = [placing for placing in chosen if placing.site is state]
    stories = site.stories([placing.standing.team for placing in own])
    for placing in own:
        team, standing = placing.team, placing.standing
        story = stories[standing.team]
        lines = site.timeline(standing.team, story, words)
        left_out = len(lines) - MAX_LINES
        play = final_play(state, standing.team, story, words) if state.worlds else None
        lists = {"solved": team.solved(), "given_up": team.given_up()}
        yield {
            "team": {
                "number": standing.team,
                "name": one_line(standing.name),
                "detail": joined(team.registration.school, standing.category),
                "desks": one_line(standing.room),
            },
            "source": proof_of([state], words).sources[0],
            "members": one_line(members.get(state.setup.id, {}).get(standing.team, "")),
            "score": words.say("print.common.points", points=standing.score),
            "place": _place(placing, words),
            "lists": [(words.say(f"print.take_home.{k}"), spans(n)) for k, n in lists.items() if n],
            "board": game and game.take_home(team, words),
            "play": play,
            "adjustment": f"{team.adjustment:+}" if team.adjustment and not play else "",
            "minutes": state.clock_of(team).elapsed_at(state.time) / 60_000,
            "scores": _scores(story, standing),
            "timeline": [_line(line) for line in lines[:MAX_LINES]],
            "more": words.say("print.take_home.more", count=left_out) if left_out > 0 else "",
        }


def _place(placing: Placing, words: Words) -> str:
    if placing.place is None:
        return placing.remark(words)
    overall = words.say("print.common.place", rank=placing.standing.rank)
    if placing.category_rank is None:
        return overall
    place = words.say("print.common.place", rank=placing.category_rank)
    category = words.say("print.diplomas.in_category", category=placing.standing.category)
    return joined(f"{place} {category}", words.say("print.diplomas.overall", place=overall))


def _scores(story: Sequence[Step], standing: Standing) -> list[tuple[float, int]]:
    """The minute of each change in the score, and the score after it."""
    gains = [(step, gain) for step in story if (gain := step.moved.get(standing.team))]
    score = standing.score - sum(gain for _, gain in gains)
    scores = [(0.0, score)] if score else []  # What a game gave to begin with.
    for step, gain in gains:
        score += gain
        scores.append((step.clock_in(standing.room).elapsed_at(step.record.time) / 60_000, score))
    return scores


def _line(line: Line) -> dict[str, object]:
    points = f"{line.points:+}" if line.points else ""
    return {"clock": line.clock, "text": one_line(line.text), "points": points, "seq": line.seq}
