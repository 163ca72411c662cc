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
    """A command that makes an entry. Each declares `vouch` itself, as its last stored field.
    `made_ms` is when a late or amended entry happened, on its room's clock."""

    team: Number
    made_ms: Annotated[int, Meta(ge=0, le=limits.MAX_TIME_MS)] | None = None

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
    correct: Annotated[bool, Meta(description="A check's verdict.")]
    answer: Annotated[Text | None, Meta(description="A check's typed answer.")] = None
    vouch: Vouches = ()


@final
class SwapProblem(EntryCommand, tag="swap_problem", frozen=True, kw_only=True):
    problem: Number
    solved: Annotated[bool, Meta(description="A swap's kind.")]
    handed: Annotated[Number | None, Meta(description="The problem that a swap handed out.")] = None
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

    room: Annotated[Label | None, Meta(description="Only this room; else every room that can.")] = (
        None
    )


class CloseDesk(ClockCommand, tag="close_desk", frozen=True, kw_only=True):
    desk: Id | None = None


class StartClock(ClockCommand, tag="start_clock", frozen=True, kw_only=True):
    """Start the clock."""


class PauseClock(ClockCommand, tag="pause_clock", frozen=True, kw_only=True):
    """Pause the clock. Desks still accept entries."""


class ResumeClock(ClockCommand, tag="resume_clock", frozen=True, kw_only=True):
    """Let the clock run on."""


class EndPlay(ClockCommand, tag="end_play", frozen=True, kw_only=True):
    """End play now. The queues close, and last call begins."""


class ExtendClock(ClockCommand, tag="extend_clock", frozen=True, kw_only=True):
    seconds: Seconds

    def __post_init__(self) -> None:
        if self.seconds == 0:
            raise ValueError("`seconds` must not be 0")


class SetClock(ClockCommand, tag="set_clock", frozen=True, kw_only=True):
    seconds_left: Annotated[int, Meta(ge=0, le=limits.MAX_DURATION_S)]


class Finalise(Command, tag="finalise", frozen=True, kw_only=True):
    """Make the results final. It takes an empty review list, or a reason."""

    reason: Text | None = None


class Reopen(Command, tag="reopen", frozen=True, kw_only=True):
    """Make final results provisional again, so that they can be corrected."""

    reason: Text | None = None


class Thaw(Command, tag="thaw", frozen=True, kw_only=True):
    """Show the public live standings again, until a clock next reaches the freeze."""

    reason: Text | None = None


class StartPractice(Command, tag="start_practice", frozen=True, kw_only=True):
    """Start a practice, before play. Everything then works, and nothing counts afterwards."""


class EndPractice(Command, tag="end_practice", frozen=True, kw_only=True):
    """End the practice. The clocks, entries and scores go back to how they were."""


class Undo(Command, tag="undo", frozen=True, kw_only=True):
    """Take back a check, a swap or an entry of the game."""

    seq: Number
    reason: Reason
    with_dependents: Annotated[bool, Meta(description="Also undo whatever rests on it.")] = False
    vouch: Vouches = ()


class Amend(Command, Generic[C], tag="amend", frozen=True, kw_only=True):
    seq: Number
    command: C
    reason: Reason


class Overrule(Command, tag="overrule", frozen=True, kw_only=True):
    """Accept a refused check, swap or entry of the game after all."""

    seq: Number
    reason: Reason


class AdjustScore(Command, tag="adjust_score", frozen=True, kw_only=True):
    """Add points to a team's score, or take some off."""

    team: Number
    points: Annotated[Number, Meta(description="Such as 100, or -50.")]
    reason: Reason


class Disqualify(Command, tag="disqualify", frozen=True, kw_only=True):
    """List a team last, with no rank."""

    team: Number
    reason: Reason


class Reinstate(Command, tag="reinstate", frozen=True, kw_only=True):
    """Bring back a team that was disqualified or withdrew. The preview says which is lifted."""

    team: Number
    reason: Reason
    only: Annotated[
        Literal["withdrawal", "disqualification"] | None,
        Meta(description="Lift this one, and leave the other."),
    ] = None


class CheckCard(Command, tag="check_card", frozen=True, kw_only=True):
    """Compare the stamps on a team's card with the log. A difference goes on the review list."""

    team: Number
    solved: Annotated[
        ProblemNumbers, Meta(description="The stamped problems, such as 1-5,8, or none.")
    ]


class DiscardCheck(Command, tag="discard_check", frozen=True, kw_only=True):
    """Take back the latest comparison of a team's card or sheet, which is then unchecked again."""

    team: Number
    seq: Number
    reason: Reason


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
    """Give a team another name."""

    team: Number
    name: Annotated[Name, Meta(description="The team's name.")]
    reason: Text | None = None


class WithdrawTeam(Command, tag="withdraw_team", frozen=True, kw_only=True):
    team: Number
    reason: Text | None = None


class MoveTeams(Command, tag="move_teams", frozen=True, kw_only=True):
    teams: Numbers
    desk: Id
    reason: Text | None = None


class MoveProblems(Command, tag="move_problems", frozen=True, kw_only=True):
    """Give problems to another checker of the same room."""

    problems: Numbers
    desk: Annotated[
        Id, Meta(description="A checker's desk, such as checker-2.", extra={"roles": ("checker",)})
    ]
    reason: Text | None = None


class CorrectAnswer(Command, tag="correct_answer", frozen=True, kw_only=True):
    """Correct the answer that a checker sees. Past checks stay until they are amended."""

    problem: Number
    answer: Annotated[Text, Meta(description="Its right answer.")]
    reason: Text | None = None


class CorrectProblem(Command, tag="correct_problem", frozen=True, kw_only=True):
    problem: Number
    answer: Text | None = None
    text: ProblemText | None = None
    piece: Label | None = None
    points: Points | None = None
    reason: Text | None = None


class VoidProblem(Command, tag="void_problem", frozen=True, kw_only=True):
    """Take a flawed problem out of play. Giving it up is then free, and solves stand."""

    problem: Number
    reason: Reason
    award: Annotated[bool, Meta(description="Count it as solved for every team.")] = False


class UnvoidProblem(Command, tag="unvoid_problem", frozen=True, kw_only=True):
    """Bring a voided problem back into play."""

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
