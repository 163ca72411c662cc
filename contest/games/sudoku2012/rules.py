"""Sheets and pieces: issuing a sheet, drawing on it, and comparing it with the paper."""

from contest.events.events import Caution, Refused
from contest.events.refusals import Code
from contest.events.setup import Role
from contest.games.sudoku2012.board import board_of
from contest.games.sudoku2012.commands import (
    MAX_SHEETS,
    AdoptPaper,
    CheckPaper,
    DrawPiece,
    IssueSheet,
    PaperAdopted,
    PaperChecked,
    PieceDrawn,
    SheetIssued,
    SudokuCode,
    SudokuRules,
)
from contest.games.sudoku2012.piece import SQUARES
from contest.games.sudoku2012.sheet import (
    BLANK,
    NO_DIGIT,
    Grid,
    Square,
    differing_cells,
    placed,
    repeating_cells,
    squares_in,
    taken_cells,
)
from contest.projections.teams import Team
from contest.rules.case import (
    Case,
    Handler,
    combined_refusal,
    not_started,
    refuse,
    unknown_problem,
    unknown_team,
    wrong_desk,
)
from contest.rules.folding import fault_on_board
from contest.rules.problems import not_solved
from contest.rules.queues import visit_drawer


def issue_sheet(case: Case, command: IssueSheet) -> SheetIssued | Refused:
    board, rules = board_of(case.state.teams[command.team]), case.state.setup.rules
    assert isinstance(rules, SudokuRules)
    desk = case.desk_of(command.team, Role.DRAWER)
    if refusal := wrong_desk(case, desk) or not_started(case):
        return refusal
    if board.blank_sheets() > rules.blank_sheets and not case.overruled:
        return refuse(SudokuCode.TOO_MANY_BLANK_SHEETS)
    if len(board.sheets) >= MAX_SHEETS and case.state.format > 1:
        return refuse(SudokuCode.TOO_MANY_SHEETS)
    if case.clock.is_over and (refusal := visit_drawer(case, command.team, desk).refusal):
        return refusal
    sheet = board.lowest_free_sheet()
    return SheetIssued(team=command.team, desk=desk, late=case.late, sheet=sheet)


def draw_piece(case: Case, command: DrawPiece) -> PieceDrawn | Refused:
    state, problem = case.state, command.problem
    team, desk = state.teams[command.team], case.desk_of(command.team, Role.DRAWER)
    if refusal := unknown_problem(case, problem) or wrong_desk(case, desk) or not_started(case):
        return refusal
    if not (sheet := board_of(team).sheets.get(command.sheet)):
        return refuse(SudokuCode.UNKNOWN_SHEET)
    if sheet.adopted:
        return refuse(SudokuCode.SHEET_ADOPTED)
    if team.is_spent(problem):
        return refuse(SudokuCode.ALREADY_DRAWN)
    if team.is_given_up(problem) and not team.is_awarded(problem):
        return refuse(Code.NOT_SOLVED)
    piece = state.problems[problem].piece
    squares = placed(piece, command.rotation, command.row, command.column, command.joker)
    if refusal := _misplaced(sheet.grid, squares):
        return refusal
    visit = visit_drawer(case, command.team, desk)
    return combined_refusal(not_solved(case, team, problem), visit.refusal) or PieceDrawn(
        team=command.team,
        desk=desk,
        late=case.late,
        last=visit.last,
        problem=problem,
        sheet=command.sheet,
        squares=squares,
        turn=visit.turn,
    )


def check_paper(case: Case, command: CheckPaper) -> PaperChecked | Refused:
    number = command.team
    if refusal := unknown_team(case, number):
        return refusal
    if refusal := wrong_desk(case, case.with_team(number).desk_of(number, Role.DRAWER)):
        return refusal
    if not (sheet := board_of(case.state.teams[number]).sheets.get(command.sheet)):
        return refuse(SudokuCode.UNKNOWN_SHEET)
    grid = "".join(command.grid)
    differences = differing_cells(grid, sheet.grid)
    return PaperChecked(team=number, sheet=command.sheet, grid=grid, differences=differences)


def adopt_paper(case: Case, command: AdoptPaper) -> PaperAdopted | Refused:
    if refusal := unknown_team(case, command.team):
        return refusal
    team = case.state.teams[command.team]
    if not (sheet := board_of(team).sheets.get(command.sheet)):
        return refuse(SudokuCode.UNKNOWN_SHEET)
    if not sheet.paper:
        return refuse(SudokuCode.NO_PAPER_CHECK)
    grid = sheet.paper.grid
    if cells := repeating_cells(BLANK, squares_in(grid)):
        return Refused(code=SudokuCode.DIGIT_REPEATS, cells=cells)
    keeps_earlier = command.problems is None or case.state.format > 2
    named = {*(command.problems or ()), *(sheet.adopted_pieces if keeps_earlier else ())}
    named -= set(command.released)
    for problem in sorted(named - set(sheet.adopted_pieces)):
        if refusal := _not_left_to_draw(case, team, problem):
            return refusal
    explained = sum(len(draw.squares) for _, draw in sheet.draws) + SQUARES * len(named)
    left = ", ".join(str(problem) for problem in team.unspent() if problem not in named)
    is_doubtful = left and len(squares_in(grid)) > explained
    return PaperAdopted(
        team=command.team,
        sheet=command.sheet,
        grid=grid,
        problems=tuple(sorted(named)),
        warnings=(Caution("pieces_left_undrawn", (command.team,), left),) if is_doubtful else (),
    )


def _not_left_to_draw(case: Case, team: Team, problem: int) -> Refused | None:
    if refusal := unknown_problem(case, problem):
        return refusal
    if team.is_spent(problem):
        return refuse(SudokuCode.ALREADY_DRAWN)
    return None if team.is_solved(problem) else refuse(Code.NOT_SOLVED)


def _misplaced(grid: Grid, squares: tuple[Square, ...]) -> Refused | None:
    if not squares:
        return refuse(SudokuCode.OFF_SHEET)
    if cells := taken_cells(grid, squares):
        return Refused(code=SudokuCode.CELL_TAKEN, cells=cells)
    if cells := repeating_cells(grid, squares):
        return Refused(code=SudokuCode.DIGIT_REPEATS, cells=cells)
    if any(digit == NO_DIGIT for _, _, digit in squares):
        return refuse(SudokuCode.JOKER_NEEDED)
    return None


HANDLERS = (
    Handler(IssueSheet, issue_sheet, SheetIssued, fault_on_board, (Role.DRAWER,)),
    Handler(DrawPiece, draw_piece, PieceDrawn, fault_on_board, (Role.DRAWER,)),
    Handler(CheckPaper, check_paper, PaperChecked, fault_on_board, (Role.DRAWER,)),
    Handler(AdoptPaper, adopt_paper, PaperAdopted, fault_on_board),
)
