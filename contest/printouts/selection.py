"""Which teams a printout is for."""

from collections.abc import Collection, Sequence

from contest.errors import BadInputError
from contest.printouts.text import spans
from contest.projections.state import State
from contest.projections.teams import Team


def chosen_teams(state: State, numbers: Collection[int]) -> list[Team]:
    """The teams with these numbers, or with none given, all that have not withdrawn."""
    check_teams([state], numbers)
    return [state.teams[number] for number in sorted(set(numbers) or _playing(state))]


def check_teams(sites: Sequence[State], numbers: Collection[int]) -> None:
    if absent := set(numbers).difference(*map(_playing, sites)):
        raise BadInputError(f"There is no team {spans(absent)[:200]}, or it has withdrawn.")


def _playing(state: State) -> set[int]:
    return {number for number, team in state.teams.items() if not team.withdrawn}
