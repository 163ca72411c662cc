"""Applies each record to the projections that it concerns."""

from typing import Any, assert_never, cast

from msgspec.structs import replace

from contest.events import events
from contest.events.commands import Amend, EntryCommand, Vouch
from contest.events.events import ClockEvent, Event, Phase, ReviewKind
from contest.events.record import Head, Record
from contest.projections import freeze, ledger, roster
from contest.projections.state import State
from contest.projections.teams import Paper


def begin(record: Record) -> State:
    """The state after a log's first record."""
    assert isinstance(record.event, events.ContestCreated)
    return State.created(record.event.setup, record.time, Head(record.seq, record.hash))


def apply(state: State, record: Record) -> None:
    if state.freezes_at is not None and record.time >= state.freezes_at:
        freeze.freeze(state)
    state.seq, state.hash, state.time = record.seq, record.hash, record.time
    command: Any = record.command
    if command is not None:
        state.seq_of_id[command.id] = record.seq
    event: Any = record.event
    if type(event) in ledger.ENTRIES:
        ledger.enter(state, record, command, event)
    else:
        _apply_other(state, record, event)


def _apply_other(state: State, record: Record, event: Event) -> None:
    match event:
        case events.Refused():
            _note_refusal(state, record)
        case events.QueueJoined():
            state.desks[event.desk] = state.desks[event.desk].joined(event.team)
        case events.QueueLeft():
            state.desks[event.desk] = state.desks[event.desk].left(event.team)
        case events.WorkingAsked():
            state.teams[event.team].working_asked |= {event.problem}
        case ClockEvent():
            _set_clock(state, record, event)
        case events.DesksClosed():
            _close_desks(state, record, event)
        case events.EntriesUndone():
            ledger.take_back(state, event.seqs, record.seq)
        case events.EntryAmended():
            ledger.take_back(state, (event.seq,), record.seq)
            ledger.enter(state, record, cast("Amend", record.command).command, event.entry)
        case events.RefusalOverruled():
            state.superseded[event.seq] = record.seq
            ledger.enter(state, record, state.refused[event.seq], event.entry)
        case events.ScoreAdjusted():
            team = state.teams[event.team]
            team.adjustment, team.merit = team.adjustment + event.points, None
        case events.TeamDisqualified():
            state.teams[event.team].disqualified = True
        case events.TeamReinstated():
            team = state.teams[event.team]
            team.disqualified = team.withdrawn = False
        case events.PaperChecked():
            state.teams[event.team].papers[event.sheet] = Paper(record.seq, event.grid)
            state.flagged[record.seq, ReviewKind.PAPER_DIFFERENCE] = event.team
        case events.PaperAdopted():
            team = state.teams[event.team]
            team.sheets[event.sheet], team.merit = event.grid, None
            team.adopted |= {event.sheet}
        case events.ReviewMarked():
            for kind in event.kinds:
                state.flagged[event.seq, kind] = None
        case events.TeamWithdrawn():
            roster.withdraw(state, event.team)
        case (
            events.TeamAdded()
            | events.TeamRenamed()
            | events.TeamsMoved()
            | events.ProblemsMoved()
            | events.AnswerCorrected()
        ):
            roster.change(state, event)
        case events.KeyReplaced():
            state.key_generations[event.desk] = event.generation
        case events.ContestCreated() | events.BaseEntry():
            raise AssertionError("`begin` and `apply` fold these")
        case _:
            assert_never(event)


def _note_refusal(state: State, record: Record) -> None:
    if isinstance(command := record.command, EntryCommand):
        state.refused[record.seq] = command
        if Vouch.ENTERED_LATE in command.vouch:
            state.flagged[record.seq, ReviewKind.LATE_REFUSAL] = command.team


def _set_clock(state: State, record: Record, event: ClockEvent) -> None:
    was_over = state.clock.is_over
    state.clock = state.clock.after(record.seq, record.time, event)
    if was_over != state.clock.is_over:
        for name, desk in list(state.desks.items()):
            queued_at_end = desk.queue if state.clock.is_over else ()
            state.desks[name] = replace(desk, queued_at_end=queued_at_end, closed=False)
    freeze.follow_clock(state)


def _close_desks(state: State, record: Record, event: events.DesksClosed) -> None:
    for name in event.desks:
        state.desks[name] = replace(state.desks[name], closed=True)
    if event.all_closed:
        state.clock = replace(state.clock, seq=record.seq, since=record.time, phase=Phase.CLOSED)
