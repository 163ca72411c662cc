"""Which entries stand? Entering one, and taking one back, reach every projection from here."""

from contest.events import commands, events
from contest.events.commands import EntryCommand
from contest.events.events import (
    AnswerChecked,
    EntryEvent,
    MoveMade,
    PieceSpent,
    ProblemSwapped,
    ReviewKind,
)
from contest.events.record import Record
from contest.events.world import FailedRoundsPlayed, MakeMove, Moved
from contest.projections import worlds
from contest.projections.review import flag_if_unconfirmed
from contest.projections.state import State
from contest.projections.teams import CHECK_MARKS, CONFIRMED, MOVE_MARKS, SWAP_MARKS, Entry, Team


def enter(state: State, record: Record, command: EntryCommand, event: EntryEvent) -> None:
    seq, by, latest, sent = record.seq, record.by, state.latest_entry, record.command
    device = sent.device if sent else None
    team = state.teams[event.team]
    made_ms = event.made_ms if event.late else state.clock_of(team).elapsed_at(record.time)
    if made_ms is None and type(record.event) is events.EntryAmended:
        old = state.entries[record.event.seq]
        made_ms = old.made_ms if old.event.team == event.team else None
    entry = Entry(seq, record.time, by, command, event, latest.get(by), device, made_ms)
    state.entries[seq], latest[by] = entry, seq
    if event.desk not in team.visited:
        team.visited |= {event.desk}
    if event.review:
        state.flagged.update({(seq, kind): event.team for kind in event.review})
    if event.last:
        team.last_visits += (entry,)
    if type(event) is AnswerChecked:
        team.add(entry, event.problem, CHECK_MARKS[event.correct])
        if state.desks[event.desk].waits:
            _serve(state, team, entry)
    elif type(event) is ProblemSwapped:
        if event.handed:
            team.handed[event.handed] = seq
        if not team.add(entry, event.problem, SWAP_MARKS[event.solved]) & CONFIRMED:
            flag_if_unconfirmed(state, team, event.problem)
    elif isinstance(event, PieceSpent):
        team.board = team.board.after(seq, event)
        _serve(state, team, entry)
        if not team.add(entry, event.problem, MOVE_MARKS) & CONFIRMED:
            flag_if_unconfirmed(state, team, event.problem)
    elif type(event) is Moved:
        assert isinstance(command, MakeMove)
        worlds.play_move(state, command, event)
        _serve(state, team, entry)
        team.other_entries += (entry,)
        team.moves_spent += event.cost
    else:
        team.board = team.board.after(seq, event)
        team.other_entries += (entry,)


def _serve(state: State, team: Team, entry: Entry) -> None:
    event = entry.event
    before = state.desks[event.desk]
    at_ms = event.made_ms if event.late else entry.made_ms
    after = state.desks[event.desk] = before.served(entry.seq, event, at_ms)
    if after.queue is not before.queue:
        team.dequeued[event.desk] = entry.seq


def take_back(state: State, seqs: tuple[int, ...], by_seq: int, *, mended: bool = False) -> None:
    """With `mended`, the rounds that failed are played in the same pass."""
    if state.worlds:
        worlds.take_back(state, seqs, mended=mended)
    entries = [state.entries[seq] for seq in seqs]
    # Moves go first, since they may rest on the game's other entries.
    for entry in sorted(entries, key=lambda entry: not isinstance(entry.event, MoveMade)):
        event = entry.event
        team = state.teams[event.team]
        state.superseded[entry.seq] = by_seq
        if event.last:
            team.last_visits = _without(team.last_visits, entry)
        if isinstance(event, AnswerChecked | ProblemSwapped | PieceSpent):
            team.remove(entry, event.problem)
            flag_if_unconfirmed(state, team, event.problem)
        else:
            team.other_entries = _without(team.other_entries, entry)
        if isinstance(event, ProblemSwapped):
            if event.handed:
                del team.handed[event.handed]
        elif isinstance(event, Moved):
            team.moves_spent -= event.cost
        elif not isinstance(event, AnswerChecked):
            team.board = team.board.without(entry.seq, event)
        if isinstance(event, MoveMade):
            state.desks[event.desk] = state.desks[event.desk].without_move(event)


def undo(state: State, seq: int, event: events.EntriesUndone) -> None:
    take_back(state, event.seqs, seq)
    if desk := event.requeued_at:
        is_over = state.clock_of(state.teams[event.team]).is_over
        state.desks[desk] = state.desks[desk].put_first(event.team, after_the_end=is_over)
    if event.late:
        state.flagged[seq, ReviewKind.LATE_UNDO] = event.team


def teams_of(state: State, record: Record) -> tuple[int, ...]:
    """The teams that a record names, itself or through the record that it corrects."""
    event, command = record.event, record.command
    if isinstance(event, events.EntriesUndone | FailedRoundsPlayed):
        undone = (state.entries[seq].event.team for seq in event.seqs if seq in state.entries)
        return tuple(dict.fromkeys(undone))
    if hasattr(event, "team"):
        return (event.team,)
    found: list[int | None] = [getattr(command, "team", None)]
    if isinstance(command, commands.MoveTeams):
        found += command.teams
    if isinstance(event, events.EntryAmended | events.RefusalOverruled):
        found += [event.entry.team, team_at(state, event.seq)]
    if isinstance(command, commands.Amend):
        found.append(command.command.team)
    if command and hasattr(command, "seq"):
        found.append(team_at(state, command.seq))
    return tuple(team for team in dict.fromkeys(found) if team is not None)


def team_at(state: State, seq: int) -> int | None:
    """Whose entry, refusal or review item this record is."""
    if seq in state.entries:
        return state.entries[seq].event.team
    if seq in state.refused:
        return state.refused[seq].team
    return next(filter(None, (state.flagged.get((seq, kind)) for kind in ReviewKind)), None)


def _without(entries: tuple[Entry, ...], entry: Entry) -> tuple[Entry, ...]:
    return tuple(other for other in entries if other is not entry)
