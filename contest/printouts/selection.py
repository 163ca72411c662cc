"""Which teams and rooms a printout is for."""

from collections.abc import Collection, Sequence

from contest.errors import BadInputError
from contest.printouts.document import Notice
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


def check_rooms(state: State, names: Collection[str]) -> None:
    known = [name for name in state.layout.rooms if name]
    if unknown := [name for name in names if name not in known]:
        hint = f"The rooms are {', '.join(map(repr, known))}." if known else "None is named."
        raise BadInputError(f"There is no room {unknown[0]!r}. {hint}", reason="no_such_room")
