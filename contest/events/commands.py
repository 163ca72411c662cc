"""What a station or the chief may ask for. A game adds its own commands."""

from typing import TYPE_CHECKING, Annotated, Generic, Literal, TypeVar, final

from msgspec import Meta, Struct

from contest.events import limits
from contest.events.events import ReviewKind, Seating, Vouch
from contest.events.limits import (
    Id,
    Label,
    Name,
    Number,
    Points,
    ProblemText,
    Reason,
    TeamNumber,
    Text,
)
from contest.events.setup import Checkers, Desks, Problems, Rooms, SettingValues, Setup

Vouches = Annotated[tuple[Vouch, ...], Meta(max_length=2 * len(Vouch))]
Numbers = Annotated[tuple[Number, ...], Meta(min_length=1, max_length=limits.MAX_TEAMS)]
ProblemNumbers = Annotated[tuple[Number, ...], Meta(max_length=limits.MAX_PROBLEMS)]
Seconds = Annotated[int, Meta(ge=-limits.MAX_DURATION_S, le=limits.MAX_DURATION_S)]


class Command(
    Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, omit_defaults=True, gc=False
):
    id: Id = ""  # Empty only inside an amendment.
    device: Id | None = None
    practice: bool = False


class EntryCommand(Command, frozen=True, kw_only=True):
    """A command that makes an entry. Each declares `vouch` itself, as its last stored field."""

    team: Number

    @property
    def part(self) -> int | None:
        """The part of the team's board that it is about, if boards have parts."""
        return None

    if TYPE_CHECKING:

        @property
        def vouch(self) -> Vouches: ...


C = TypeVar("C", bound=EntryCommand)
S = TypeVar("S", bound=Setup)


@final
class CheckAnswer(EntryCommand, tag="check_answer", frozen=True, kw_only=True):
    problem: Number
    correct: bool
    answer: Text | None = None
    vouch: Vouches = ()


@final
class SwapProblem(EntryCommand, tag="swap_problem", frozen=True, kw_only=True):
    problem: Number
    solved: bool
    handed: Number | None = None
    vouch: Vouches = ()


class AskForWorking(Command, tag="ask_for_working", frozen=True, kw_only=True):
    team: Number
    problem: Number
    asked: bool = True


class JoinQueue(Command, tag="join_queue", frozen=True, kw_only=True):
    team: Number
    desk: Id


class LeaveQueue(Command, tag="leave_queue", frozen=True, kw_only=True):
    team: Number
    desk: Id


class ClockCommand(Command, frozen=True, kw_only=True):
    """With no `room`, it goes to a lead's own room, or to every room whose phase allows it."""

    room: Label | None = None


class CloseDesk(ClockCommand, tag="close_desk", frozen=True, kw_only=True):
    desk: Id | None = None


class StartClock(ClockCommand, tag="start_clock", frozen=True, kw_only=True):
    pass


class PauseClock(ClockCommand, tag="pause_clock", frozen=True, kw_only=True):
    pass


class ResumeClock(ClockCommand, tag="resume_clock", frozen=True, kw_only=True):
    pass


class EndPlay(ClockCommand, tag="end_play", frozen=True, kw_only=True):
    pass


class ExtendClock(ClockCommand, tag="extend_clock", frozen=True, kw_only=True):
    seconds: Seconds

    def __post_init__(self) -> None:
        if self.seconds == 0:
            raise ValueError("`seconds` must not be 0")


class SetClock(ClockCommand, tag="set_clock", frozen=True, kw_only=True):
    seconds_left: Annotated[int, Meta(ge=0, le=limits.MAX_DURATION_S)]


class Finalise(Command, tag="finalise", frozen=True, kw_only=True):
    reason: Text | None = None


class Reopen(Command, tag="reopen", frozen=True, kw_only=True):
    reason: Text | None = None


class Thaw(Command, tag="thaw", frozen=True, kw_only=True):
    reason: Text | None = None


class StartPractice(Command, tag="start_practice", frozen=True, kw_only=True):
    pass


class EndPractice(Command, tag="end_practice", frozen=True, kw_only=True):
    pass


class Undo(Command, tag="undo", frozen=True, kw_only=True):
    seq: Number
    reason: Reason
    with_dependents: bool = False
    vouch: Vouches = ()


class Amend(Command, Generic[C], tag="amend", frozen=True, kw_only=True):
    seq: Number
    command: C
    reason: Reason


class Overrule(Command, tag="overrule", frozen=True, kw_only=True):
    seq: Number
    reason: Reason


class AdjustScore(Command, tag="adjust_score", frozen=True, kw_only=True):
    team: Number
    points: Number
    reason: Reason


class Disqualify(Command, tag="disqualify", frozen=True, kw_only=True):
    team: Number
    reason: Reason


class Reinstate(Command, tag="reinstate", frozen=True, kw_only=True):
    team: Number
    reason: Reason
    only: Literal["withdrawal", "disqualification"] | None = None


class CheckCard(Command, tag="check_card", frozen=True, kw_only=True):
    team: Number
    solved: ProblemNumbers


class MarkReviewed(Command, tag="mark_reviewed", frozen=True, kw_only=True):
    seq: Number
    reason: Reason
    kind: ReviewKind | None = None


class MarkSeen(Command, tag="mark_seen", frozen=True, kw_only=True):
    problem: Number
    seqs: Numbers
    reason: Text | None = None


class AddTeam(Command, tag="add_team", frozen=True, kw_only=True):
    team: TeamNumber
    name: Name
    school: Label = ""
    category: Label = ""
    swapper: Id | None = None
    drawer: Id | None = None
    reason: Text | None = None
    room: Label = ""
    guest: bool = False


class EditTeam(Command, tag="edit_team", frozen=True, kw_only=True):
    team: Number
    name: Name | None = None
    school: Label | None = None
    category: Label | None = None
    room: Label | None = None
    guest: bool | None = None
    swapper: Id | None = None
    drawer: Id | None = None
    reason: Text | None = None


class RenameTeam(Command, tag="rename_team", frozen=True, kw_only=True):
    team: Number
    name: Name
    reason: Text | None = None


class WithdrawTeam(Command, tag="withdraw_team", frozen=True, kw_only=True):
    team: Number
    reason: Text | None = None


class MoveTeams(Command, tag="move_teams", frozen=True, kw_only=True):
    teams: Numbers
    desk: Id
    reason: Text | None = None


class MoveProblems(Command, tag="move_problems", frozen=True, kw_only=True):
    problems: Numbers
    desk: Id
    reason: Text | None = None


class CorrectAnswer(Command, tag="correct_answer", frozen=True, kw_only=True):
    problem: Number
    answer: Text
    reason: Text | None = None


class CorrectProblem(Command, tag="correct_problem", frozen=True, kw_only=True):
    problem: Number
    answer: Text | None = None
    text: ProblemText | None = None
    piece: Label | None = None
    points: Points | None = None
    reason: Text | None = None


class VoidProblem(Command, tag="void_problem", frozen=True, kw_only=True):
    problem: Number
    reason: Reason
    award: bool = False


class UnvoidProblem(Command, tag="unvoid_problem", frozen=True, kw_only=True):
    problem: Number
    reason: Reason


class ReplaceKey(Command, tag="replace_key", frozen=True, kw_only=True):
    desk: Id
    reason: Text | None = None


class ChangeSettings(Command, tag="change_settings", frozen=True, kw_only=True):
    settings: Annotated[SettingValues, Meta(max_length=limits.MAX_ID)]


class ArrangeRooms(Command, tag="arrange_rooms", frozen=True, kw_only=True):
    """Teams that are not listed stay where they are. `checkers` is for a contest with no rooms."""

    desks: Desks
    rooms: Rooms = ()
    teams: Annotated[tuple[Seating, ...], Meta(max_length=limits.MAX_TEAMS)] = ()
    checkers: Checkers = ()


class ChangeProblemList(Command, tag="change_problem_list", frozen=True, kw_only=True):
    """Keeps the problems up to number `keep`, and adds these after them."""

    keep: Annotated[int, Meta(ge=0, le=limits.MAX_PROBLEMS)]
    added: Problems = ()


class RecordFiles(Command, Generic[S], tag="record_files", frozen=True, kw_only=True):
    """What the organiser's files say, so that the next update can tell what changed in them."""

    setup: S


def type_of(message: Struct | type[Struct]) -> str:
    """The `type` of a command or event."""
    return str(message.__struct_config__.tag)
