"""What is on a team's sheets, and what are they worth?"""

import re
from collections.abc import Iterator
from functools import cached_property
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from contest.events.events import BoardEvent, EntryEvent
from contest.games.sudoku2012.commands import (
    PaperAdopted,
    PaperChecked,
    PieceDrawn,
    SheetIssued,
    SudokuCode,
)
from contest.games.sudoku2012.piece import DIGITS, SQUARES
from contest.games.sudoku2012.score import Scoring, SheetScore, score_sheet
from contest.games.sudoku2012.sheet import (
    BLANK,
    CELLS,
    Grid,
    Square,
    drawn,
    erased,
    rows_of,
    squares_in,
)
from contest.plugin.board import Board, BoardPart, BoardStep
from contest.projections.teams import Team

_SQUARES = frozenset((*cell, int(digit)) for cell in CELLS for digit in DIGITS)
_GRID = re.compile(rf"[{DIGITS}.]{{{len(CELLS)}}}")


class Paper(Struct, frozen=True):
    """A sheet as it was typed in at record `seq`, and as the log had it then."""

    seq: int
    grid: Grid
    logged: Grid


class Sheet(Struct, frozen=True, dict=True):
    scoring: Scoring
    grid: Grid = BLANK
    draws: tuple[tuple[int, PieceDrawn], ...] = ()  # Those that stand, each with its seq.
    paper: Paper | None = None
    adopted: bool = False
    adopted_pieces: tuple[int, ...] = ()  # By problem. They are on the paper, and have no draw.

    @cached_property
    def score(self) -> SheetScore:
        return score_sheet(self.grid, self.scoring)

    @property
    def is_checked(self) -> bool:
        return self.paper is not None and self.grid in (self.paper.grid, self.paper.logged)


class SheetView(BoardPart, frozen=True):
    sheet: int
    score: int
    grid: list[str]
    adopted: bool


class SheetAfterDraw(BoardStep, frozen=True):
    """A sheet after one draw, and the sum of the team's sheets by then."""

    sheet: int
    grid: list[str]
    score: int


class SudokuBoard(Board, frozen=True):
    scoring: Scoring
    sheets: dict[int, Sheet]

    @cached_property
    def score(self) -> int:
        return sum(sheet.score.score for sheet in self.sheets.values())

    def blank_sheets(self) -> int:
        return sum(sheet.grid == BLANK for sheet in self.sheets.values())

    def lowest_free_sheet(self) -> int:
        return next(n for n in range(1, len(self.sheets) + 2) if n not in self.sheets)

    def after(self, seq: int, event: EntryEvent | BoardEvent) -> Self:
        if type(event) is PieceDrawn:
            sheet = self.sheets[event.sheet]
            grid, draws = drawn(sheet.grid, event.squares), (*sheet.draws, (seq, event))
            return self._with(event.sheet, replace(sheet, grid=grid, draws=draws))
        if type(event) is SheetIssued:
            return self._with(event.sheet, Sheet(self.scoring))
        assert isinstance(event, PaperChecked | PaperAdopted)
        sheet = self.sheets[event.sheet]
        if isinstance(event, PaperChecked):
            return self._with(event.sheet, replace(sheet, paper=Paper(seq, event.grid, sheet.grid)))
        adopted = replace(sheet, grid=event.grid, adopted=True, adopted_pieces=event.problems)
        return self._with(event.sheet, adopted)

    def without(self, seq: int, event: EntryEvent) -> Self:
        assert isinstance(event, PieceDrawn | SheetIssued)
        sheet = self.sheets[event.sheet]
        if isinstance(event, PieceDrawn):
            draws = tuple(draw for draw in sheet.draws if draw[0] != seq)
            grid = erased(sheet.grid, event.squares)
            return self._with(event.sheet, replace(sheet, grid=grid, draws=draws))
        if sheet.draws:
            raise ValueError("a sheet is taken back, and its draws are not")
        return replace(self, sheets={n: s for n, s in self.sheets.items() if n != event.sheet})

    def without_check(self, seq: int) -> Self:
        for number, sheet in self.sheets.items():
            if sheet.paper and sheet.paper.seq == seq and not sheet.adopted:
                return self._with(number, replace(sheet, paper=None))
        return self

    def resting_on(self, event: EntryEvent) -> list[int]:
        draws = self.sheets[event.sheet].draws if isinstance(event, SheetIssued) else ()
        return [seq for seq, _ in draws]

    def locks(self, event: EntryEvent) -> SudokuCode | None:
        if isinstance(event, PieceDrawn | SheetIssued) and self.sheets[event.sheet].adopted:
            return SudokuCode.SHEET_ADOPTED
        return None

    def spent_on_paper(self) -> list[int]:
        return [problem for sheet in self.sheets.values() for problem in sheet.adopted_pieces]

    def unchecked(self) -> list[tuple[int, int]]:
        sheets = sorted(self.sheets.items())
        return [
            (n, sheet.draws[-1][0]) for n, sheet in sheets if sheet.draws and not sheet.is_checked
        ]

    def differing(self, seq: int) -> int | None:
        for number, sheet in self.sheets.items():
            if sheet.paper and sheet.paper.seq == seq and sheet.paper.grid != sheet.grid:
                return number
        return None

    def reported(self) -> dict[int, dict[str, str]]:
        return {
            number: {
                f"{row},{column}": mark
                for (row, column), mark, logged in zip(CELLS, paper.grid, paper.logged, strict=True)
                if mark != logged
            }
            for number, sheet in self.sheets.items()
            if (paper := sheet.paper)
        }

    def fault_of(self, event: EntryEvent | BoardEvent) -> str | None:
        if type(event) is PieceDrawn and event.sheet in self.sheets:
            is_piece = 0 < len(event.squares) <= SQUARES and _SQUARES.issuperset(event.squares)
            return None if is_piece else "its squares are not a piece's digits on the sheet"
        if type(event) is SheetIssued:
            is_free = event.sheet == self.lowest_free_sheet()
            return None if is_free else "it issues a sheet whose number is not the next free one"
        assert isinstance(event, PieceDrawn | PaperChecked | PaperAdopted)
        if event.sheet not in self.sheets:
            return "it names a sheet that the team does not have"
        assert not isinstance(event, PieceDrawn)
        return None if _GRID.fullmatch(event.grid) else "its grid is not nine rows of nine cells"

    def view(self) -> list[SheetView]:
        return [
            SheetView(number, sheet.score.score, rows_of(sheet.grid), sheet.adopted)
            for number, sheet in sorted(self.sheets.items())
        ]

    def replay(self) -> list[SheetAfterDraw]:
        grids, scores, steps = dict.fromkeys(self.sheets, BLANK), dict.fromkeys(self.sheets, 0), []
        for number, squares in self._strokes():
            grid = grids[number] = drawn(grids[number], squares)
            scores[number] = score_sheet(grid, self.scoring).score
            steps.append(SheetAfterDraw(number, rows_of(grid), sum(scores.values())))
        return steps

    def _strokes(self) -> Iterator[tuple[int, list[Square]]]:
        """The standing draws in order, then whatever only an adopted paper shows."""
        missing = {number: set(squares_in(sheet.grid)) for number, sheet in self.sheets.items()}
        for _, draw in sorted(draw for sheet in self.sheets.values() for draw in sheet.draws):
            if kept := [square for square in draw.squares if square in missing[draw.sheet]]:
                missing[draw.sheet].difference_update(kept)
                yield draw.sheet, kept
        for number in sorted(missing):
            squares = sorted(missing[number])
            for start in range(0, len(squares), SQUARES):
                yield number, squares[start : start + SQUARES]

    def _with(self, number: int, sheet: Sheet) -> Self:
        sheets = self.sheets.copy()
        sheets[number] = sheet
        return type(self)(self.scoring, sheets)


def board_of(team: Team) -> SudokuBoard:
    assert type(team.board) is SudokuBoard
    return team.board
