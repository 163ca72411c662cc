"""Applies each record to the projections that it concerns."""

from collections.abc import Iterable

from msgspec.structs import replace

from contest.events import commands, events
from contest.events.commands import EntryCommand
from contest.events.events import ClockEvent, EntryEvent, Phase, ReviewKind, RoomClock, Vouch
from contest.events.messages import CheckedIn, MessageEvent
from contest.events.record import Record
from contest.events.refusals import Code
from contest.events.setup import Setup, settings_of, with_settings
from contest.events.world import FailedRoundsPlayed, RoundPlayed
from contest.projections import freeze, ledger, practice, problems, roster, worlds
from contest.projections.clock import ContestClock
from contest.projections.state import State
from contest.projections.teams import CardCheck

_ONLY_THE_CLOCK = frozenset(
    (
        events.ClockStarted,
        events.ClockPaused,
        events.ClockResumed,
        events.ClockExtended,
        events.PlayEnded,
        events.DesksClosed,
    )
)
"""Events that outdate no document. In a world they may still change a score: see
`printouts/outdated.py`."""


def apply(state: State, record: Record) -> None:
    if state.freezes_at is not None and record.time >= state.freezes_at:
        freeze.freeze(state)
    state.seq, state.hash, state.time = record.seq, record.hash, record.time
    command, event = record.command, record.event
    if command is not None:
        state.seq_of_id[command.id] = record.seq
    if event.changes_results and type(event) not in _ONLY_THE_CLOCK:
        state.results_seq = record.seq
    if isinstance(event, EntryEvent) and isinstance(command, EntryCommand):
        ledger.enter(state, record, command, event)
    else:
        _apply_to_play(state, record)
    if state.worlds and worlds.may_change_seats(state, event):
        is_for_all = isinstance(event, worlds.SEATS_EVERYONE)
        worlds.seat(state, state.teams if is_for_all else ledger.teams_of(state, record))


def _apply_to_play(state: State, record: Record) -> None:
    seq, command = record.seq, record.command
    match event := record.event:
        case events.Refused():
            if isinstance(command, EntryCommand) and event.code != Code.PRACTICE_OVER:
                state.refused[seq] = command
                if Vouch.ENTERED_LATE in command.vouch:
                    state.flagged[seq, ReviewKind.LATE_REFUSAL] = command.team
        case events.QueueJoined() | events.QueueLeft():
            team, desk = state.teams[event.team], state.desks[event.desk]
            change = desk.joined if isinstance(event, events.QueueJoined) else desk.left
            at_ms = state.clock_of(team).elapsed_at(record.time)
            state.desks[event.desk] = change(event.team, at_ms)
            team.dequeued.pop(event.desk, None)
            team.visited |= {event.desk}
        case events.WorkingAsked():
            team, problem = state.teams[event.team], {event.problem}
            asked = team.working_asked
            team.working_asked = asked | problem if event.asked else asked - problem
        case RoundPlayed():
            worlds.play_round(state, event)
        case FailedRoundsPlayed():
            ledger.take_back(state, event.seqs, seq, mended=True)
            worlds.require_digest(state, event.digest)
        case events.Finalised() if state.worlds:
            worlds.require_digest(state, event.digest)
            _set_clocks(state, event.clocks())
        case ClockEvent():
            _set_clocks(state, event.clocks())
        case events.DesksClosed():
            _close_desks(state, event)
        case events.Thawed():
            freeze.thaw(state)
        case events.EntriesUndone():
            ledger.undo(state, seq, event)
        case events.EntryAmended() if isinstance(command, commands.Amend):
            ledger.take_back(state, (event.seq,), seq)
            ledger.enter(state, record, command.command, event.entry)
        case events.RefusalOverruled():
            state.superseded[event.seq] = seq
            ledger.enter(state, record, state.refused[event.seq], event.entry)
        case events.ScoreAdjusted():
            state.teams[event.team].adjustment += event.points
        case events.TeamDisqualified():
            state.teams[event.team].disqualified = True
        case events.BoardEvent():
            team = state.teams[event.team]
            team.board = team.board.after(seq, event)
            state.flagged[seq, ReviewKind.PAPER_DIFFERENCE] = event.team
        case events.CardChecked():
            team = state.teams[event.team]
            team.card = CardCheck(seq, frozenset(event.solved), team.stamped())
            state.flagged[seq, ReviewKind.CARD_DIFFERENCE] = event.team
        case events.CheckDiscarded():
            team = state.teams[event.team]
            team.board = team.board.without_check(event.seq)
            if team.card and team.card.seq == event.seq:
                team.card = None
        case events.ReviewMarked():
            state.flagged.update({(event.seq, kind): None for kind in event.kinds})
        case events.ChecksSeen():
            state.seen |= set(event.seqs)
        case MessageEvent():
            state.messages = state.messages.after(record, event)
        case CheckedIn():
            teams = set(event.teams)
            state.checked_in = (
                state.checked_in | teams if event.present else state.checked_in - teams
            )
        case events.KeyReplaced():
            state.replaced_keys = {**state.replaced_keys, event.desk: event.generation}
            state.set_up(state.setup)
        case events.FilesRecorded() if isinstance(command, commands.RecordFiles):
            state.files = command.setup
        case _:
            state.roster = record.hash
            _apply_to_setup(state, event)


def _apply_to_setup(state: State, event: events.Event) -> None:
    match event:
        case events.TeamAdded() | events.TeamEdited():
            roster.register(state, event.registration)
        case events.TeamRenamed():
            roster.register(state, replace(state.teams[event.team].registration, name=event.name))
        case events.TeamWithdrawn():
            roster.withdraw(state, event.team)
        case events.TeamReinstated():
            team = state.teams[event.team]
            team.disqualified &= event.only == "withdrawal"
            withdrawn = team.withdrawn and event.only == "disqualification"
            state.change_team(team.registration, withdrawn=withdrawn)
        case events.TeamsMoved():
            roster.move_teams(state, event)
        case events.RoomsArranged():
            roster.arrange(state, event)
        case events.ProblemsMoved():
            problems.move(state, event)
        case events.AnswerCorrected():
            problems.correct(state, replace(state.problems[event.problem], answer=event.answer))
        case events.ProblemCorrected():
            problems.correct(state, event.corrected)
        case events.ProblemVoided():
            problems.void(state, event)
        case events.ProblemUnvoided():
            problems.unvoid(state, event.problem)
        case events.ProblemListChanged():
            _change_setup(state, problems.with_problem_list(state.setup, event))
            problems.set_voidings(state, state.voidings)
            state.first_pieces = {n: p for n, p in state.first_pieces.items() if n <= event.keep}
        case events.SettingsChanged():
            _change_setup(state, with_settings(state.setup, event.settings))
        case events.PracticeStarted():
            practice.start(state)
        case events.PracticeEnded():
            practice.end(state)
        case _:
            raise AssertionError(f"nothing folds {commands.type_of(event)}")


def _change_setup(state: State, setup: Setup) -> None:
    """The rules and the scoring change only before play, so the teams can start anew."""
    old = state.setup
    state.set_up(setup)
    for team in state.teams.values():
        fresh = state.new_team(team.registration)
        if not (state.clock.has_started or state.practice):
            team.first_hand = fresh.first_hand
        if (old.rules, old.scoring) != (setup.rules, setup.scoring):
            team.board = fresh.board
    if (duration_ms := setup.rules.duration_ms) != old.rules.duration_ms:
        _set_clocks(state, [RoomClock(r, Phase.READY, 0, duration_ms) for r in state.layout.rooms])
    if settings_of(old).get("world") != settings_of(setup).get("world"):
        worlds.begin(state)
    if old.hall != setup.hall:
        freeze.follow_clock(state, None)


def _set_clocks(state: State, changed: Iterable[RoomClock]) -> None:
    before, clocks = state.clock, dict(state.clock.rooms)
    for now in changed:
        was = clocks[now.room]
        clock = clocks[now.room] = was.after(state.seq, state.time, now)
        if was.is_over != clock.is_over:
            for name in state.layout.stations(now.room):
                desk = state.desks[name]
                queued_at_end = desk.queue if clock.is_over else ()
                state.desks[name] = replace(desk, queued_at_end=queued_at_end, closed=False)
    state.clock = ContestClock.of(state.seq, state.time, clocks)
    freeze.follow_clock(state, before)


def _close_desks(state: State, event: events.DesksClosed) -> None:
    for name in event.desks:
        state.desks[name] = replace(state.desks[name], closed=True)
    if event.all_closed:
        clocks = ((room, state.clock.rooms[room]) for room in event.rooms or ("",))
        _set_clocks(
            state, [RoomClock(r, Phase.CLOSED, c.elapsed_ms, c.duration_ms) for r, c in clocks]
        )
