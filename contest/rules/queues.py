"""Queues: three draws, then requeue; and the last visits once the queues have closed."""

from msgspec import Struct

from contest.events import commands, events
from contest.events.events import MoveMade, Refused, Vouch
from contest.events.refusals import Code
from contest.events.setup import Role, role_of
from contest.projections.consistency import NO_DESK
from contest.projections.state import State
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
    state = case.state
    if case.late or not case.clock.is_over:
        return Visit()
    if refusal := desk_closed(case, desk):
        return Visit(refusal)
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
    has_turn = turn is not None and turn.team == team
    unspent = None
    if turn and has_turn and turn.draws < case.state.setup.rules.draws_per_turn:
        unspent = turn.seq
    if case.clock.is_over:
        return _after_the_end(case, team, desk, unspent)
    return Visit(turn=unspent) if unspent else _start_turn(case, team, desk, spent=has_turn)


def _start_turn(case: Case, team: int, desk: str, *, spent: bool) -> Visit:
    state = case.state
    queue = state.desks[desk].queue
    new_turn = Visit(turn=state.seq + 1)
    if queue[:1] == (team,) or _vouched(case, Vouch.ITS_TURN):
        return new_turn
    if spent and (queue or state.setup.rules.queues == "vouched"):
        return _unless(case, Vouch.ITS_TURN, Code.MUST_REQUEUE)
    if queue:
        return _unless(case, Vouch.ITS_TURN, Code.NOT_YOUR_TURN)
    return new_turn


def _after_the_end(case: Case, team: int, desk: str, unspent: int | None) -> Visit:
    state = case.state
    draws_on = Visit(turn=unspent, last=True)
    if any(isinstance(entry.event, MoveMade) for entry in state.last_visits(state.teams[team])):
        return draws_on if unspent else Visit(refuse(Code.QUEUE_CLOSED))
    vouched = _vouched(case, Vouch.QUEUED_IN_TIME)
    if vouched or team in state.desks[desk].queued_at_end:
        queue = state.desks[desk].queue
        if not vouched and queue and queue[0] != team:
            return _unless(case, Vouch.QUEUED_IN_TIME, Code.NOT_YOUR_TURN)
        return Visit(turn=state.seq + 1, last=True)
    return draws_on if unspent else _unless(case, Vouch.QUEUED_IN_TIME, Code.QUEUE_CLOSED)


def _vouched(case: Case, vouch: Vouch) -> bool:
    return vouch in case.vouches and case.state.setup.rules.queues == "vouched"


def _unless(case: Case, vouch: Vouch, code: Code) -> Visit:
    """A refusal that this vouch would lift, where vouches for queues count."""
    return Visit(refuse(code, vouch if case.state.setup.rules.queues == "vouched" else None))


def _fault_of_queue(state: State, event: events.QueueJoined | events.QueueLeft) -> str | None:
    return unless(state.has_desk(event.desk), NO_DESK)


HANDLERS = (
    Handler(commands.JoinQueue, join_queue, events.QueueJoined, _fault_of_queue, _WITH_QUEUES),
    Handler(commands.LeaveQueue, leave_queue, events.QueueLeft, _fault_of_queue, _WITH_QUEUES),
)
