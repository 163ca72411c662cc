"""The backend of MaSo, a maths contest played on paper.

The names in `__all__` are the public Python API. Everything else in the package is internal.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from contest.api import audit_log, replay_log, score_grid
    from contest.audit.auditor import Audit, Finding
    from contest.audit.replay import Replay
    from contest.authoring.trial import Trial
    from contest.client import Client, NoAnswerError, RejectedError
    from contest.errors import BadInputError, BrokenLogError, ContestError, NewerFormatError
    from contest.events.world import Move, WorldSettings
    from contest.games.sudoku2012.score import Scoring, SheetScore
    from contest.plugin.picture import Cell, Direction, Figure, Mark, Picture, Tile, neighbour
    from contest.plugin.world import Now, Reader, Refusal, World, WorldGame
    from contest.referee.outcome import Outcome

__all__ = [
    "Audit",
    "BadInputError",
    "BrokenLogError",
    "Cell",
    "Client",
    "ContestError",
    "Direction",
    "Figure",
    "Finding",
    "Mark",
    "Move",
    "NewerFormatError",
    "NoAnswerError",
    "Now",
    "Outcome",
    "Picture",
    "Reader",
    "Refusal",
    "RejectedError",
    "Replay",
    "Scoring",
    "SheetScore",
    "Tile",
    "Trial",
    "World",
    "WorldGame",
    "WorldSettings",
    "audit_log",
    "neighbour",
    "replay_log",
    "score_grid",
]

# Each is imported at first use: every command of `contest` starts by importing this file.
_HOMES = {
    "api": ("audit_log", "replay_log", "score_grid"),
    "audit.auditor": ("Audit", "Finding"),
    "audit.replay": ("Replay",),
    "authoring.trial": ("Trial",),
    "client": ("Client", "NoAnswerError", "RejectedError"),
    "errors": ("BadInputError", "BrokenLogError", "ContestError", "NewerFormatError"),
    "events.world": ("Move", "WorldSettings"),
    "plugin.picture": ("Cell", "Direction", "Figure", "Mark", "Picture", "Tile", "neighbour"),
    "plugin.world": ("Now", "Reader", "Refusal", "World", "WorldGame"),
    "referee.outcome": ("Outcome",),
    "games.sudoku2012.score": ("Scoring", "SheetScore"),
}

if not TYPE_CHECKING:  # Or a type checker would accept any misspelt name.

    def __getattr__(name: str) -> object:
        for home, names in _HOMES.items():
            if name in names:
                return getattr(import_module(f"{__name__}.{home}"), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
