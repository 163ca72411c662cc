"""The commands that make an entry, judged alike when sent, amended or overruled."""

from msgspec.structs import replace

from contest.events.commands import EntryCommand
from contest.events.events import EntryEvent, Refused, ReviewKind, Vouch
from contest.events.refusals import Code
from contest.events.setup import CHIEF
from contest.rules.case import Case, absent_team, refuse
from contest.rules.late_visits import as_visit

AS_IF_LATE = (Vouch.ENTERED_LATE,)


def make_entry(case: Case, command: EntryCommand) -> EntryEvent | Refused:
    handler = case.handlers[type(command)]
    if handler.event is Refused:
        return refuse(Code.NOT_IN_THIS_GAME)
    if refusal := absent_team(case, command.team):
        return refusal
    case = case.with_team(command.team)
    if command.vouch:
        case = replace(case, vouches=case.vouches + command.vouch)
        if Vouch.OVERRULED in command.vouch and case.by == CHIEF:
            case = as_overruled(case)
    event = handler.judge(case, command)
    if type(event) is Refused:
        if event.code in (Code.QUEUE_CLOSED, Code.DESK_CLOSED):
            return replace(event, late_ms=case.time - case.clock.ended_at)
        return event
    assert isinstance(event, EntryEvent)
    if Vouch.ENTERED_LATE not in command.vouch or case.overruled:
        return event
    if case.clock.is_over:
        event = replace(event, review=(ReviewKind.LATE_ENTRY,))
    return as_visit(case, command, event)


def as_overruled(case: Case) -> Case:
    return replace(case, vouches=case.vouches + AS_IF_LATE, overruled=True)
