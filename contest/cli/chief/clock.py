"""The clock, from the practice to the final results."""

from typing import Annotated

from cyclopts import Parameter

from contest.audit.moments import clock_text
from contest.cli.chief.arguments import ASK, ContestId, Options, RoomName
from contest.cli.chief.confirming import rule
from contest.cli.chief.derived import subcommand
from contest.cli.chief.session import open_session
from contest.cli.common import JsonFlag, print_json
from contest.cli.tables import show, table
from contest.errors import BadInputError
from contest.events.commands import (
    CloseDesk,
    EndPlay,
    EndPractice,
    ExtendClock,
    Finalise,
    PauseClock,
    Reopen,
    ResumeClock,
    SetClock,
    StartClock,
    StartPractice,
    Thaw,
)
from contest.events.events import Phase
from contest.files.durations import parse_duration
from contest.history.alerts import alerts_view
from contest.projections.review import review_list
from contest.projections.state import State
from contest.projections.views import clock_view


def status(id: ContestId, /, *, json: JsonFlag = False) -> None:
    """Show the phase and the time left in each room, and how much needs a look."""
    with open_session(id) as session:
        state, clock = session.state, clock_view(session.state, session.referee.now())
    to_review, alerts = len(review_list(state)), len(alerts_view(state).alerts)
    if json:
        times = {"elapsed_ms": clock.elapsed_ms, "remaining_ms": clock.remaining_ms}
        counts = {"open_desks": _open_desks(state), "review": to_review, "alerts": alerts}
        more: dict[str, object] = {"practice": state.practice, "rooms": clock.rooms or []}
        head = {"seq": state.seq, "head": state.hash, "phase": clock.phase}
        print_json(head | times | counts | more)
        return
    played, left = clock_text(clock.elapsed_ms), clock_text(clock.remaining_ms)
    practice = "PRACTICE, " if state.practice else ""
    show(f"{state.setup.title} ({id}): {practice}{clock.phase}, {played} played, {left} left")
    if clock.rooms:
        rows = [
            (
                each.room,
                each.phase,
                clock_text(each.remaining_ms),
                ", ".join(_open_desks(state, each.room)) if each.phase is Phase.LAST_CALL else "",
            )
            for each in clock.rooms
        ]
        show(*table(("Room", "Phase", "Left", "Desks to close"), rows))
    elif clock.phase is Phase.LAST_CALL:
        show(f"Desks still open: {', '.join(_open_desks(state)) or 'none'}")
    show(f"To review: {to_review}. Alerts: {alerts}.", f"Seq {state.seq}, head {state.hash}")


def _open_desks(state: State, room: str | None = None) -> list[str]:
    return [desk for desk in state.layout.desks(room=room) if not state.desks[desk].closed]


def extend(
    id: ContestId,
    by: Annotated[str, Parameter(help="Such as 5m, or -30s.", allow_leading_hyphen=True)],
    /,
    *,
    room: RoomName = None,
    options: Options = ASK,
) -> int:
    """Move the end of play. After the end, more time reopens the desks."""
    sign, duration = (by[0], by[1:]) if by.startswith(("+", "-")) else ("+", by)
    seconds, rest_ms = divmod(parse_duration(duration), 1000)
    if rest_ms or not seconds:
        raise BadInputError("Move the end by a whole number of seconds, and not by 0.")
    return rule(id, options, ExtendClock(seconds=-seconds if sign == "-" else seconds, room=room))


def set_time(
    id: ContestId,
    left: Annotated[str, Parameter(help="The time left, such as 83m or 12m30s.")],
    /,
    *,
    room: RoomName = None,
    options: Options = ASK,
) -> int:
    """Set the time left, as when the clock was started late or must match the one on the wall."""
    seconds, rest_ms = divmod(parse_duration(left), 1000)
    if rest_ms or not seconds:
        raise BadInputError("Leave a whole number of seconds. To leave none, use `end`.")
    return rule(id, options, SetClock(seconds_left=seconds, room=room))


def close(
    id: ContestId,
    desk: Annotated[str | None, Parameter(help="Such as checker-2; else all of them.")] = None,
    /,
    *,
    room: RoomName = None,
    options: Options = ASK,
) -> int:
    """Close a desk after last call, or all of them."""
    return rule(id, options, CloseDesk(desk=desk, room=room))


COMMANDS = (
    status,
    subcommand(StartPractice),
    subcommand(EndPractice),
    subcommand(StartClock, "start", at_once=True),
    subcommand(PauseClock, "pause", at_once=True),
    subcommand(ResumeClock, "resume", at_once=True),
    extend,
    set_time,
    subcommand(EndPlay, "end"),
    close,
    subcommand(Thaw),
    subcommand(Finalise),
    subcommand(Reopen),
)
