"""The table of games. Nothing else outside a game's own folder names one."""

from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Literal

FOLDERS = {"sudoku-2012": "sudoku2012", "none": "none"}

Part = Literal["cli", "files", "history", "printouts", "rehearsal", "rulings"]


def folder_of(game: str) -> Path:
    """Where a game keeps its `static/`, `templates/` and `words/`, if it has any."""
    return Path(__file__).with_name(FOLDERS[game])


def part_of(game: str, part: Part) -> ModuleType | None:
    """What a game adds to a layer above the rules. It is imported at first use, so that judging
    a command does not load the typesetter or the command line."""
    if not (folder_of(game) / f"{part}.py").exists():
        return None
    return import_module(f"contest.games.{FOLDERS[game]}.{part}")
