"""Corrections to entries: undo, amend and overrule."""

from msgspec.structs import replace

from contest.events import commands, events
from contest.events.commands import EntryCommand, SwapProblem
from contest.events.events import (
    AnswerChecked,
    EntryEvent,
    MoveMade,
    ProblemSwapped,
    Refused,
    ReviewKind,
    Vouch,
)
from contest.events.refusals import Code
from contest.events.setup import CHIEF, DESK_ROLES
from contest.events.world import Moved
from contest.projections import ledger
from contest.projections.review import kinds_open_at
from contest.projections.state import State
from contest.projections.teams import Entry, shows_solved
from contest.rules.case import Case, Handler, refuse
from contest.rules.entries import AS_IF_LATE, as_overruled, make_entry
from contest.rules.folding import unless
from contest.rules.late_visits import as_visit
from contest.rules.moves import moves_resting_on

DESK_WINDOW_MS = 120_000
"""How long, in real time, a desk may undo an entry, or amend it without review."""

AMENDABLE = (AnswerChecked, ProblemSwapped, MoveMade)


def undo(case: Case, command: commands.Undo) -> events.EntriesUndone | Refused:
    state, is_chief = case.state, case.by == CHIEF
    if refusal := _not_changeable(case, command.seq):
        return refusal
    if state.format == 1:  # Format 1 has no devices and no late undos.
        command = replace(command, device=None, vouch=())
    entry, is_vouched = state.entries[command.seq], Vouch.ENTERED_LATE in command.vouch
    is_late = not (is_chief or _is_recent(case, entry))
    if (is_late and not is_vouched) or not (is_chief or _is_latest(case, entry, command.device)):
        return refuse(Code.ASK_THE_CHIEF)
    dependents = _dependents(state, entry)
    seqs = tuple(dependent.seq for dependent in dependents)
    if dependents and not (command.with_dependents and is_chief):
        return Refused(code=Code.HAS_DEPENDENTS, dependents=seqs)
    team, desk = state.teams[entry.event.team], entry.event.desk
    for each in (entry, *dependents):
        if code := team.board.locks(each.event):
            return refuse(code)
    is_timed = entry.event.made_ms is not None
    requeues = state.format > 1 and not is_chief and (is_timed or not is_vouched)
    return events.EntriesUndone(
        team=entry.event.team,
        seqs=(entry.seq, *seqs),
        requeued_at=desk if requeues and team.dequeued.get(desk) == entry.seq else None,
        late=is_late,
    )


def amend(
    case: Case, command: commands.Amend[EntryCommand]
) -> events.EntryAmended[EntryEvent] | Refused:
    state, new = case.state, command.command
    if refusal := _not_changeable(case, command.seq):
        return refusal
    old = state.entries[command.seq]
    if isinstance(old.event, Moved) and (seqs := moves_resting_on(state, old.seq)):
        return Refused(code=Code.HAS_DEPENDENTS, dependents=tuple(seqs))
    if type(new) is not type(old.command) or not isinstance(old.event, AMENDABLE):
        return refuse(Code.NOT_UNDOABLE)
    if code := state.teams[old.event.team].board.locks(old.event):
        return refuse(code)
    if isinstance(new, SwapProblem) and new.handed is None and new.team == old.event.team:
        assert isinstance(old.event, ProblemSwapped)
        new = replace(new, handed=old.event.handed)
    without_old = state.draft()
    ledger.take_back(without_old, (old.seq,), state.seq + 1)
    as_if_late = replace(case, state=without_old, vouches=AS_IF_LATE)
    event = make_entry(as_if_late, replace(new, made_ms=None))
    if isinstance(event, Refused):
        return event
    if (event.team, event.desk) == (old.event.team, old.event.desk):
        event = _in_place_of(state, old, event)
    else:
        event = as_visit(as_if_late, new, event, amends=old.seq)
    # Amending again must not take the entry off the review list.
    if case.by != CHIEF and (not _is_recent(case, old) or _awaits_review(state, old)):
        event = replace(event, review=(*event.review, ReviewKind.LATE_AMENDMENT))
    return events.EntryAmended(seq=old.seq, entry=event)


def overrule(
    case: Case, command: commands.Overrule
) -> events.RefusalOverruled[EntryEvent] | Refused:
    state = case.state
    if command.seq not in state.refused:
        return refuse(Code.NOT_OVERRULABLE)
    if command.seq in state.superseded:
        return refuse(Code.ALREADY_OVERRULED)
    event = make_entry(as_overruled(case), state.refused[command.seq])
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


def _is_latest(case: Case, entry: Entry, device: str | None) -> bool:
    """Whether it is the latest standing entry of this device, or with none named, of the desk."""
    state = case.state
    own = (each for each in state.sent_by(case.by) if device in (None, each.device))
    return entry is next((each for each in own if each.seq not in state.superseded), None)


def _awaits_review(state: State, entry: Entry) -> bool:
    review = entry.event.review
    return bool(review) and any(kind in review for kind in kinds_open_at(state, entry.seq))


def _in_place_of(state: State, old: Entry, event: EntryEvent) -> EntryEvent:
    if isinstance(old.event, MoveMade):
        event = replace(event, turn=old.event.turn)
    return replace(event, last=old in state.last_visits(state.teams[event.team]))


def _dependents(state: State, entry: Entry) -> list[Entry]:
    """Every standing entry that rests on this one, however indirectly, by `seq`."""
    if isinstance(entry.event, Moved):
        return [state.entries[seq] for seq in moves_resting_on(state, entry.seq)]
    found = {entry.seq: entry}
    unexplored = [entry]
    while unexplored:
        for resting in _resting_on(state, unexplored.pop().event):
            if resting.seq not in found:
                found[resting.seq] = resting
                unexplored.append(resting)
    return [found[seq] for seq in sorted(found) if seq != entry.seq]


def _resting_on(state: State, event: EntryEvent) -> list[Entry]:
    team = state.teams[event.team]
    match event:
        case AnswerChecked(correct=True):
            return [entry for entry in team.evidence[event.problem] if shows_solved(entry.event)]
        case ProblemSwapped(handed=int(handed)):
            return team.entries_about(handed)
    return [state.entries[seq] for seq in team.board.resting_on(event)]


def carried_command(state: State, command: commands.Command | None, seq: int) -> commands.Command:
    """What made the entry inside an amendment or an overrule of `seq`."""
    return command.command if isinstance(command, commands.Amend) else state.refused[seq]


def _stands(state: State, seq: int) -> bool:
    return seq in state.entries and seq not in state.superseded


def _fault_of_undo(state: State, event: events.EntriesUndone) -> str | None:
    if not event.seqs or len(set(event.seqs)) < len(event.seqs):
        return "it does not name each entry once"
    if not all(_stands(state, seq) for seq in event.seqs):
        return "it takes back something that is no standing entry"
    undone = [state.entries[seq].event for seq in event.seqs]
    others = [entry for entry in undone if entry.team != event.team]
    if undone[0] in others or not all(isinstance(entry, Moved) for entry in others):
        return "it takes back another team's entry"
    if event.requeued_at not in (None, undone[0].desk):
        return "it puts the team in another desk's queue"
    resting = {seq for entry in undone for seq in state.teams[event.team].board.resting_on(entry)}
    return unless(resting.issubset(event.seqs), "it leaves moves that rest on what it takes back")


def _fault_of_amendment(state: State, event: events.EntryAmended[EntryEvent]) -> str | None:
    if _stands(state, event.seq) and isinstance(state.entries[event.seq].event, AMENDABLE):
        return None
    return "it amends something that is no standing check, swap or draw"


def _fault_of_overrule(state: State, event: events.RefusalOverruled[EntryEvent]) -> str | None:
    is_refusal = event.seq in state.refused
    return unless(is_refusal, "it overrules something that is no refusal of such an entry")


HANDLERS = (
    Handler(commands.Undo, undo, events.EntriesUndone, _fault_of_undo, DESK_ROLES),
    Handler(commands.Amend, amend, events.EntryAmended, _fault_of_amendment, DESK_ROLES),
    Handler(commands.Overrule, overrule, events.RefusalOverruled, _fault_of_overrule),
)
