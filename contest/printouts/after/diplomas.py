"""A diploma for each team."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence

from contest.errors import BadInputError
from contest.printouts.after.proof import proof_of, title_of
from contest.printouts.after.ranking import Placing, placings
from contest.printouts.document import Document
from contest.printouts.selection import check_teams
from contest.printouts.text import joined, one_line
from contest.printouts.typeset import typeset
from contest.projections.state import State
from contest.words import Words

Members = Mapping[str, Mapping[int, str]]
"""Pupils' names, by contest id and team."""


def diplomas(
    sites: Sequence[State],
    members: Members,
    words: Words,
    teams: Collection[int] = (),
    top: int | None = None,
) -> Document:
    """The place is the one in the team's category, if it has one. Below `top` none is named."""
    check_teams(sites, teams)
    everyone = [placing for placing in placings(sites) if placing.rank]
    rivals = Counter(placing.category for placing in everyone) | Counter({"": len(everyone)})
    chosen = [p for p in everyone if not teams or p.team.registration.number in teams]
    if not chosen:
        raise BadInputError("No team gets a diploma: each is disqualified or has withdrawn.")
    chosen.sort(key=lambda placing: placing.category.casefold())
    pages = [
        _page(placing, members, words) | _award(placing, rivals[placing.category], top, words)
        for placing in chosen
    ]
    data = {"title": title_of(sites), "proof": proof_of(sites, words), "pages": pages}
    return typeset("diplomas.pdf", "diplomas", words, data, game="sudoku-2012")


def _page(placing: Placing, members: Members, words: Words) -> dict[str, object]:
    site, team = placing.site, placing.team.registration
    return {
        "title": one_line(site.setup.title),
        "name": one_line(team.name),
        "school": one_line(team.school),
        "members": members.get(site.setup.id, {}).get(team.number, ""),
        "team": team.number,
        "source": proof_of([site], words).sources[0],
    }


def _award(placing: Placing, rivals: int, top: int | None, words: Words) -> dict[str, object]:
    assert placing.rank
    rank = placing.category_rank or placing.rank
    points = words.say("print.common.points", points=placing.score)
    category = placing.category and words.say(
        "print.diplomas.in_category", category=placing.category
    )
    if top is not None and rank > top:
        heading, place, details = "participation", words.say("print.diplomas.took_part"), [points]
    else:
        heading, place = (
            "title",
            words.say("print.diplomas.for_place", place=words.say("print.common.place", rank=rank)),
        )
        details = [points, words.say("print.diplomas.of_teams", teams=rivals)]
        if placing.category:
            details.append(
                words.say(
                    "print.diplomas.overall",
                    place=words.say("print.common.place", rank=placing.rank),
                )
            )
    return {
        "heading": words.say(f"print.diplomas.{heading}"),
        "place": place,
        "category": category,
        "details": joined(*details),
    }
