"""The sudoku as the core sees it."""

from collections.abc import Mapping

from contest.events.setup import Problem, Setup
from contest.games.sudoku2012.board import Sheet, SudokuBoard, board_of
from contest.games.sudoku2012.commands import SudokuSetup
from contest.games.sudoku2012.piece import check_piece
from contest.projections.game import Game
from contest.projections.teams import Team


class Sudoku(Game):
    setup_type = SudokuSetup
    has_moves = True

    def new_board(self, setup: Setup) -> SudokuBoard:
        assert isinstance(setup, SudokuSetup)
        blank = dict.fromkeys(range(1, setup.rules.sheets + 1), Sheet(setup.scoring))
        return SudokuBoard(setup.scoring, blank)

    def check_piece(self, piece: str) -> None:
        check_piece(piece)

    def score(self, team: Team, problems: Mapping[int, Problem]) -> int:
        return board_of(team).score
