"""The sudoku as the core sees it."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from contest.events.setup import Problem, Setup
from contest.games.sudoku2012.board import Sheet, SudokuBoard, board_of
from contest.games.sudoku2012.commands import SudokuCode, SudokuSetup
from contest.games.sudoku2012.piece import check_piece
from contest.games.sudoku2012.rules import HANDLERS
from contest.games.sudoku2012.sheet import fits_whole
from contest.plugin.game import Game
from contest.projections.teams import Team
from contest.words import read_texts

if TYPE_CHECKING:
    from contest.files.game_part import GameFiles
    from contest.history.game_part import GameHistory
    from contest.printouts.game import GamePrintouts
    from contest.rehearsal.drawing import GamePlayer
    from contest.rehearsal.team import SimulatedTeam
    from contest.rulings.plan import Ruling

_FOLDER = Path(__file__).parent


class Sudoku(Game):
    setup_type = SudokuSetup
    has_moves = has_pieces = True
    handlers = HANDLERS
    refusals = tuple(SudokuCode)
    folder = _FOLDER

    def texts(self, language: str) -> Mapping[str, Any]:
        return read_texts(_FOLDER / "words" / f"{language}.toml")

    def new_board(self, setup: Setup) -> SudokuBoard:
        assert isinstance(setup, SudokuSetup)
        blank = dict.fromkeys(range(1, setup.rules.sheets + 1), Sheet(setup.scoring))
        return SudokuBoard(setup.scoring, blank)

    def check_piece(self, piece: str) -> None:
        check_piece(piece)

    def piece_fits(self, piece: str) -> bool:
        return fits_whole(piece)

    def points(self, team: Team, problems: Mapping[int, Problem]) -> int:
        return board_of(team).score

    def files(self) -> GameFiles:
        from contest.games.sudoku2012 import files

        return files

    def history(self) -> GameHistory:
        from contest.games.sudoku2012 import history

        return history

    def printouts(self) -> GamePrintouts:
        from contest.games.sudoku2012 import printouts

        return printouts

    def simulated_player(self, team: SimulatedTeam) -> GamePlayer:
        from contest.games.sudoku2012.rehearsal import Player

        return Player(team)

    def rulings(self) -> Sequence[type[Ruling]]:
        from contest.games.sudoku2012.rulings import RULINGS

        return RULINGS

    def chief_commands(self) -> Sequence[Callable[..., int]]:
        from contest.games.sudoku2012.cli import COMMANDS

        return COMMANDS
