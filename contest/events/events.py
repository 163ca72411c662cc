"""What happened. Events carry the facts, so that a fold never runs a rule again."""

from enum import StrEnum
from typing import final

from msgspec import Struct

from contest.events.commands import Vouch
from contest.events.refusals import Code
from contest.events.setup import Registration, Setup
from contest.games.sudoku2012.sheet import Cell, Grid, Square

FORMAT = 1


class Phase(StrEnum):
    READY = "ready"
    RUNNING = "running"
    PAUSED = "paused"
    LAST_CALL = "last_call"
    CLOSED = "closed"
    FINAL = "final"


class ReviewKind(StrEnum):
    UNCONFIRMED = "unconfirmed"
    LATE_ENTRY = "late_entry"
    LATE_REFUSAL = "late_refusal"
    LATE_AMENDMENT = "late_amendment"
    PAPER_DIFFERENCE = "paper_difference"


class BaseEvent(
    Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, omit_defaults=True, gc=False
):
    pass


class ContestCreated(BaseEvent, tag="contest_created", frozen=True, kw_only=True):
    format: int
    setup: Setup


class Refused(BaseEvent, tag="refused", frozen=True, kw_only=True):
    code: Code
    lifted_by: tuple[Vouch, ...] = ()
    desk: str | None = None
    cells: tuple[Cell, ...] = ()
    dependents: tuple[int, ...] = ()


class BaseEntry(BaseEvent, frozen=True, kw_only=True):
    team: int
    desk: str  # Where it happened, whoever sent it. A bare role where the team has no such desk.
    late: bool = False  # It takes nobody off a queue, and neither starts nor prolongs a turn.
    last: bool = False  # It is the team's last visit, or part of it.
    review: tuple[ReviewKind, ...] = ()


@final
class AnswerChecked(BaseEntry, tag="answer_checked", frozen=True, kw_only=True):
    problem: int
    correct: bool
    answer: str | None = None


@final
class ProblemSwapped(BaseEntry, tag="problem_swapped", frozen=True, kw_only=True):
    problem: int
    solved: bool
    handed: int | None


@final
class SheetIssued(BaseEntry, tag="sheet_issued", frozen=True, kw_only=True):
    sheet: int


@final
class PieceDrawn(BaseEntry, tag="piece_drawn", frozen=True, kw_only=True):
    problem: int
    sheet: int
    squares: tuple[Square, ...]
    turn: int | None = None  # The seq of the draw that started its turn.


EntryEvent = AnswerChecked | ProblemSwapped | SheetIssued | PieceDrawn
"""Most records hold one, so busy code tests `type(...)`: a struct's `isinstance` is slow."""


class WorkingAsked(BaseEvent, tag="working_asked", frozen=True, kw_only=True):
    team: int
    problem: int


class QueueJoined(BaseEvent, tag="queue_joined", frozen=True, kw_only=True):
    team: int
    desk: str


class QueueLeft(BaseEvent, tag="queue_left", frozen=True, kw_only=True):
    team: int
    desk: str


class ClockEvent(BaseEvent, frozen=True, kw_only=True):
    """The clock as it stands after the event."""

    phase: Phase
    elapsed_ms: int
    duration_ms: int


class ClockStarted(ClockEvent, tag="clock_started", frozen=True, kw_only=True):
    pass


class ClockPaused(ClockEvent, tag="clock_paused", frozen=True, kw_only=True):
    pass


class ClockResumed(ClockEvent, tag="clock_resumed", frozen=True, kw_only=True):
    pass


class ClockExtended(ClockEvent, tag="clock_extended", frozen=True, kw_only=True):
    pass


class PlayEnded(ClockEvent, tag="play_ended", frozen=True, kw_only=True):
    pass


class Finalised(ClockEvent, tag="finalised", frozen=True, kw_only=True):
    pass


class Reopened(ClockEvent, tag="reopened", frozen=True, kw_only=True):
    pass


class DesksClosed(BaseEvent, tag="desks_closed", frozen=True, kw_only=True):
    desks: tuple[str, ...]
    all_closed: bool


class EntriesUndone(BaseEvent, tag="entries_undone", frozen=True, kw_only=True):
    team: int
    seqs: tuple[int, ...]


class EntryAmended(BaseEvent, tag="entry_amended", frozen=True, kw_only=True):
    seq: int
    entry: EntryEvent


class RefusalOverruled(BaseEvent, tag="refusal_overruled", frozen=True, kw_only=True):
    seq: int
    entry: EntryEvent


class ScoreAdjusted(BaseEvent, tag="score_adjusted", frozen=True, kw_only=True):
    team: int
    points: int


class TeamDisqualified(BaseEvent, tag="team_disqualified", frozen=True, kw_only=True):
    team: int


class TeamReinstated(BaseEvent, tag="team_reinstated", frozen=True, kw_only=True):
    team: int


class PaperChecked(BaseEvent, tag="paper_checked", frozen=True, kw_only=True):
    team: int
    sheet: int
    grid: Grid
    differences: tuple[Cell, ...]


class PaperAdopted(BaseEvent, tag="paper_adopted", frozen=True, kw_only=True):
    team: int
    sheet: int
    grid: Grid


class ReviewMarked(BaseEvent, tag="review_marked", frozen=True, kw_only=True):
    seq: int
    kinds: tuple[ReviewKind, ...]


class TeamAdded(BaseEvent, tag="team_added", frozen=True, kw_only=True):
    registration: Registration


class TeamRenamed(BaseEvent, tag="team_renamed", frozen=True, kw_only=True):
    team: int
    name: str


class TeamWithdrawn(BaseEvent, tag="team_withdrawn", frozen=True, kw_only=True):
    team: int


class TeamsMoved(BaseEvent, tag="teams_moved", frozen=True, kw_only=True):
    teams: tuple[int, ...]
    desk: str


class ProblemsMoved(BaseEvent, tag="problems_moved", frozen=True, kw_only=True):
    problems: tuple[int, ...]
    desk: str


class AnswerCorrected(BaseEvent, tag="answer_corrected", frozen=True, kw_only=True):
    problem: int
    answer: str


class KeyReplaced(BaseEvent, tag="key_replaced", frozen=True, kw_only=True):
    desk: str
    generation: int


Event = (
    ContestCreated
    | Refused
    | EntryEvent
    | WorkingAsked
    | QueueJoined
    | QueueLeft
    | ClockStarted
    | ClockPaused
    | ClockResumed
    | ClockExtended
    | PlayEnded
    | Finalised
    | Reopened
    | DesksClosed
    | EntriesUndone
    | EntryAmended
    | RefusalOverruled
    | ScoreAdjusted
    | TeamDisqualified
    | TeamReinstated
    | PaperChecked
    | PaperAdopted
    | ReviewMarked
    | TeamAdded
    | TeamRenamed
    | TeamWithdrawn
    | TeamsMoved
    | ProblemsMoved
    | AnswerCorrected
    | KeyReplaced
)
