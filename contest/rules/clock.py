"""The clock: starting, pausing, extending, ending, closing desks and finalising."""

from typing import TypeVar

from contest.events import commands, events
from contest.events.events import ClockEvent, Phase, Refused
from contest.events.refusals import Code
from contest.events.setup import CHIEF, Role
from contest.projections.clock import IN_PLAY
from contest.projections.review import review_list
from contest.projections.state import State
from contest.rules.case import Case, desk_closed, refuse, unknown_desk, wrong_desk

CLOCK = "clock"
"""The sender of the record that says the time ran out."""

E = TypeVar("E", bound=ClockEvent)


def time_ran_out(state: State, time: int) -> tuple[int, events.PlayEnded] | None:
    """The end of play and its exact instant, if it has come by `time` and is not yet recorded."""
    ends_at, duration_ms = state.clock.ends_at, state.clock.duration_ms
    if ends_at is None or time < ends_at:
        return None
    ended = events.PlayEnded(phase=Phase.LAST_CALL, elapsed_ms=duration_ms, duration_ms=duration_ms)
    return ends_at, ended


def _step(case: Case, event: type[E], origins: tuple[Phase, ...], to: Phase) -> E | Refused:
    clock = case.state.clock
    if clock.phase not in origins:
        return refuse(Code.WRONG_PHASE)
    return event(phase=to, elapsed_ms=clock.elapsed_at(case.time), duration_ms=clock.duration_ms)


def start_clock(case: Case, _: commands.StartClock) -> events.ClockStarted | Refused:
    return _step(case, events.ClockStarted, (Phase.READY,), Phase.RUNNING)


def pause_clock(case: Case, _: commands.PauseClock) -> events.ClockPaused | Refused:
    return _step(case, events.ClockPaused, (Phase.RUNNING,), Phase.PAUSED)


def resume_clock(case: Case, _: commands.ResumeClock) -> events.ClockResumed | Refused:
    return _step(case, events.ClockResumed, (Phase.PAUSED,), Phase.RUNNING)


def end_play(case: Case, _: commands.EndPlay) -> events.PlayEnded | Refused:
    return _step(case, events.PlayEnded, IN_PLAY, Phase.LAST_CALL)


def extend_clock(case: Case, command: commands.ExtendClock) -> events.ClockExtended | Refused:
    clock = case.state.clock
    elapsed_ms = clock.elapsed_at(case.time)
    remaining_ms = clock.remaining_at(case.time) + command.seconds * 1000
    if remaining_ms > 0:
        phase = Phase.RUNNING if clock.is_over else clock.phase
    elif clock.phase in IN_PLAY:
        phase, remaining_ms = Phase.LAST_CALL, 0
    else:
        return refuse(Code.WRONG_PHASE)
    duration_ms = elapsed_ms + remaining_ms
    return events.ClockExtended(phase=phase, elapsed_ms=elapsed_ms, duration_ms=duration_ms)


def close_desk(case: Case, command: commands.CloseDesk) -> events.DesksClosed | Refused:
    state, desks = case.state, case.state.setup.desks
    desk = command.desk
    if desk is None and case.by != CHIEF:
        return refuse(Code.WRONG_DESK)
    if desk and (refusal := unknown_desk(case, desk) or wrong_desk(case, desk)):
        return refusal
    if state.clock.phase is not Phase.LAST_CALL:
        return refuse(Code.WRONG_PHASE)
    if desk is None:
        still_open = tuple(name for name in desks.ids() if not state.desks[name].closed)
        return events.DesksClosed(desks=still_open, all_closed=True)
    if refusal := desk_closed(case, desk):
        return refusal
    with_queues = desks.ids(Role.CHECKER, Role.DRAWER)
    all_closed = all(name == desk or state.desks[name].closed for name in with_queues)
    return events.DesksClosed(desks=(desk,), all_closed=all_closed)


def finalise(case: Case, command: commands.Finalise) -> events.Finalised | Refused:
    has_reason = bool(command.reason and command.reason.strip())
    if case.state.clock.phase is Phase.CLOSED and not has_reason and review_list(case.state):
        return refuse(Code.REVIEW_OPEN)
    return _step(case, events.Finalised, (Phase.CLOSED,), Phase.FINAL)


def reopen(case: Case, _: commands.Reopen) -> events.Reopened | Refused:
    return _step(case, events.Reopened, (Phase.FINAL,), Phase.CLOSED)
