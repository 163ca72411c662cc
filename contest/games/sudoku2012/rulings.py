"""The sudoku's rulings: comparing sheets with their paper, and adopting the paper."""

from enum import StrEnum
from typing import Annotated

from msgspec import Meta, Struct

from contest.errors import BadInputError
from contest.events.commands import ProblemNumbers
from contest.events.events import ReviewKind, Vouch
from contest.events.limits import Number, Reason
from contest.games.sudoku2012.board import Sheet, board_of
from contest.games.sudoku2012.commands import (
    AdoptPaper,
    CheckPaper,
    GridRow,
    IssueSheet,
    SudokuRules,
)
from contest.games.sudoku2012.sheet import SIZE
from contest.projections.review import review_list
from contest.projections.state import State
from contest.rulings.plan import Ruling, RulingPlan

Rows = Annotated[tuple[GridRow, ...], Meta(min_length=SIZE, max_length=SIZE)]


class SudokuNote(StrEnum):
    SHEET_ISSUED = "sheet_issued"


class CheckSheet(Ruling, tag="check_sheet", frozen=True, kw_only=True):
    """A paper check, which first issues the sheet if the log lacks it."""

    team: Number
    sheet: Number
    grid: Rows

    def plan(self, plan: RulingPlan) -> None:
        _issue_if_missing(plan, self.team, self.sheet)
        plan.add(CheckPaper(team=self.team, sheet=self.sheet, grid=self.grid))


class AdoptSheet(Ruling, tag="adopt_sheet", frozen=True, kw_only=True):
    """Adopt this very grid, whatever was typed for the sheet before. `problems` are the pieces
    that it holds and the log lacks."""

    team: Number
    sheet: Number
    grid: Rows
    problems: ProblemNumbers | None = None
    reason: Reason

    def plan(self, plan: RulingPlan) -> None:
        _check_if_new(plan, SheetOnPaper(self.team, self.sheet, self.grid))
        # An older log's adoption replaces the earlier pieces, so they are named again.
        logged = _sheet(plan.state, self.team, self.sheet)
        named = (*(logged.adopted_pieces if logged else ()), *(self.problems or ()))
        plan.add(AdoptPaper(team=self.team, sheet=self.sheet, problems=named, reason=self.reason))


class SheetOnPaper(Struct, frozen=True):
    team: int
    sheet: int
    grid: tuple[str, ...]


class CheckTypedSheets(Ruling, tag="check_typed_sheets", frozen=True, kw_only=True):
    """A whole file of sheets. With a `reason`, each that differs is adopted. What the log
    already holds is not sent again."""

    sheets: list[SheetOnPaper]
    reason: str | None = None

    def plan(self, plan: RulingPlan) -> None:
        for typed in self.sheets:
            logged = _sheet(plan.state, typed.team, typed.sheet)
            _check_if_new(plan, typed)
            if self.reason and (logged is None or logged.grid != "".join(typed.grid)):
                plan.add(AdoptPaper(team=typed.team, sheet=typed.sheet, reason=self.reason))


class AdoptDiffering(Ruling, tag="adopt_differing", frozen=True, kw_only=True):
    """Adopt every sheet whose difference is on the review list."""

    reason: str

    def plan(self, plan: RulingPlan) -> None:
        for item in review_list(plan.state):
            if item.kind is ReviewKind.PAPER_DIFFERENCE and item.part is not None:
                plan.add(AdoptPaper(team=item.team, sheet=item.part, reason=self.reason))


def highest_likely_sheet(state: State, highest: int) -> int:
    """A team may have used more sheets than the log knows of, but few of them are left blank."""
    rules = state.setup.rules
    assert isinstance(rules, SudokuRules)
    return highest + rules.blank_sheets + 1


def _sheet(state: State, team: int, sheet: int) -> Sheet | None:
    is_known = team in state.teams and isinstance(state.setup.rules, SudokuRules)
    return board_of(state.teams[team]).sheets.get(sheet) if is_known else None


def _check_if_new(plan: RulingPlan, typed: SheetOnPaper) -> None:
    _issue_if_missing(plan, typed.team, typed.sheet)
    sheet = _sheet(plan.state, typed.team, typed.sheet)
    if not (sheet and sheet.paper and sheet.is_checked and sheet.paper.grid == "".join(typed.grid)):
        plan.add(CheckPaper(team=typed.team, sheet=typed.sheet, grid=typed.grid))


def _issue_if_missing(plan: RulingPlan, team: int, sheet: int) -> None:
    """The collected paper shows that it was issued, which overrules the limit on blank sheets."""
    state = plan.state
    if team not in state.teams or not isinstance(state.setup.rules, SudokuRules) or sheet < 1:
        return  # The paper check is refused, and says why.
    highest = max(board_of(state.teams[team]).sheets, default=0)
    if sheet > highest_likely_sheet(state, highest):
        message = f"Team {team} cannot have a sheet {sheet}, as its last is {highest}."
        raise BadInputError(
            message, reason="sheet_too_high", team=team, sheet=sheet, highest=highest
        )
    issue = IssueSheet(team=team, vouch=(Vouch.OVERRULED,))
    while not _sheet(state, team, sheet) and plan.add(issue):
        plan.note(SudokuNote.SHEET_ISSUED, [team])


RULINGS = (CheckSheet, AdoptSheet)
"""Those that the console may send."""
