"""Which entries stand? Entering one, and taking one back, reach every projection from here."""

from collections.abc import Callable
from typing import Any

from contest.events.commands import EntryCommand
from contest.events.events import (
    AnswerChecked,
    EntryEvent,
    PieceDrawn,
    ProblemSwapped,
    SheetIssued,
)
from contest.events.record import Record
from contest.projections import boards
from contest.projections.review import flag_if_unconfirmed
from contest.projections.state import State
from contest.projections.teams import CHECK_MARKS, CONFIRMED, DRAW_MARKS, SWAP_MARKS, Entry


def enter(state: State, record: Record, command: EntryCommand, event: EntryEvent) -> None:
    seq, by, latest = record.seq, record.by, state.latest_entry
    entry = state.entries[seq] = Entry(seq, record.time, by, command, event, latest.get(by))
    latest[by] = seq
    if event.review:
        state.flagged.update({(seq, kind): event.team for kind in event.review})
    ENTRIES[type(event)](state, entry, event)


def _enter_check(state: State, entry: Entry, event: AnswerChecked) -> None:
    state.teams[event.team].add(entry, event.problem, CHECK_MARKS[event.correct])
    if state.desks[event.desk].queue:
        _serve(state, entry, event)


def _enter_swap(state: State, entry: Entry, event: ProblemSwapped) -> None:
    team = state.teams[event.team]
    if event.handed:
        team.handed[event.handed] = entry.seq
    if not team.add(entry, event.problem, SWAP_MARKS[event.solved]) & CONFIRMED:
        flag_if_unconfirmed(state, team, event.problem)


def _enter_issue(state: State, entry: Entry, event: SheetIssued) -> None:
    team = state.teams[event.team]
    team.issues += (entry,)
    boards.issue(team, event)


def _enter_draw(state: State, entry: Entry, event: PieceDrawn) -> None:
    team = state.teams[event.team]
    boards.draw(team, event)
    _serve(state, entry, event)
    if not team.add(entry, event.problem, DRAW_MARKS) & CONFIRMED:
        flag_if_unconfirmed(state, team, event.problem)


ENTRIES: dict[type, Callable[[State, Entry, Any], None]] = {
    AnswerChecked: _enter_check,
    ProblemSwapped: _enter_swap,
    SheetIssued: _enter_issue,
    PieceDrawn: _enter_draw,
}


def _serve(state: State, entry: Entry, event: EntryEvent) -> None:
    desks, desk = state.desks, event.desk
    desks[desk] = desks[desk].served(entry.seq, event, state.clock.elapsed_at(entry.time))


def take_back(state: State, seqs: tuple[int, ...], by_seq: int) -> None:
    entries = [state.entries[seq] for seq in seqs]
    # A sheet goes only after the draws on it.
    for entry in sorted(entries, key=lambda entry: isinstance(entry.event, SheetIssued)):
        event = entry.event
        team = state.teams[event.team]
        state.superseded[entry.seq] = by_seq
        boards.take_back(team, event)
        if isinstance(event, SheetIssued):
            team.issues = tuple(other for other in team.issues if other is not entry)
            continue
        team.remove(entry, event.problem)
        if isinstance(event, ProblemSwapped) and event.handed:
            del team.handed[event.handed]
        if isinstance(event, PieceDrawn):
            state.desks[event.desk] = state.desks[event.desk].without_draw(event)
        flag_if_unconfirmed(state, team, event.problem)
