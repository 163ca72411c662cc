"""Corrections to entries: undo, amend and overrule."""

from msgspec.structs import replace

from contest.events import commands, events
from contest.events.commands import SwapProblem, Vouch
from contest.events.events import (
    AnswerChecked,
    EntryEvent,
    PieceDrawn,
    ProblemSwapped,
    Refused,
    ReviewKind,
    SheetIssued,
)
from contest.events.refusals import Code
from contest.events.setup import CHIEF
from contest.projections import ledger
from contest.projections.review import kinds_open_at
from contest.projections.teams import Entry, Team, shows_solved
from contest.rules.case import Case, refuse
from contest.rules.entries import make_entry

DESK_WINDOW_MS = 120_000
"""How long, in real time, a desk may undo an entry, or amend it without review."""

_AS_IF_LATE = (Vouch.ENTERED_LATE,)


def undo(case: Case, command: commands.Undo) -> events.EntriesUndone | Refused:
    state = case.state
    if refusal := _not_changeable(case, command.seq):
        return refusal
    entry = state.entries[command.seq]
    if case.by != CHIEF:
        latest = next(e for e in state.sent_by(case.by) if e.seq not in state.superseded)
        if entry is not latest or not _is_recent(case, entry):
            return refuse(Code.ASK_THE_CHIEF)
    team = state.teams[entry.event.team]
    dependents = _dependents(team, entry)
    seqs = tuple(dependent.seq for dependent in dependents)
    if dependents and not (command.with_dependents and case.by == CHIEF):
        return Refused(code=Code.HAS_DEPENDENTS, dependents=seqs)
    if any(_on_adopted_sheet(team, each) for each in (entry, *dependents)):
        return refuse(Code.SHEET_ADOPTED)
    return events.EntriesUndone(team=entry.event.team, seqs=(entry.seq, *seqs))


def amend(case: Case, command: commands.Amend) -> events.EntryAmended | Refused:
    state, new = case.state, command.command
    if refusal := _not_changeable(case, command.seq):
        return refusal
    old = state.entries[command.seq]
    if type(new) is not type(old.command) or isinstance(old.event, SheetIssued):
        return refuse(Code.NOT_UNDOABLE)
    if _on_adopted_sheet(state.teams[old.event.team], old):
        return refuse(Code.SHEET_ADOPTED)
    if isinstance(new, SwapProblem) and new.handed is None and new.team == old.event.team:
        assert isinstance(old.event, ProblemSwapped)
        new = replace(new, handed=old.event.handed)
    without_old = state.draft()
    ledger.take_back(without_old, (old.seq,), state.seq + 1)
    event = make_entry(Case(without_old, case.by, case.time, _AS_IF_LATE), new)
    if isinstance(event, Refused):
        return event
    event = _in_place_of(case, old, event)
    # A second amendment must not hide from the chief what the first one showed.
    if case.by != CHIEF and (not _is_recent(case, old) or _awaits_review(case, old)):
        event = replace(event, review=(*event.review, ReviewKind.LATE_AMENDMENT))
    return events.EntryAmended(seq=old.seq, entry=event)


def overrule(case: Case, command: commands.Overrule) -> events.RefusalOverruled | Refused:
    state = case.state
    if command.seq not in state.refused:
        return refuse(Code.NOT_OVERRULABLE)
    if command.seq in state.superseded:
        return refuse(Code.ALREADY_OVERRULED)
    as_overruled = replace(case, vouches=_AS_IF_LATE, overruled=True)
    event = make_entry(as_overruled, state.refused[command.seq])
    if isinstance(event, Refused):
        return replace(event, lifted_by=())  # An overrule carries no vouches.
    return events.RefusalOverruled(seq=command.seq, entry=event)


def _not_changeable(case: Case, seq: int) -> Refused | None:
    if seq not in case.state.entries:
        return refuse(Code.NOT_UNDOABLE)
    if seq in case.state.superseded:
        return refuse(Code.ALREADY_UNDONE)
    if case.by not in (CHIEF, case.state.entries[seq].by):
        return refuse(Code.ASK_THE_CHIEF)
    return None


def _is_recent(case: Case, entry: Entry) -> bool:
    return case.time - entry.time < DESK_WINDOW_MS


def _awaits_review(case: Case, entry: Entry) -> bool:
    return any(kind in entry.event.review for kind in kinds_open_at(case.state, entry.seq))


def _on_adopted_sheet(team: Team, entry: Entry) -> bool:
    return isinstance(entry.event, PieceDrawn | SheetIssued) and entry.event.sheet in team.adopted


def _in_place_of(case: Case, old: Entry, event: EntryEvent) -> EntryEvent:
    if (event.team, event.desk) != (old.event.team, old.event.desk):
        return event
    if isinstance(old.event, PieceDrawn):
        event = replace(event, turn=old.event.turn)
    return replace(event, last=case.state.is_last_visit(old))


def _dependents(team: Team, entry: Entry) -> list[Entry]:
    """Every standing entry that rests on this one, however indirectly, by `seq`."""
    found = {entry.seq: entry}
    unexplored = [entry]
    while unexplored:
        for resting in _resting_on(team, unexplored.pop().event):
            if resting.seq not in found:
                found[resting.seq] = resting
                unexplored.append(resting)
    return [found[seq] for seq in sorted(found) if seq != entry.seq]


def _resting_on(team: Team, event: EntryEvent) -> list[Entry]:
    match event:
        case AnswerChecked(correct=True):
            return [e for e in team.about[event.problem] if shows_solved(e.event)]
        case ProblemSwapped(handed=int(handed)):
            return list(team.about.get(handed, ()))
        case SheetIssued(sheet=sheet):
            entries = team.entries()
            return [
                e for e in entries if isinstance(e.event, PieceDrawn) and e.event.sheet == sheet
            ]
    return []
