"""The table of games. Nothing else outside a game's own folder names one."""

from collections.abc import Iterable
from enum import StrEnum
from functools import cache
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING, Literal, NamedTuple

from contest.events.commands import Command
from contest.events.refusals import Code
from contest.events.setup import CHIEF
from contest.games.none import NoGame
from contest.games.sudoku2012 import rules as sudoku_rules
from contest.games.sudoku2012.commands import SudokuCode
from contest.games.sudoku2012.game import Sudoku
from contest.projections.game import Game
from contest.rules.case import Handler
from contest.rules.decide import CORE_HANDLERS


class _Row(NamedTuple):
    game: Game
    folder: str
    rules: tuple[Handler, ...] = ()
    refusals: Iterable[StrEnum] = ()


# The first is the game of a contest file that names none, and of every log in format 1.
_TABLE = (
    _Row(Sudoku(), "sudoku2012", sudoku_rules.HANDLERS, SudokuCode),
    _Row(NoGame(), "none"),
)

GAMES = {row.game.name: row.game for row in _TABLE}
DEFAULT_GAME = _TABLE[0].game.name
FOLDERS = {row.game.name: row.folder for row in _TABLE}
RULES_OF = {row.game.name: {r.command: r for r in CORE_HANDLERS + row.rules} for row in _TABLE}
HANDLERS = {command: rule for rules in RULES_OF.values() for command, rule in rules.items()}
"""Every command of every game."""

if TYPE_CHECKING:
    AnyCode = StrEnum
else:
    _CODES = (*Code, *(code for row in _TABLE for code in row.refusals))
    AnyCode = StrEnum("AnyCode", {code.name: code.value for code in _CODES})

Part = Literal["cli", "files", "history", "printouts", "rehearsal", "rulings"]


def may_send(by: str, command: Command) -> bool:
    return by == CHIEF or by.partition("-")[0] in HANDLERS[type(command)].roles


def folder_of(game: str) -> Path:
    """Where a game keeps its `static/`, `templates/` and `words/`, if it has any."""
    return Path(__file__).with_name(FOLDERS[game])


@cache
def part_of(game: str, part: Part) -> ModuleType | None:
    """What a game adds to a layer above the rules. It is imported at first use, so that judging
    a command does not load the typesetter or the command line."""
    if not (folder_of(game) / f"{part}.py").exists():
        return None
    return import_module(f"contest.games.{FOLDERS[game]}.{part}")
