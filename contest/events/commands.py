"""What a station or the chief may ask for."""

from enum import StrEnum
from typing import Annotated, Literal, final

from msgspec import Meta, Struct

from contest.events import limits
from contest.events.limits import Id, Label, Name, Number, Reason, TeamNumber, Text


class Vouch(StrEnum):
    ITS_TURN = "its_turn"
    QUEUED_IN_TIME = "queued_in_time"
    ON_PAPER = "on_paper"
    ENTERED_LATE = "entered_late"


Vouches = Annotated[tuple[Vouch, ...], Meta(max_length=2 * len(Vouch))]
GridRow = Annotated[str, Meta(min_length=9, max_length=9, pattern="^[1-9.]{9}$")]
Numbers = Annotated[tuple[Number, ...], Meta(min_length=1, max_length=limits.MAX_TEAMS)]
Seconds = Annotated[int, Meta(ge=-limits.MAX_DURATION_S, le=limits.MAX_DURATION_S)]


class BaseCommand(
    Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, omit_defaults=True, gc=False
):
    id: Id = ""  # Empty only inside an amendment.


@final
class CheckAnswer(BaseCommand, tag="check_answer", frozen=True, kw_only=True):
    team: Number
    problem: Number
    correct: bool
    answer: Text | None = None
    vouch: Vouches = ()


@final
class SwapProblem(BaseCommand, tag="swap_problem", frozen=True, kw_only=True):
    team: Number
    problem: Number
    solved: bool
    handed: Number | None = None
    vouch: Vouches = ()


@final
class IssueSheet(BaseCommand, tag="issue_sheet", frozen=True, kw_only=True):
    team: Number
    vouch: Vouches = ()


@final
class DrawPiece(BaseCommand, tag="draw_piece", frozen=True, kw_only=True):
    team: Number
    problem: Number
    sheet: Number
    row: Number
    column: Number
    rotation: Literal[0, 90, 180, 270]
    joker: Annotated[int, Meta(ge=1, le=9)] | None = None
    vouch: Vouches = ()


EntryCommand = CheckAnswer | SwapProblem | IssueSheet | DrawPiece


class AskForWorking(BaseCommand, tag="ask_for_working", frozen=True, kw_only=True):
    team: Number
    problem: Number


class JoinQueue(BaseCommand, tag="join_queue", frozen=True, kw_only=True):
    team: Number
    desk: Id


class LeaveQueue(BaseCommand, tag="leave_queue", frozen=True, kw_only=True):
    team: Number
    desk: Id


class CloseDesk(BaseCommand, tag="close_desk", frozen=True, kw_only=True):
    desk: Id | None = None


class StartClock(BaseCommand, tag="start_clock", frozen=True, kw_only=True):
    pass


class PauseClock(BaseCommand, tag="pause_clock", frozen=True, kw_only=True):
    pass


class ResumeClock(BaseCommand, tag="resume_clock", frozen=True, kw_only=True):
    pass


class EndPlay(BaseCommand, tag="end_play", frozen=True, kw_only=True):
    pass


class ExtendClock(BaseCommand, tag="extend_clock", frozen=True, kw_only=True):
    seconds: Seconds

    def __post_init__(self) -> None:
        if self.seconds == 0:
            raise ValueError("`seconds` must not be 0")


class Finalise(BaseCommand, tag="finalise", frozen=True, kw_only=True):
    reason: Text | None = None


class Reopen(BaseCommand, tag="reopen", frozen=True, kw_only=True):
    reason: Text | None = None


class Undo(BaseCommand, tag="undo", frozen=True, kw_only=True):
    seq: Number
    reason: Reason
    with_dependents: bool = False


class Amend(BaseCommand, tag="amend", frozen=True, kw_only=True):
    seq: Number
    command: EntryCommand
    reason: Reason


class Overrule(BaseCommand, tag="overrule", frozen=True, kw_only=True):
    seq: Number
    reason: Reason


class AdjustScore(BaseCommand, tag="adjust_score", frozen=True, kw_only=True):
    team: Number
    points: Number
    reason: Reason


class Disqualify(BaseCommand, tag="disqualify", frozen=True, kw_only=True):
    team: Number
    reason: Reason


class Reinstate(BaseCommand, tag="reinstate", frozen=True, kw_only=True):
    team: Number
    reason: Reason


class CheckPaper(BaseCommand, tag="check_paper", frozen=True, kw_only=True):
    team: Number
    sheet: Number
    grid: Annotated[tuple[GridRow, ...], Meta(min_length=9, max_length=9)]


class AdoptPaper(BaseCommand, tag="adopt_paper", frozen=True, kw_only=True):
    team: Number
    sheet: Number
    reason: Reason


class MarkReviewed(BaseCommand, tag="mark_reviewed", frozen=True, kw_only=True):
    seq: Number
    reason: Reason


class AddTeam(BaseCommand, tag="add_team", frozen=True, kw_only=True):
    team: TeamNumber
    name: Name
    school: Label = ""
    category: Label = ""
    swapper: Id | None = None
    drawer: Id | None = None
    reason: Text | None = None


class RenameTeam(BaseCommand, tag="rename_team", frozen=True, kw_only=True):
    team: Number
    name: Name
    reason: Text | None = None


class WithdrawTeam(BaseCommand, tag="withdraw_team", frozen=True, kw_only=True):
    team: Number
    reason: Text | None = None


class MoveTeams(BaseCommand, tag="move_teams", frozen=True, kw_only=True):
    teams: Numbers
    desk: Id
    reason: Text | None = None


class MoveProblems(BaseCommand, tag="move_problems", frozen=True, kw_only=True):
    problems: Numbers
    desk: Id
    reason: Text | None = None


class CorrectAnswer(BaseCommand, tag="correct_answer", frozen=True, kw_only=True):
    problem: Number
    answer: Text
    reason: Text | None = None


class ReplaceKey(BaseCommand, tag="replace_key", frozen=True, kw_only=True):
    desk: Id
    reason: Text | None = None


Command = (
    EntryCommand
    | AskForWorking
    | JoinQueue
    | LeaveQueue
    | CloseDesk
    | StartClock
    | PauseClock
    | ResumeClock
    | EndPlay
    | ExtendClock
    | Finalise
    | Reopen
    | Undo
    | Amend
    | Overrule
    | AdjustScore
    | Disqualify
    | Reinstate
    | CheckPaper
    | AdoptPaper
    | MarkReviewed
    | AddTeam
    | RenameTeam
    | WithdrawTeam
    | MoveTeams
    | MoveProblems
    | CorrectAnswer
    | ReplaceKey
)


def type_of(message: Struct | type[Struct]) -> str:
    """The `type` of a command or event."""
    return str(message.__struct_config__.tag)
