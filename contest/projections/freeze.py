"""What did the standings show when they stopped for the public? It is part of the fold, so a
restart cannot lift a freeze."""

from contest.events.events import Phase
from contest.projections.clock import ContestClock
from contest.projections.standings import result_of
from contest.projections.state import Frozen, State


def freeze(state: State) -> None:
    state.frozen, state.freezes_at = _snapshot(state), None


def thaw(state: State) -> None:
    state.frozen = None
    follow_clock(state, state.clock)


def follow_clock(state: State, before: ContestClock | None) -> None:
    """Freeze if a change of the clocks has taken a room to the freeze, or else work out when one
    will get there. With no `before`, a room that is already past the freeze counts too."""
    if state.frozen:
        return
    times = []
    for name, clock in state.clock.rooms.items():
        earlier = before.rooms.get(name) if before else None
        for left_ms in _freeze_points(state) if clock.phase is not Phase.READY else ():
            if clock.remaining_at(state.time) > left_ms:
                times += [] if clock.ends_at is None else [clock.ends_at - left_ms]
            elif (
                earlier is None
                or earlier.phase is Phase.READY
                or earlier.remaining_at(state.time) > left_ms
            ):
                freeze(state)
                return
    state.freezes_at = min(times, default=None)


def frozen_at(state: State, time: int) -> Frozen | None:
    """The freeze that is in force at `time`, even with no record since it began."""
    if state.clock.phase is Phase.FINAL and state.setup.hall.until == "final":
        return None
    if state.freezes_at is not None and time >= state.freezes_at:
        return _snapshot(state)
    return state.frozen


def is_past_the_freeze(state: State, time: int) -> bool:
    """Whether some room's clock now stands where the standings should be frozen."""
    started = (clock for clock in state.clock.rooms.values() if clock.phase is not Phase.READY)
    return any(
        c.remaining_at(time) <= left_ms for c in started for left_ms in _freeze_points(state)
    )


def _freeze_points(state: State) -> list[int]:
    """With how much time left the standings stop. To wait for the reveal, they stop at the end."""
    hall = state.setup.hall
    points = [hall.freeze_ms] if hall.freeze_ms else []
    points += [0] if hall.until == "reveal" else []
    return points if hall.standings == "live" else []


def _snapshot(state: State) -> Frozen:
    return Frozen(state.seq, {n: result_of(state, team) for n, team in state.teams.items()})
