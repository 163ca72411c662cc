"""The clocks: starting, pausing, extending, ending and closing desks, each room by itself."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from contest.events import commands, events
from contest.events.commands import ClockCommand
from contest.events.events import ClockEvent, Phase, Refused, RoomClock
from contest.events.limits import MAX_ROUNDS, MAX_TIME_MS
from contest.events.refusals import Code
from contest.events.setup import CHIEF, DESK_ROLES, Role, role_of
from contest.projections.clock import IN_PLAY, Clock
from contest.projections.consistency import NO_DESK
from contest.projections.state import State
from contest.projections.worlds import has_one_world, round_ms
from contest.rules.case import Case, Handler, refuse, unknown_desk, unknown_room, wrong_desk
from contest.rules.folding import NO_TIME, unless

CLOCK = "clock"
"""The sender of the record that a round was played, or that the time ran out."""

E = TypeVar("E", bound=ClockEvent)
_ClockValues = tuple[Phase, int, int]
"""A clock's phase, its elapsed time and its duration."""


def time_ran_out(state: State, time: int) -> tuple[int, events.PlayEnded] | None:
    """The next end of play and its exact instant, if it has come by `time` and is not recorded."""
    ends_at = state.clock.ends_at
    if ends_at is None or time < ends_at:
        return None
    ended = [
        RoomClock(room, Phase.LAST_CALL, clock.duration_ms, clock.duration_ms)
        for room, clock in state.clock.rooms.items()
        if clock.ends_at == ends_at
    ]
    return ends_at, _event_of(events.PlayEnded, ended)


def start_clock(case: Case, command: commands.StartClock) -> events.ClockStarted | Refused:
    return step(case, command, events.ClockStarted, (Phase.READY,), Phase.RUNNING)


def pause_clock(case: Case, command: commands.PauseClock) -> events.ClockPaused | Refused:
    return step(case, command, events.ClockPaused, (Phase.RUNNING,), Phase.PAUSED)


def resume_clock(case: Case, command: commands.ResumeClock) -> events.ClockResumed | Refused:
    return step(case, command, events.ClockResumed, (Phase.PAUSED,), Phase.RUNNING)


def end_play(case: Case, command: commands.EndPlay) -> events.PlayEnded | Refused:
    return step(case, command, events.PlayEnded, IN_PLAY, Phase.LAST_CALL)


def extend_clock(case: Case, command: commands.ExtendClock) -> events.ClockExtended | Refused:
    def extended(clock: Clock) -> _ClockValues | None:
        return _with_time_left(case, clock, clock.remaining_at(case.time) + command.seconds * 1000)

    return _change(case, command, events.ClockExtended, extended)


def set_clock(case: Case, command: commands.SetClock) -> events.ClockExtended | Refused:
    def as_told(clock: Clock) -> _ClockValues | None:
        return _with_time_left(case, clock, command.seconds_left * 1000)

    return _change(case, command, events.ClockExtended, as_told)


def close_desk(case: Case, command: commands.CloseDesk) -> events.DesksClosed | Refused:
    state, layout, desk = case.state, case.state.layout, command.desk
    rooms = _rooms_addressed(case, command)
    if isinstance(rooms, Refused):
        return rooms
    is_desk = role_of(case.by) in DESK_ROLES
    if desk is None and is_desk:
        return refuse(Code.WRONG_DESK)
    if desk:
        if refusal := unknown_desk(case, desk) or (wrong_desk(case, desk) if is_desk else None):
            return refusal
        if not (rooms := [room for room in rooms if room == layout.room_of(desk)]):
            return refuse(Code.WRONG_DESK)
    rooms = [room for room in rooms if state.clock.rooms[room].phase is Phase.LAST_CALL]
    if not rooms:
        return refuse(Code.WRONG_PHASE)
    still_open = [d for room in rooms for d in layout.desks(room=room) if not state.desks[d].closed]
    if desk and desk not in still_open:
        return refuse(Code.DESK_CLOSED)
    closing = [desk] if desk else still_open
    if any(d not in closing and role_of(d) is not Role.SWAPPER for d in still_open):
        return events.DesksClosed(desks=tuple(closing), all_closed=False)
    named = tuple(filter(None, rooms))
    return events.DesksClosed(desks=tuple(closing), all_closed=True, rooms=named)


def step(
    case: Case, command: ClockCommand, event: type[E], origins: tuple[Phase, ...], to: Phase
) -> E | Refused:
    """Take the rooms that are in one of the phases `origins` to another."""

    def stepped(clock: Clock) -> _ClockValues | None:
        is_allowed = clock.phase in origins
        return (to, clock.elapsed_at(case.time), clock.duration_ms) if is_allowed else None

    return _change(case, command, event, stepped)


def _with_time_left(case: Case, clock: Clock, left_ms: int) -> _ClockValues | None:
    elapsed_ms = clock.elapsed_at(case.time)
    if left_ms > 0:
        return Phase.RUNNING if clock.is_over else clock.phase, elapsed_ms, elapsed_ms + left_ms
    return (Phase.LAST_CALL, elapsed_ms, elapsed_ms) if clock.phase in IN_PLAY else None


def _change(
    case: Case,
    command: ClockCommand,
    event: type[E],
    change: Callable[[Clock], _ClockValues | None],
) -> E | Refused:
    rooms = _rooms_addressed(case, command)
    if isinstance(rooms, Refused):
        return rooms
    state, clocks = case.state, case.state.clock.rooms
    if has_one_world(state) and (command.room or case.by != CHIEF):
        return refuse(Code.ONE_CLOCK)
    changed = [RoomClock(room, *now) for room in rooms if (now := change(clocks[room]))]
    if state.worlds and any(each.duration_ms // round_ms(state) > MAX_ROUNDS for each in changed):
        return refuse(Code.TOO_MANY_ROUNDS)
    return _event_of(event, changed) if changed else refuse(Code.WRONG_PHASE)


def _rooms_addressed(case: Case, command: ClockCommand) -> list[str] | Refused:
    if command.room and (refusal := unknown_room(case, command.room)):
        return refusal
    if case.by == CHIEF:
        return [command.room] if command.room else list(case.state.layout.rooms)
    own = case.state.layout.room_of(case.by)
    is_its_own = own is not None and (command.room or own) == own
    return [own or ""] if is_its_own else refuse(Code.WRONG_DESK)


def _event_of(event: type[E], clocks: Sequence[RoomClock]) -> E:
    first = clocks[0]
    return event(
        phase=first.phase,
        elapsed_ms=first.elapsed_ms,
        duration_ms=first.duration_ms,
        rooms=tuple(clocks) if first.room else (),
    )


def fault_of_clocks(state: State, event: ClockEvent) -> str | None:
    if not all(clock.room in state.layout.rooms for clock in event.clocks()):
        return "it names a room that does not exist"
    in_range = (0 <= c.elapsed_ms <= c.duration_ms < MAX_TIME_MS for c in event.clocks())
    return unless(all(in_range), NO_TIME)


def _fault_of_closing(state: State, event: events.DesksClosed) -> str | None:
    return unless(all(map(state.has_desk, event.desks)), NO_DESK)


_LEAD = (Role.LEAD,)
HANDLERS = (
    Handler(commands.StartClock, start_clock, events.ClockStarted, fault_of_clocks, _LEAD),
    Handler(commands.PauseClock, pause_clock, events.ClockPaused, fault_of_clocks, _LEAD),
    Handler(commands.ResumeClock, resume_clock, events.ClockResumed, fault_of_clocks, _LEAD),
    Handler(commands.EndPlay, end_play, events.PlayEnded, fault_of_clocks, _LEAD),
    Handler(commands.ExtendClock, extend_clock, events.ClockExtended, fault_of_clocks, _LEAD),
    Handler(commands.SetClock, set_clock, events.ClockExtended, fault_of_clocks, _LEAD),
    Handler(
        commands.CloseDesk,
        close_desk,
        events.DesksClosed,
        _fault_of_closing,
        (*DESK_ROLES, Role.LEAD),
    ),
)
