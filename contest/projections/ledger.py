"""Which entries stand? Entering one, and taking one back, reach every projection from here."""

from contest.events.commands import EntryCommand
from contest.events.events import AnswerChecked, EntryEvent, PieceDrawn, SheetIssued
from contest.events.record import Record
from contest.projections import boards
from contest.projections.review import flag_if_unconfirmed
from contest.projections.state import State
from contest.projections.teams import Entry


def enter(state: State, record: Record, command: EntryCommand, event: EntryEvent) -> None:
    seq, by = record.seq, record.by
    entry = Entry(seq, record.time, by, command, event, state.latest_entry.get(by))
    state.entries[seq] = entry
    state.latest_entry[by] = seq
    team = state.teams[event.team]
    team.add(entry)
    for kind in event.review:
        state.flagged[seq, kind] = event.team
    if type(event) is AnswerChecked:
        if state.desks[event.desk].queue:
            _serve(state, entry)
        return
    if type(event) is SheetIssued:
        boards.issue(team, event)
        return
    if type(event) is PieceDrawn:
        boards.draw(team, event)
        _serve(state, entry)
    if team.is_solved_unchecked(event.problem):
        flag_if_unconfirmed(state, team, event.problem)


def _serve(state: State, entry: Entry) -> None:
    desk, elapsed_ms = entry.event.desk, state.clock.elapsed_at(entry.time)
    state.desks[desk] = state.desks[desk].served(entry.seq, entry.event, elapsed_ms)


def take_back(state: State, seqs: tuple[int, ...], by_seq: int) -> None:
    entries = [state.entries[seq] for seq in seqs]
    # A sheet goes only after the draws on it.
    for entry in sorted(entries, key=lambda entry: isinstance(entry.event, SheetIssued)):
        event = entry.event
        team = state.teams[event.team]
        state.superseded[entry.seq] = by_seq
        team.remove(entry)
        boards.take_back(team, event)
        if isinstance(event, PieceDrawn):
            state.desks[event.desk] = state.desks[event.desk].without_draw(event)
        if not isinstance(event, SheetIssued):
            flag_if_unconfirmed(state, team, event.problem)
