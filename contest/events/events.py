"""What happened. Events carry the facts, so that a fold never runs a rule again."""

from enum import StrEnum
from typing import TYPE_CHECKING, ClassVar, Generic, Literal, TypeVar, final

from msgspec import Struct

from contest.events.limits import Id, Label, Number
from contest.events.setup import (
    Checkers,
    Desks,
    Problem,
    Problems,
    Registration,
    Rooms,
    SettingValues,
    Setup,
)

FORMAT = 3


class Phase(StrEnum):
    READY = "ready"
    RUNNING = "running"
    PAUSED = "paused"
    LAST_CALL = "last_call"
    CLOSED = "closed"
    FINAL = "final"


class Vouch(StrEnum):
    ITS_TURN = "its_turn"
    QUEUED_IN_TIME = "queued_in_time"
    ON_PAPER = "on_paper"
    ENTERED_LATE = "entered_late"
    OVERRULED = "overruled"  # Counts only from the chief: the entry is judged as by an overrule.


class ReviewKind(StrEnum):
    UNCONFIRMED = "unconfirmed"
    LATE_ENTRY = "late_entry"
    LATE_REFUSAL = "late_refusal"
    LATE_AMENDMENT = "late_amendment"
    PAPER_DIFFERENCE = "paper_difference"
    LATE_UNDO = "late_undo"
    PIECE_CHANGED = "piece_changed"
    CARD_DIFFERENCE = "card_difference"
    UNCHECKED_SHEET = "unchecked_sheet"
    UNCHECKED_CARD = "unchecked_card"
    OUT_OF_TURN = "out_of_turn"
    OVERSPENT = "overspent"


class Caution(Struct, frozen=True, forbid_unknown_fields=True):
    """A warning that comes with an accepted command. The catalogue words it as `warning.KIND`."""

    kind: str
    teams: tuple[int, ...] = ()
    text: str = ""


class Event(
    Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, omit_defaults=True, gc=False
):
    changes_results: ClassVar[bool] = True
    warnings: tuple[Caution, ...] = ()

    def outcome_fields(self) -> dict[str, object]:
        """What the sender is told, besides that the command was accepted."""
        return {}


class EntryEvent(Event, frozen=True, kw_only=True):
    team: int
    desk: str  # Where it happened, whoever sent it. See `Layout.stand_in` where there is no desk.
    late: bool = False  # Without `made_ms`, it leaves the queue alone and prolongs no turn.
    made_ms: int | None = None  # When a late visit counts as made, on its room's clock.
    last: bool = False  # It is the team's last visit, or part of it.
    review: tuple[ReviewKind, ...] = ()


class MoveMade(EntryEvent, frozen=True, kw_only=True):
    """A game's move, in a turn at the drawer. Each game's own event declares `turn`, the seq of
    the move that started the turn, as its last stored field."""

    overtaken: bool = False  # A late move, entered after another team's turn began.

    if TYPE_CHECKING:

        @property
        def turn(self) -> int | None: ...


class PieceSpent(MoveMade, frozen=True, kw_only=True):
    """A move that spends what one solved problem earned."""

    problem: int


class BoardEvent(Event, frozen=True, kw_only=True):
    """A game's event that concerns one team's board and is no entry, such as a paper check."""

    team: int


E = TypeVar("E", bound=EntryEvent)
S = TypeVar("S", bound=Setup)


class ContestCreated(Event, Generic[S], tag="contest_created", frozen=True, kw_only=True):
    format: int
    setup: S
    package: str = ""  # The one that the game came from, with its version.
    seed: str = ""  # The seed of a world's random numbers.


@final
class Refused(Event, tag="refused", frozen=True, kw_only=True):
    changes_results: ClassVar[bool] = False
    code: str  # A `Code`, or one of the game's.
    lifted_by: tuple[Vouch, ...] = ()
    desk: str | None = None
    cells: tuple[tuple[int, int], ...] = ()
    dependents: tuple[int, ...] = ()
    late_ms: int | None = None  # How long after the end of play it came.


@final
class AnswerChecked(EntryEvent, tag="answer_checked", frozen=True, kw_only=True):
    problem: int
    correct: bool
    answer: str | None = None


@final
class ProblemSwapped(EntryEvent, tag="problem_swapped", frozen=True, kw_only=True):
    problem: int
    solved: bool
    handed: int | None

    def outcome_fields(self) -> dict[str, object]:
        return {"problem": self.handed}


class WorkingAsked(Event, tag="working_asked", frozen=True, kw_only=True):
    changes_results: ClassVar[bool] = False
    team: int
    problem: int
    asked: bool = True


class QueueJoined(Event, tag="queue_joined", frozen=True, kw_only=True):
    changes_results: ClassVar[bool] = False
    team: int
    desk: str


class QueueLeft(Event, tag="queue_left", frozen=True, kw_only=True):
    changes_results: ClassVar[bool] = False
    team: int
    desk: str


class RoomClock(Struct, frozen=True, forbid_unknown_fields=True):
    room: str
    phase: Phase
    elapsed_ms: int
    duration_ms: int


class ClockEvent(Event, frozen=True, kw_only=True):
    """The clock as it stands after the event. With rooms, `rooms` has each one that it reached,
    and the other fields repeat the first."""

    phase: Phase
    elapsed_ms: int
    duration_ms: int
    rooms: tuple[RoomClock, ...] = ()

    def clocks(self) -> tuple[RoomClock, ...]:
        return self.rooms or (RoomClock("", self.phase, self.elapsed_ms, self.duration_ms),)

    def outcome_fields(self) -> dict[str, object]:
        return {"rooms": tuple(clock.room for clock in self.rooms)}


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
    digest: str = ""  # A digest of the scores in a world.


class Reopened(ClockEvent, tag="reopened", frozen=True, kw_only=True):
    pass


class DesksClosed(Event, tag="desks_closed", frozen=True, kw_only=True):
    """`all_closed` says that this closes the contest, or with rooms the `rooms` listed."""

    desks: tuple[str, ...]
    all_closed: bool
    rooms: tuple[str, ...] = ()

    def outcome_fields(self) -> dict[str, object]:
        return {"rooms": self.rooms}


class Thawed(Event, tag="thawed", frozen=True, kw_only=True):
    changes_results: ClassVar[bool] = False


class PracticeStarted(Event, tag="practice_started", frozen=True, kw_only=True):
    pass


class PracticeEnded(Event, tag="practice_ended", frozen=True, kw_only=True):
    pass


class EntriesUndone(Event, tag="entries_undone", frozen=True, kw_only=True):
    team: int
    seqs: tuple[int, ...]
    requeued_at: str | None = None  # The desk at whose queue the team is first again.
    late: bool = False  # A desk sent it past its time limit.


class EntryAmended(Event, Generic[E], tag="entry_amended", frozen=True, kw_only=True):
    seq: int
    entry: E

    def outcome_fields(self) -> dict[str, object]:
        return self.entry.outcome_fields()


class RefusalOverruled(Event, Generic[E], tag="refusal_overruled", frozen=True, kw_only=True):
    seq: int
    entry: E

    def outcome_fields(self) -> dict[str, object]:
        return self.entry.outcome_fields()


class ScoreAdjusted(Event, tag="score_adjusted", frozen=True, kw_only=True):
    team: int
    points: Number


class TeamDisqualified(Event, tag="team_disqualified", frozen=True, kw_only=True):
    team: int


class TeamReinstated(Event, tag="team_reinstated", frozen=True, kw_only=True):
    team: int
    only: Literal["withdrawal", "disqualification"] | None = None


class CardChecked(Event, tag="card_checked", frozen=True, kw_only=True):
    changes_results: ClassVar[bool] = False
    team: int
    solved: tuple[int, ...]


class CheckDiscarded(Event, tag="check_discarded", frozen=True, kw_only=True):
    changes_results: ClassVar[bool] = False
    team: int
    seq: int


class ReviewMarked(Event, tag="review_marked", frozen=True, kw_only=True):
    changes_results: ClassVar[bool] = False
    seq: int
    kinds: tuple[ReviewKind, ...]


class ChecksSeen(Event, tag="checks_seen", frozen=True, kw_only=True):
    changes_results: ClassVar[bool] = False
    problem: int
    seqs: tuple[int, ...]


class TeamAdded(Event, tag="team_added", frozen=True, kw_only=True):
    registration: Registration


class TeamEdited(Event, tag="team_edited", frozen=True, kw_only=True):
    registration: Registration


class TeamRenamed(Event, tag="team_renamed", frozen=True, kw_only=True):
    team: int
    name: str


class TeamWithdrawn(Event, tag="team_withdrawn", frozen=True, kw_only=True):
    team: int


class TeamsMoved(Event, tag="teams_moved", frozen=True, kw_only=True):
    changes_results: ClassVar[bool] = False
    teams: tuple[int, ...]
    desk: str


class ProblemsMoved(Event, tag="problems_moved", frozen=True, kw_only=True):
    changes_results: ClassVar[bool] = False
    problems: tuple[int, ...]
    desk: str


class AnswerCorrected(Event, tag="answer_corrected", frozen=True, kw_only=True):
    problem: int
    answer: str


class ProblemCorrected(Event, tag="problem_corrected", frozen=True, kw_only=True):
    corrected: Problem


class ProblemVoided(Event, tag="problem_voided", frozen=True, kw_only=True):
    problem: int
    award: bool = False


class ProblemUnvoided(Event, tag="problem_unvoided", frozen=True, kw_only=True):
    problem: int


class KeyReplaced(Event, tag="key_replaced", frozen=True, kw_only=True):
    changes_results: ClassVar[bool] = False
    desk: str
    generation: int


class SettingsChanged(Event, tag="settings_changed", frozen=True, kw_only=True):
    settings: SettingValues


class Seating(Struct, frozen=True, forbid_unknown_fields=True):
    """A team's room and desks."""

    team: Number
    room: Label = ""
    swapper: Id | None = None
    drawer: Id | None = None


class RoomsArranged(Event, tag="rooms_arranged", frozen=True, kw_only=True):
    desks: Desks
    rooms: Rooms
    teams: tuple[Seating, ...]
    checkers: Checkers


class ProblemListChanged(Event, tag="problem_list_changed", frozen=True, kw_only=True):
    keep: int
    added: Problems


class FilesRecorded(Event, tag="files_recorded", frozen=True, kw_only=True):
    """What the files say is in its command. It is too large to store twice."""

    changes_results: ClassVar[bool] = False
