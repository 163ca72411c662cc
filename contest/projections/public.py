"""What may someone with no key see? Every keyless route, stream and page asks here."""

from msgspec.structs import replace

from contest.projections.freeze import frozen_at
from contest.projections.standings import ranking
from contest.projections.state import Result, State
from contest.projections.views import ClockView, StandingsView, clock_view, standings_view


def public_standings(state: State, time: int, *, revealed: bool = False) -> StandingsView | None:
    """None while they are hidden. `revealed` says that the prize-giving has shown every place."""
    if state.setup.hall.standings == "hidden":
        return None
    if revealed or not (frozen := frozen_at(state, time)):
        return standings_view(state)
    results = ((team, frozen.results.get(n, Result())) for n, team in state.teams.items())
    standings = [standing for _, standing in ranking(results)]
    return StandingsView(frozen.seq, state.clock.phase, standings, frozen=True)


def public_clock(state: State, time: int, room: str | None = None) -> ClockView:
    """During the freeze even a pause's `seq` would tell how much has been played."""
    view = clock_view(state, time, room)
    frozen = state.frozen and frozen_at(state, time)
    return replace(view, seq=min(view.seq, frozen.seq)) if frozen else view
