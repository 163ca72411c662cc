"""What did the standings show when they stopped for the public? It is part of the fold, so a
restart cannot lift a freeze."""

from contest.events.events import Phase
from contest.projections.standings import standings_of
from contest.projections.state import Frozen, State


def freeze(state: State) -> None:
    state.frozen = Frozen(state.seq, standings_of(state))
    state.freezes_at = None


def follow_clock(state: State) -> None:
    """After a change of the clock, work out when the freeze begins. More time does not lift it."""
    hall, clock = state.setup.hall, state.clock
    if hall.standings != "live" or not hall.freeze_ms:
        return
    if clock.phase is Phase.FINAL:
        state.frozen = state.freezes_at = None
    elif state.frozen is None and clock.phase is not Phase.READY:
        to_go_ms = clock.remaining_at(clock.since) - hall.freeze_ms
        if to_go_ms <= 0:
            freeze(state)
        else:
            state.freezes_at = clock.since + to_go_ms if clock.phase is Phase.RUNNING else None


def frozen_at(state: State, time: int) -> Frozen | None:
    """The frozen standings, if the freeze has begun by `time`, even with no record since."""
    if state.freezes_at is not None and time >= state.freezes_at:
        return Frozen(state.seq, standings_of(state))
    return state.frozen
