"""Which teams and rooms a printout is for."""

from collections.abc import Collection, Sequence

from contest.errors import BadInputError
from contest.events.setup import as_meant
from contest.printouts.document import Notice
from contest.projections.scope import Scope, sites_of
from contest.projections.state import State
from contest.words.spans import spans


def check_teams(sites: Sequence[State], numbers: Collection[int]) -> tuple[Notice, ...]:
    """A range may have gaps and withdrawn teams in it, as long as some team is left."""
    playing = {n for site in sites for n, team in site.teams.items() if not team.withdrawn}
    if not (absent := set(numbers) - playing):
        return ()
    listed = spans(absent)[:200]
    if playing.isdisjoint(numbers):
        message = f"There is no team {listed}, or it has withdrawn."
        raise BadInputError(message, reason="no_such_teams", teams=listed)
    return (Notice("teams_left_out", listed),)


def checked_scope(contests: Sequence[State], site: str | None, room: str | None) -> Scope:
    """With the names as the contests spell them."""
    sites = [name for state in contests for name in sites_of(state)]
    rooms = [name for state in contests for name in state.layout.rooms if name]
    return Scope(
        None if site is None else _spelt("site", site, sites, reason="no_such_site"),
        None if room is None else _spelt("room", room, rooms, reason="no_such_room"),
    )


def _spelt(noun: str, name: str, known: Sequence[str], reason: str) -> str:
    for each in sorted(known, key=name.__ne__):
        if as_meant(each) == as_meant(name):
            return each
    listed = ", ".join(map(repr, dict.fromkeys(known)))
    hint = f"The {noun}s are {listed}." if known else "None is named."
    raise BadInputError(f"There is no {noun} {name!r}. {hint}", reason=reason)
