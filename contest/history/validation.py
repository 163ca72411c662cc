"""Can a record be folded at all? The fold trusts the referee, but anyone can recompute a file's
hashes. Whether a record also follows the rules is the audit's question."""

import re
from collections.abc import Callable
from typing import Any, get_args

from contest.errors import BadInputError
from contest.events import commands, events, limits
from contest.events.events import EntryEvent, PieceDrawn, ProblemSwapped, ReviewKind, SheetIssued
from contest.events.record import Record
from contest.events.setup import CONTEST_ID, Registration, Role, Setup
from contest.games.sudoku2012.piece import DIGITS, SQUARES, check_piece
from contest.games.sudoku2012.sheet import CELLS
from contest.projections.state import State

MAX_TIME_MS = 2**46
"""About the year 4200: any later, and a date could not be printed."""

CAUSES: dict[type[events.Event], type[commands.Command]] = {
    events.AnswerChecked: commands.CheckAnswer,
    events.ProblemSwapped: commands.SwapProblem,
    events.SheetIssued: commands.IssueSheet,
    events.PieceDrawn: commands.DrawPiece,
    events.WorkingAsked: commands.AskForWorking,
    events.QueueJoined: commands.JoinQueue,
    events.QueueLeft: commands.LeaveQueue,
    events.ClockStarted: commands.StartClock,
    events.ClockPaused: commands.PauseClock,
    events.ClockResumed: commands.ResumeClock,
    events.ClockExtended: commands.ExtendClock,
    events.PlayEnded: commands.EndPlay,
    events.Finalised: commands.Finalise,
    events.Reopened: commands.Reopen,
    events.DesksClosed: commands.CloseDesk,
    events.EntriesUndone: commands.Undo,
    events.EntryAmended: commands.Amend,
    events.RefusalOverruled: commands.Overrule,
    events.ScoreAdjusted: commands.AdjustScore,
    events.TeamDisqualified: commands.Disqualify,
    events.TeamReinstated: commands.Reinstate,
    events.PaperChecked: commands.CheckPaper,
    events.PaperAdopted: commands.AdoptPaper,
    events.ReviewMarked: commands.MarkReviewed,
    events.TeamAdded: commands.AddTeam,
    events.TeamRenamed: commands.RenameTeam,
    events.TeamWithdrawn: commands.WithdrawTeam,
    events.TeamsMoved: commands.MoveTeams,
    events.ProblemsMoved: commands.MoveProblems,
    events.AnswerCorrected: commands.CorrectAnswer,
    events.KeyReplaced: commands.ReplaceKey,
}
"""The command that leads to each event, a refusal aside."""

_ENTRY_CAUSES = {kind: CAUSES[kind] for kind in get_args(EntryEvent)}
_SQUARES = frozenset((*cell, int(digit)) for cell in CELLS for digit in DIGITS)
_GRID = re.compile(rf"[{DIGITS}.]{{{len(CELLS)}}}")
_ENTRY_REVIEWS = frozenset((ReviewKind.LATE_ENTRY, ReviewKind.LATE_AMENDMENT))
_NO_TEAM = "it names a team that does not exist"
_NO_PROBLEM = "it names a problem that does not exist"
_NO_DESK = "it names a desk that does not exist"
_NO_SHEET = "it names a sheet that the team does not have"
_NOT_ITS_COMMAND = "its event cannot come from its command"
_NO_TIME = "its time is out of range"


def fault_of_first(record: Record) -> str | None:
    created = record.event
    assert isinstance(created, events.ContestCreated)
    if not 0 <= record.time < MAX_TIME_MS:
        return _NO_TIME
    if created.format < 1:
        return f"there is no format {created.format}"
    fault = _of_setup(created.setup)
    return fault and f"the set-up is not valid, as {fault}"


def fault_of(state: State, record: Record) -> str | None:
    """Why the record cannot follow `state`, if it cannot."""
    event: Any = record.event
    command = record.command
    kind = type(event)
    if not 0 <= record.time < MAX_TIME_MS:
        return _NO_TIME
    if _ENTRY_CAUSES.get(kind) is type(command):  # Most records are entries.
        return _of_entry(state, event)
    if kind is events.Refused:
        return None if command else _NOT_ITS_COMMAND
    if type(command) is not CAUSES[kind] and (command or kind is not events.PlayEnded):
        return _NOT_ITS_COMMAND
    if isinstance(event, events.ClockEvent):
        return None if 0 <= event.elapsed_ms <= event.duration_ms < MAX_TIME_MS else _NO_TIME
    if hasattr(event, "team") and event.team not in state.teams:
        return _NO_TEAM
    check = _CHECKS.get(kind)
    return check(state, event, command) if check else None


def _of_setup(setup: Setup) -> str | None:
    if not CONTEST_ID.fullmatch(setup.id):
        return "its id is not one that a contest can have"
    if len({team.number for team in setup.teams}) < len(setup.teams):
        return "two teams have one number"
    if sorted(p.number for p in setup.problems) != list(range(1, len(setup.problems) + 1)):
        return "its problems are not numbered from 1 with no gap"
    checkers, swappers, drawers = (
        {None, *setup.desks.ids(role)} for role in (Role.CHECKER, Role.SWAPPER, Role.DRAWER)
    )
    if any(team.swapper not in swappers or team.drawer not in drawers for team in setup.teams):
        return _NO_DESK
    for problem in setup.problems:
        try:
            check_piece(problem.piece)
        except BadInputError:
            return f"problem {problem.number} has no proper piece"
    return None if all(problem.checker in checkers for problem in setup.problems) else _NO_DESK


def _of_entry(state: State, event: Any) -> str | None:
    kind = type(event)
    if event.team not in state.teams:
        return _NO_TEAM
    if event.desk not in state.desks:
        return _NO_DESK
    if event.review and not _ENTRY_REVIEWS.issuperset(event.review):
        return "it is marked for a review that no entry can need"
    if kind is SheetIssued:
        sheets = state.teams[event.team].sheets
        is_free = 1 <= event.sheet <= len(sheets) + 1 and event.sheet not in sheets
        return None if is_free else "it issues a sheet whose number is not the next free one"
    if event.problem not in state.problems:
        return _NO_PROBLEM
    if kind is PieceDrawn:
        if event.sheet not in state.teams[event.team].sheets:
            return _NO_SHEET
        if not (0 < len(event.squares) <= SQUARES and _SQUARES.issuperset(event.squares)):
            return "its squares are not a piece's digits on the sheet"
    elif kind is ProblemSwapped and event.handed is not None:
        return None if event.handed in state.problems else _NO_PROBLEM
    return None


def _of_undo(state: State, event: events.EntriesUndone, _: commands.Undo) -> str | None:
    if not event.seqs or len(set(event.seqs)) < len(event.seqs):
        return "it does not name each entry once"
    if not all(seq in state.entries and seq not in state.superseded for seq in event.seqs):
        return "it takes back something that is no standing entry"
    if any(state.entries[seq].event.team != event.team for seq in event.seqs):
        return "it takes back another team's entry"
    team = state.teams[event.team]
    gone = {getattr(issue.event, "sheet", None) for issue in team.issues if issue.seq in event.seqs}
    staying = (entry.event for entry in team.entries() if entry.seq not in event.seqs)
    if gone and any(type(draw) is PieceDrawn and draw.sheet in gone for draw in staying):
        return "it takes back a sheet and leaves the draws on it"
    return None


def _of_amendment(state: State, event: events.EntryAmended, amend: commands.Amend) -> str | None:
    old = state.entries.get(event.seq)
    if old is None or event.seq in state.superseded or type(old.event) is events.SheetIssued:
        return "it amends something that is no standing check, swap or draw"
    if type(amend.command) is not CAUSES[type(event.entry)]:
        return _NOT_ITS_COMMAND
    return _of_entry(state, event.entry)


def _of_overrule(state: State, event: events.RefusalOverruled, _: commands.Overrule) -> str | None:
    if type(state.refused.get(event.seq)) is not CAUSES[type(event.entry)]:
        return "it overrules something that is no refusal of such an entry"
    return _of_entry(state, event.entry)


def _of_paper(
    state: State, event: events.PaperChecked | events.PaperAdopted, _: object
) -> str | None:
    if event.sheet not in state.teams[event.team].sheets:
        return _NO_SHEET
    return None if _GRID.fullmatch(event.grid) else "its grid is not nine rows of nine cells"


def _of_registration(state: State, team: Registration) -> str | None:
    if team.number in state.teams:
        return "it adds a team that exists"
    desks = ((team.swapper, Role.SWAPPER), (team.drawer, Role.DRAWER))
    return _unless(all(d is None or _is_desk(state, d, role) for d, role in desks), _NO_DESK)


def _of_teams_moved(state: State, event: events.TeamsMoved, _: object) -> str | None:
    if not all(team in state.teams for team in event.teams):
        return _NO_TEAM
    return _unless(_is_desk(state, event.desk, Role.SWAPPER, Role.DRAWER), _NO_DESK)


def _of_problems_moved(state: State, event: events.ProblemsMoved, _: object) -> str | None:
    if not all(problem in state.problems for problem in event.problems):
        return _NO_PROBLEM
    return _unless(_is_desk(state, event.desk, Role.CHECKER), _NO_DESK)


def _of_its_problem(state: State, event: Any, _: object) -> str | None:
    return _unless(event.problem in state.problems, _NO_PROBLEM)


def _of_its_desk(state: State, event: Any, _: object) -> str | None:
    return _unless(state.has_desk(event.desk), _NO_DESK)


def _is_desk(state: State, desk: str, *roles: Role) -> bool:
    return state.has_desk(desk) and desk.partition("-")[0] in roles


def _unless(holds: bool, fault: str) -> str | None:
    return None if holds else fault


_CHECKS: dict[type[events.Event], Callable[[State, Any, Any], str | None]] = {
    events.QueueJoined: _of_its_desk,
    events.QueueLeft: _of_its_desk,
    events.WorkingAsked: _of_its_problem,
    events.AnswerCorrected: _of_its_problem,
    events.EntriesUndone: _of_undo,
    events.EntryAmended: _of_amendment,
    events.RefusalOverruled: _of_overrule,
    events.PaperChecked: _of_paper,
    events.PaperAdopted: _of_paper,
    events.TeamsMoved: _of_teams_moved,
    events.ProblemsMoved: _of_problems_moved,
    events.TeamAdded: lambda state, event, _: _of_registration(state, event.registration),
    events.DesksClosed: lambda state, event, _: _unless(
        all(map(state.has_desk, event.desks)), _NO_DESK
    ),
    events.ScoreAdjusted: lambda _, event, __: _unless(
        abs(event.points) <= limits.MAX_NUMBER, "its points are out of range"
    ),
    events.KeyReplaced: lambda state, event, _: _unless(
        event.desk in state.key_generations and 0 < event.generation <= limits.MAX_NUMBER,
        "it names a key that cannot exist",
    ),
}
