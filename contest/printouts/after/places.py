"""The one ranking, over one site or several."""

from collections import Counter
from collections.abc import Collection, Sequence
from typing import NamedTuple

from msgspec.structs import asdict

from contest.errors import BadInputError
from contest.projections.scope import EVERYWHERE, Scope, site_of
from contest.projections.standings import Standing, ranking, results_of
from contest.projections.state import State
from contest.projections.teams import Team
from contest.words import Words


class Placing(NamedTuple):
    site: State
    team: Team
    standing: Standing

    @property
    def site_name(self) -> str:
        """Where its room is, in a contest that has sites of its own."""
        return site_of(self.site, self.standing.room)

    @property
    def category_rank(self) -> int | None:
        return self.standing.category_rank or None

    @property
    def place(self) -> int | None:
        """The place that the team is awarded. One that made no entry gets none."""
        return (self.category_rank or self.standing.rank) if self.standing.took_part else None

    def remark(self, words: Words) -> str:
        """Why it is awarded no place."""
        if self.standing.disqualified:
            return words.say("print.results.disqualified")
        if self.standing.guest:
            return words.say("print.results.guest")
        return "" if self.standing.took_part else words.say("print.results.no_entry")


def placings(
    sites: Sequence[State], teams: Collection[int] = (), scope: Scope = EVERYWHERE
) -> list[Placing]:
    """From first to last within `scope`; with `teams`, only those. Team numbers may repeat
    between contests."""
    check_distinct(sites)
    _check_comparable(sites)
    contest_of = {id(team): site for site in sites for team in site.teams.values()}
    rows, wanted = ranking(row for site in sites for row in results_of(site, scope)), set(teams)
    return [
        Placing(contest_of[id(team)], team, standing)
        for team, standing in rows
        if not wanted or standing.team in wanted
    ]


def check_distinct(sites: Sequence[State]) -> None:
    for contest_id, count in Counter(site.setup.id for site in sites).items():
        if count > 1:
            raise BadInputError(
                f"The contest {contest_id!r} is named twice. Each site needs an id of its own."
            )


def _check_comparable(sites: Sequence[State]) -> None:
    def settings(site: State) -> dict[str, object]:
        scoring = {f"[scoring] {key}": value for key, value in asdict(site.setup.scoring).items()}
        return {"game": site.setup.game, **scoring}

    first = sites[0]
    for other in sites[1:]:
        for key, value in settings(first).items():
            if value != (theirs := settings(other)[key]):
                raise BadInputError(
                    f"The sites cannot be ranked together: {key} is {value} "
                    f"in {first.setup.id!r} and {theirs} in {other.setup.id!r}."
                )
