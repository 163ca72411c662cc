"""How a sheet on paper differs from the same sheet in the log."""

from collections.abc import Container

from msgspec import Struct

from contest.games.sudoku2012.board import Sheet, board_of
from contest.games.sudoku2012.score import score_sheet
from contest.games.sudoku2012.sheet import (
    BLANK,
    Cell,
    Grid,
    differing_cells,
    repeating_cells,
    squares_in,
)
from contest.projections.state import State


class DifferingCell(Struct, frozen=True):
    """Each side's digit, if it has one. `seq` is the draw that filled the log's cell."""

    row: int
    column: int
    paper: int | None
    log: int | None
    seq: int | None


class Difference(Struct, frozen=True):
    """A sheet that the log never `issued` counts as blank there. `repeats` are on the paper."""

    team: int
    sheet: int
    issued: bool
    paper_score: int
    log_score: int
    cells: list[DifferingCell]
    repeats: tuple[Cell, ...]


def difference_of(state: State, number: int, sheet: int, paper: Grid) -> Difference:
    board = board_of(state.teams[number])
    in_the_log = board.sheets.get(sheet, Sheet(board.scoring))
    logged = in_the_log.grid
    on_paper, in_log = ({(r, c): digit for r, c, digit in squares_in(g)} for g in (paper, logged))
    drawn_by = {
        (row, column): seq
        for seq, draw in in_the_log.draws
        for row, column, digit in draw.squares
        if in_log.get((row, column)) == digit
    }
    return Difference(
        team=number,
        sheet=sheet,
        issued=sheet in board.sheets,
        paper_score=score_sheet(paper, board.scoring).score,
        log_score=in_the_log.score.score,
        cells=[
            DifferingCell(*cell, on_paper.get(cell), in_log.get(cell), drawn_by.get(cell))
            for cell in differing_cells(paper, logged)
        ],
        repeats=repeating_cells(BLANK, squares_in(paper)),
    )


def untyped_sheets(state: State, typed: Container[tuple[int, int]]) -> list[tuple[int, int]]:
    """Each team and sheet that is unchecked, and is not among `typed`."""
    return sorted(
        (number, sheet)
        for number, team in state.teams.items()
        for sheet, _ in team.board.unchecked()
        if (number, sheet) not in typed
    )
