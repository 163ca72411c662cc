"""What the sudoku adds to a log: its settings, commands, events and refusals."""

from enum import StrEnum
from typing import TYPE_CHECKING, Annotated, Literal, final

from msgspec import Meta

from contest.events.commands import Command, EntryCommand, ProblemNumbers, Vouches
from contest.events.events import BoardEvent, EntryEvent, PieceSpent
from contest.events.limits import Number, Reason
from contest.events.setup import Rules, Setup
from contest.games.sudoku2012.score import Scoring
from contest.games.sudoku2012.sheet import Cell, Grid, Square

MAX_SHEETS = 100

SheetCount = Annotated[int, Meta(ge=0, le=MAX_SHEETS)]
GridRow = Annotated[str, Meta(min_length=9, max_length=9, pattern="^[1-9.]{9}$")]


class SudokuRules(Rules, frozen=True, kw_only=True):
    sheets: SheetCount = 4
    blank_sheets: SheetCount = 1


class SudokuSetup(Setup, tag="sudoku-2012", frozen=True, kw_only=True):
    rules: SudokuRules = SudokuRules()
    scoring: Scoring = Scoring()


class SudokuCode(StrEnum):
    UNKNOWN_SHEET = "unknown_sheet"
    TOO_MANY_BLANK_SHEETS = "too_many_blank_sheets"
    TOO_MANY_SHEETS = "too_many_sheets"
    ALREADY_DRAWN = "already_drawn"
    OFF_SHEET = "off_sheet"
    CELL_TAKEN = "cell_taken"
    DIGIT_REPEATS = "digit_repeats"
    JOKER_NEEDED = "joker_needed"
    NO_PAPER_CHECK = "no_paper_check"
    SHEET_ADOPTED = "sheet_adopted"


class _OnASheet:
    """To the core, a sheet is a part of a board."""

    __slots__ = ()

    if TYPE_CHECKING:

        @property
        def sheet(self) -> int: ...

    @property
    def part(self) -> int:
        return self.sheet


@final
class IssueSheet(EntryCommand, tag="issue_sheet", frozen=True, kw_only=True):
    vouch: Vouches = ()


@final
class DrawPiece(_OnASheet, EntryCommand, tag="draw_piece", frozen=True, kw_only=True):
    problem: Number
    sheet: Annotated[Number, Meta(description="A draw's sheet.")]
    row: Annotated[Number, Meta(description="The turned piece's top row.")]
    column: Annotated[Number, Meta(description="The turned piece's left column.")]
    rotation: Annotated[Literal[0, 90, 180, 270], Meta(description="Clockwise.")]
    joker: Annotated[int, Meta(ge=1, le=9, description="The joker's digit.")] | None = None
    vouch: Vouches = ()


class CheckPaper(_OnASheet, Command, tag="check_paper", frozen=True, kw_only=True):
    team: Number
    sheet: Number
    grid: Annotated[tuple[GridRow, ...], Meta(min_length=9, max_length=9)]


class AdoptPaper(_OnASheet, Command, tag="adopt_paper", frozen=True, kw_only=True):
    """`problems` are the pieces that the paper holds and the log lacks. Those of an earlier
    adoption stay, but for the `released` ones."""

    team: Number
    sheet: Number
    reason: Reason
    problems: ProblemNumbers | None = None
    released: ProblemNumbers = ()


@final
class SheetIssued(_OnASheet, EntryEvent, tag="sheet_issued", frozen=True, kw_only=True):
    sheet: int

    def outcome_fields(self) -> dict[str, object]:
        return {"sheet": self.sheet}


@final
class PieceDrawn(_OnASheet, PieceSpent, tag="piece_drawn", frozen=True, kw_only=True):
    sheet: int
    squares: tuple[Square, ...]
    turn: int | None = None


class PaperChecked(_OnASheet, BoardEvent, tag="paper_checked", frozen=True, kw_only=True):
    sheet: int
    grid: Grid
    differences: tuple[Cell, ...]

    def outcome_fields(self) -> dict[str, object]:
        return {"differences": self.differences}


class PaperAdopted(_OnASheet, BoardEvent, tag="paper_adopted", frozen=True, kw_only=True):
    sheet: int
    grid: Grid
    problems: tuple[int, ...] = ()
