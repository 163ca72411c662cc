"""Sheets and pieces: issuing a sheet and drawing on it."""

from contest.events import commands, events
from contest.events.events import Refused
from contest.events.refusals import Code
from contest.events.setup import Role
from contest.games.sudoku2012.sheet import (
    NO_DIGIT,
    Grid,
    Square,
    placed,
    repeating_cells,
    taken_cells,
)
from contest.projections.boards import blank_sheets, lowest_free_sheet
from contest.projections.teams import Team
from contest.rules.case import (
    Case,
    absent_team,
    not_started,
    refuse,
    unknown_problem,
    weightiest,
    wrong_desk,
)
from contest.rules.problems import not_solved
from contest.rules.queues import visit_drawer


def issue_sheet(case: Case, command: commands.IssueSheet) -> events.SheetIssued | Refused:
    state = case.state
    if refusal := absent_team(case, command.team):
        return refusal
    team = state.teams[command.team]
    desk = drawer_of(team)
    if refusal := wrong_desk(case, desk) or not_started(case):
        return refusal
    if blank_sheets(team) > state.setup.rules.blank_sheets and not case.overruled:
        return refuse(Code.TOO_MANY_BLANK_SHEETS)
    if state.clock.is_over and (refusal := visit_drawer(case, command.team, desk).refusal):
        return refusal
    sheet = lowest_free_sheet(team)
    return events.SheetIssued(team=command.team, desk=desk, late=case.late, sheet=sheet)


def draw_piece(case: Case, command: commands.DrawPiece) -> events.PieceDrawn | Refused:
    state, problem = case.state, command.problem
    if refusal := absent_team(case, command.team) or unknown_problem(case, problem):
        return refusal
    team = state.teams[command.team]
    desk = drawer_of(team)
    if refusal := wrong_desk(case, desk) or not_started(case):
        return refusal
    if command.sheet not in team.sheets:
        return refuse(Code.UNKNOWN_SHEET)
    if command.sheet in team.adopted:
        return refuse(Code.SHEET_ADOPTED)
    if team.is_drawn(problem):
        return refuse(Code.ALREADY_DRAWN)
    if team.is_given_up(problem):
        return refuse(Code.NOT_SOLVED)
    piece = state.problems[problem].piece
    squares = placed(piece, command.rotation, command.row, command.column, command.joker)
    if refusal := _misplaced(team.sheets[command.sheet], squares):
        return refusal
    visit = visit_drawer(case, command.team, desk)
    return weightiest(not_solved(case, team, problem), visit.refusal) or events.PieceDrawn(
        team=command.team,
        desk=desk,
        late=case.late,
        last=visit.last,
        problem=problem,
        sheet=command.sheet,
        squares=squares,
        turn=visit.turn,
    )


def _misplaced(grid: Grid, squares: tuple[Square, ...]) -> Refused | None:
    if not squares:
        return refuse(Code.OFF_SHEET)
    if cells := taken_cells(grid, squares):
        return Refused(code=Code.CELL_TAKEN, cells=cells)
    if cells := repeating_cells(grid, squares):
        return Refused(code=Code.DIGIT_REPEATS, cells=cells)
    if any(digit == NO_DIGIT for _, _, digit in squares):
        return refuse(Code.JOKER_NEEDED)
    return None


def drawer_of(team: Team) -> str:
    return team.registration.drawer or Role.DRAWER.value
