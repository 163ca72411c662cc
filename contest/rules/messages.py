"""Announcements, calls for help and the check-in. A lead acts for its own room alone."""

from contest.events import messages
from contest.events.events import Refused
from contest.events.limits import MAX_ANNOUNCEMENTS
from contest.events.refusals import Code
from contest.events.setup import CHIEF, DESK_ROLES, Role
from contest.projections.state import State
from contest.rules.case import Case, Handler, absent_team, refuse, unknown_room, unknown_team
from contest.rules.folding import NO_TEAM, always_folds, unless


def announce(case: Case, command: messages.Announce) -> messages.Announced | Refused:
    room = command.room or case.state.layout.room_of(case.by)
    if room and (refusal := _not_its_room(case, room)):
        return refusal
    alike = case.by, (room,) if room else ()
    standing = case.state.messages.announcements.values()
    if sum((each.by, each.rooms) == alike for each in standing) >= MAX_ANNOUNCEMENTS:
        return refuse(Code.TOO_MANY_ANNOUNCEMENTS)
    return messages.Announced(text=command.text, to=command.to, room=room)


def retract(case: Case, command: messages.Retract) -> messages.Retracted | Refused:
    if (announcement := case.state.messages.announcements.get(command.seq)) is None:
        return refuse(Code.NOT_STANDING)
    if case.by != CHIEF and announcement.rooms != (case.state.layout.room_of(case.by),):
        return refuse(Code.WRONG_DESK)
    return messages.Retracted(seq=command.seq)


def acknowledge(case: Case, command: messages.Acknowledge) -> messages.Acknowledged | Refused:
    layout = case.state.layout
    if (announcement := case.state.messages.announcements.get(command.seq)) is None:
        return refuse(Code.NOT_STANDING)
    room = command.room or layout.room_of(case.by)
    if room and (refusal := _not_its_room(case, room)):
        return refusal
    rooms = tuple(filter(announcement.reaches, [room] if room else layout.rooms))
    return messages.Acknowledged(seq=command.seq, rooms=rooms) if rooms else refuse(Code.WRONG_DESK)


def call_for_help(case: Case, command: messages.CallForHelp) -> messages.HelpCalled | Refused:
    if command.team is not None and (refusal := unknown_team(case, command.team)):
        return refusal
    return messages.HelpCalled(desk=case.by, text=command.text or "", about=command.team)


def close_call(case: Case, command: messages.CloseCall) -> messages.CallClosed | Refused:
    if (call := case.state.messages.calls.get(command.seq)) is None:
        return refuse(Code.NOT_STANDING)
    if case.by not in (CHIEF, call.desk, case.state.layout.lead_of(call.desk)):
        return refuse(Code.WRONG_DESK)
    return messages.CallClosed(seq=command.seq)


def check_in(case: Case, command: messages.CheckIn) -> messages.CheckedIn | Refused:
    teams = tuple(sorted(set(command.teams)))
    not_known = absent_team if command.present else unknown_team
    for team in teams:
        if refusal := not_known(case, team) or _not_its_room(case, case.with_team(team).room):
            return refusal
    return messages.CheckedIn(teams=teams, present=command.present)


def _not_its_room(case: Case, room: str) -> Refused | None:
    is_its_own = case.by == CHIEF or case.state.layout.room_of(case.by) == room
    return unknown_room(case, room) or (None if is_its_own else refuse(Code.WRONG_DESK))


def _fault_of_reply(state: State, event: messages.Retracted | messages.Acknowledged) -> str | None:
    return unless(event.seq in state.messages.announcements, "it names no standing announcement")


def _fault_of_closing(state: State, event: messages.CallClosed) -> str | None:
    return unless(event.seq in state.messages.calls, "it names no standing call")


def _fault_of_check_in(state: State, event: messages.CheckedIn) -> str | None:
    return unless(all(team in state.teams for team in event.teams), NO_TEAM)


_LEAD, _ANYONE = (Role.LEAD,), (*DESK_ROLES, Role.LEAD)

HANDLERS = (
    Handler(messages.Announce, announce, messages.Announced, always_folds, _LEAD),
    Handler(messages.Retract, retract, messages.Retracted, _fault_of_reply, _LEAD),
    Handler(messages.Acknowledge, acknowledge, messages.Acknowledged, _fault_of_reply, _LEAD),
    Handler(messages.CallForHelp, call_for_help, messages.HelpCalled, always_folds, _ANYONE),
    Handler(messages.CloseCall, close_call, messages.CallClosed, _fault_of_closing, _ANYONE),
    Handler(messages.CheckIn, check_in, messages.CheckedIn, _fault_of_check_in, _LEAD),
)
