"""The clock, from the start to the final results."""

from typing import Annotated

from cyclopts import Parameter

from contest.cli.chief.ruling import ASK, OptionalReason, Options, at_once, rule_one
from contest.cli.chief.session import ContestId, command, take_seat
from contest.cli.common import JsonFlag, print_json
from contest.cli.tables import show
from contest.errors import BadInputError
from contest.events.events import Phase
from contest.files.durations import parse_duration
from contest.history.alerts import alerts_view
from contest.history.moments import clock_text
from contest.projections.review import review_list
from contest.projections.views import clock_view


def status(id: ContestId, /, *, json: JsonFlag = False) -> None:
    """Show the phase, the time left, and how much needs a look."""
    with take_seat(id) as seat:
        state, clock = seat.state, clock_view(seat.state, seat.now())
    to_review, alerts = len(review_list(state)), len(alerts_view(state).alerts)
    still_open = [desk for desk in state.setup.desks.ids() if not state.desks[desk].closed]
    if json:
        times = {"elapsed_ms": clock.elapsed_ms, "remaining_ms": clock.remaining_ms}
        counts = {"open_desks": still_open, "review": to_review, "alerts": alerts}
        print_json({"seq": state.seq, "head": state.hash, "phase": clock.phase, **times, **counts})
        return
    played, left = clock_text(clock.elapsed_ms), clock_text(clock.remaining_ms)
    show(f"{state.setup.title} ({id}): {clock.phase}, {played} played, {left} left")
    if clock.phase is Phase.LAST_CALL:
        show(f"Desks still open: {', '.join(still_open) or 'none'}")
    show(f"To review: {to_review}. Alerts: {alerts}.", f"Seq {state.seq}, head {state.hash}")


def start(id: ContestId, /, *, options: Options = ASK) -> int:
    """Start the clock, at once."""
    return rule_one(id, command("start_clock"), at_once(options))


def pause(id: ContestId, /, *, options: Options = ASK) -> int:
    """Pause the clock, at once. Desks still accept entries."""
    return rule_one(id, command("pause_clock"), at_once(options))


def resume(id: ContestId, /, *, options: Options = ASK) -> int:
    """Let the clock run on, at once."""
    return rule_one(id, command("resume_clock"), at_once(options))


def extend(
    id: ContestId,
    by: Annotated[str, Parameter(help="Such as 5m, or -30s.", allow_leading_hyphen=True)],
    /,
    *,
    options: Options = ASK,
) -> int:
    """Move the end of play. After the end, more time reopens the desks."""
    sign, duration = (by[0], by[1:]) if by.startswith(("+", "-")) else ("+", by)
    seconds, rest_ms = divmod(parse_duration(duration), 1000)
    if rest_ms or not seconds:
        raise BadInputError("Move the end by a whole number of seconds, and not by 0.")
    extension = command("extend_clock", seconds=-seconds if sign == "-" else seconds)
    return rule_one(id, extension, options)


def end(id: ContestId, /, *, options: Options = ASK) -> int:
    """End play now. The queues close, and last call begins."""
    return rule_one(id, command("end_play"), options)


def close(
    id: ContestId,
    desk: Annotated[str | None, Parameter(help="Such as drawer-2; else all of them.")] = None,
    /,
    *,
    options: Options = ASK,
) -> int:
    """Close a desk after last call, or all of them."""
    return rule_one(id, command("close_desk", desk=desk), options)


def finalise(id: ContestId, /, *, reason: OptionalReason = None, options: Options = ASK) -> int:
    """Make the results final. It takes an empty review list, or a reason."""
    return rule_one(id, command("finalise", reason=reason), options)


def reopen(id: ContestId, /, *, reason: OptionalReason = None, options: Options = ASK) -> int:
    """Make final results provisional again, so that they can be corrected."""
    return rule_one(id, command("reopen", reason=reason), options)
