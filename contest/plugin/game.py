"""The one protocol between the core and a game. The defaults are those of a contest with no game.

The layers above are named here as types only. A game imports its share of each when it is asked
for it, so that judging a command loads neither the typesetter nor the command line.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any

from contest.errors import BadInputError
from contest.events.setup import Problem, Setup
from contest.events.world import Move
from contest.plugin.board import Board

if TYPE_CHECKING:
    from pathlib import Path

    from contest.files.game_part import GameFiles
    from contest.history.game_part import GameHistory
    from contest.printouts.game import GamePrintouts
    from contest.projections.teams import Team
    from contest.rehearsal.drawing import GamePlayer
    from contest.rehearsal.team import SimulatedTeam
    from contest.rules.case import Handler
    from contest.rulings.plan import Ruling


class Game:
    setup_type: type[Setup]
    has_moves = False
    """Whether teams make moves, at drawers' desks."""
    has_pieces = False
    """Whether a solved problem earns a piece, which one move spends, in place of points."""
    moves: Sequence[type[Move]] = ()
    """What `make_move` may hold, in a game that is played in a world."""
    handlers: Sequence[Handler] = ()
    """The commands that it adds."""
    refusals: Sequence[str] = ()
    folder: Path | None = None
    """Where it keeps its own `static/` and `templates/`."""

    @cached_property
    def name(self) -> str:
        return str(self.setup_type.__struct_config__.tag)

    def texts(self, language: str) -> Mapping[str, Any]:
        """What it adds to the catalogue, or words otherwise, by dotted keys."""
        return {}

    def new_board(self, setup: Setup) -> Board:
        return Board()

    def check_piece(self, piece: str) -> None:
        """Raise `BadInputError`, naming the cause, unless a problem can earn `piece`."""
        if piece:
            raise BadInputError("in this game a problem earns points, and nothing else")

    def piece_fits(self, piece: str) -> bool:
        """Whether a valid piece can ever be used whole. If not, the chief is warned."""
        return True

    def points(self, team: Team, problems: Mapping[int, Problem]) -> int:
        """What the team's own problems and board are worth."""
        return sum(problems[number].points for number in team.solved())

    def files(self) -> GameFiles | None:
        return None

    def history(self) -> GameHistory | None:
        return None

    def printouts(self) -> GamePrintouts | None:
        return None

    def simulated_player(self, team: SimulatedTeam) -> GamePlayer | None:
        return None

    def rulings(self) -> Sequence[type[Ruling]]:
        """Those that the console may send."""
        return ()

    def chief_commands(self) -> Sequence[Callable[..., int]]:
        """Its subcommands of `contest chief`."""
        return ()
