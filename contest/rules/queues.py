"""Queues: three draws, then requeue; and the last visits once the queues have closed."""

from msgspec import Struct

from contest.events import commands, events
from contest.events.events import MoveMade, Refused, Vouch
from contest.events.refusals import Code
from contest.events.setup import Role, role_of
from contest.projections.consistency import NO_DESK
from contest.projections.queues import Desk, Turn
from contest.projections.state import State
from contest.projections.teams import Entry
from contest.rules.case import (
    Case,
    Handler,
    absent_team,
    desk_closed,
    not_started,
    refuse,
    unknown_desk,
    wrong_desk,
)
from contest.rules.folding import unless

_WITH_QUEUES = (Role.CHECKER, Role.DRAWER)


class Visit(Struct, frozen=True, gc=False):
    """Whether a desk may serve a team now, and if so in which turn."""

    refusal: Refused | None = None
    turn: int | None = None
    last: bool = False


def join_queue(case: Case, command: commands.JoinQueue) -> events.QueueJoined | Refused:
    if refusal := _queue_guards(case, command.team, command.desk):
        return refusal
    if case.with_team(command.team).clock.is_over:
        return refuse(Code.QUEUE_CLOSED)
    if command.team in case.state.desks[command.desk].queue:
        return refuse(Code.ALREADY_QUEUED)
    return events.QueueJoined(team=command.team, desk=command.desk)


def leave_queue(case: Case, command: commands.LeaveQueue) -> events.QueueLeft | Refused:
    team, desk = command.team, command.desk
    if refusal := _queue_guards(case, team, desk):
        return refusal
    turn = case.state.turn_at(desk, case.time)
    if team not in case.state.desks[desk].queue and not (turn and turn.team == team):
        return refuse(Code.NOT_QUEUED)
    return events.QueueLeft(team=team, desk=desk)


def _queue_guards(case: Case, team: int, desk: str) -> Refused | None:
    if refusal := absent_team(case, team) or unknown_desk(case, desk, *_WITH_QUEUES):
        return refusal
    case, its_drawer = case.with_team(team), case.state.teams[team].registration.drawer
    if role_of(desk) is Role.DRAWER and desk != its_drawer:
        return Refused(code=Code.WRONG_DESK, desk=its_drawer)
    if case.state.layout.room_of(desk) != case.room:
        return refuse(Code.WRONG_DESK)
    return wrong_desk(case, desk) or not_started(case) or desk_closed(case, desk)


def visit_checker(case: Case, team: int, desk: str) -> Visit:
    if case.late or not case.clock.is_over:
        return Visit()
    if refusal := desk_closed(case, desk):
        return Visit(refusal)
    return last_check(case, team, desk)


def last_check(case: Case, team: int, desk: str) -> Visit:
    state = case.state
    if any(entry.event.desk == desk for entry in state.last_visits(state.teams[team])):
        return Visit(refuse(Code.QUEUE_CLOSED))
    if team in state.desks[desk].queued_at_end or _vouched(case, Vouch.QUEUED_IN_TIME):
        return Visit(last=True)
    return _unless(case, Vouch.QUEUED_IN_TIME, Code.QUEUE_CLOSED)


def visit_drawer(case: Case, team: int, desk: str) -> Visit:
    if case.late:
        return Visit()
    if refusal := desk_closed(case, desk):
        return Visit(refusal)
    turn = case.state.turn_at(desk, case.time)
    own = turn if turn and turn.team == team else None
    if case.clock.is_over:
        return last_draw(case, team, case.state.desks[desk], own)
    return draw_in_play(case, team, case.state.desks[desk].queue, own)


def draw_in_play(case: Case, team: int, queue: tuple[int, ...], own: Turn | None) -> Visit:
    """`own` is the desk's turn, if this team has it."""
    state = case.state
    if own and not is_spent(state, own):
        return Visit(turn=own.seq)
    new_turn = Visit(turn=state.seq + 1)
    if queue[:1] == (team,) or _vouched(case, Vouch.ITS_TURN):
        return new_turn
    if own and (queue or state.setup.rules.queues == "vouched"):
        return _unless(case, Vouch.ITS_TURN, Code.MUST_REQUEUE)
    if queue:
        return _unless(case, Vouch.ITS_TURN, Code.NOT_YOUR_TURN)
    return new_turn


def last_draw(case: Case, team: int, desk: Desk, own: Turn | None) -> Visit:
    state = case.state
    draws_on = Visit(turn=own.seq, last=True) if own and not is_spent(state, own) else None
    if last_draws(state, team):
        return draws_on or Visit(refuse(Code.QUEUE_CLOSED))
    vouched = _vouched(case, Vouch.QUEUED_IN_TIME)
    if vouched or team in desk.queued_at_end:
        if not vouched and desk.queue and desk.queue[0] != team:
            return _unless(case, Vouch.QUEUED_IN_TIME, Code.NOT_YOUR_TURN)
        return Visit(turn=state.seq + 1, last=True)
    return draws_on or _unless(case, Vouch.QUEUED_IN_TIME, Code.QUEUE_CLOSED)


def last_draws(state: State, team: int) -> list[Entry]:
    return [e for e in state.last_visits(state.teams[team]) if isinstance(e.event, MoveMade)]


def is_spent(state: State, turn: Turn) -> bool:
    return turn.draws >= state.setup.rules.draws_per_turn


def _vouched(case: Case, vouch: Vouch) -> bool:
    return vouch in case.vouches and case.state.setup.rules.queues == "vouched"


def _unless(case: Case, vouch: Vouch, code: Code) -> Visit:
    """A refusal. The vouch lifts it only where the contest's `queues` are "vouched"."""
    return Visit(refuse(code, vouch if case.state.setup.rules.queues == "vouched" else None))


def _fault_of_queue(state: State, event: events.QueueJoined | events.QueueLeft) -> str | None:
    return unless(state.has_desk(event.desk), NO_DESK)


HANDLERS = (
    Handler(commands.JoinQueue, join_queue, events.QueueJoined, _fault_of_queue, _WITH_QUEUES),
    Handler(commands.LeaveQueue, leave_queue, events.QueueLeft, _fault_of_queue, _WITH_QUEUES),
)
