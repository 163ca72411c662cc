"""The teams of one site or several, placed overall and within their categories."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import asdict

from contest.errors import BadInputError
from contest.projections.standings import ranking, results_of
from contest.projections.state import State
from contest.projections.teams import Team


class Placing(NamedTuple):
    """A disqualified team has neither rank. A team with no category has no rank in one."""

    site: State
    team: Team
    score: int
    rank: int | None
    category: str
    category_rank: int | None


def placings(sites: Sequence[State]) -> list[Placing]:
    """From first to last. Team numbers may repeat between sites."""
    check_distinct(sites)
    _check_scoring(sites)
    site_of = {id(team): site for site in sites for team in site.teams.values()}
    return [
        Placing(
            site_of[id(team)], team, row.score, row.rank, row.category, row.category_rank or None
        )
        for team, row in ranking(result for site in sites for result in results_of(site))
    ]


def check_distinct(sites: Sequence[State]) -> None:
    for contest_id, count in Counter(site.setup.id for site in sites).items():
        if count > 1:
            raise BadInputError(
                f"The contest {contest_id!r} is named twice. Each site needs an id of its own."
            )


def _check_scoring(sites: Sequence[State]) -> None:
    first = sites[0].setup
    for other in (site.setup for site in sites[1:]):
        theirs = asdict(other.scoring)
        for setting, value in asdict(first.scoring).items():
            if value != theirs[setting]:
                raise BadInputError(
                    f"The sites cannot be ranked together: [scoring] {setting} is {value} "
                    f"in {first.id!r} and {theirs[setting]} in {other.id!r}."
                )
