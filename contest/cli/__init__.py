"""The `contest` command. Exit status: 0 done, 1 something was found faulty, 2 bad input."""

import gc
import io
import os
import sys
from importlib import import_module
from typing import TYPE_CHECKING

from contest.errors import BrokenLogError, ContestError

if TYPE_CHECKING:
    from cyclopts import App

YOUNG_OBJECTS = 100_000
"""The collector's default of 700 costs imports and requests several per cent."""

COMMANDS = {
    "Try it": {"demo": "demo:demo"},
    "Before the day": {
        "init": "prepare:init",
        "pieces": ".games.sudoku2012.pieces_command:pieces",
        "check": "prepare:check",
        "rehearse": "rehearse:rehearse",
        "create": "contests:create",
        "update": "update:update",
        "list": "contests:list_contests",
        "keys": "contests:keys",
        "admin-key": "serve:admin_key",
        "print": "print_pack:print_pack",
        "doctor": "doctor:doctor",
    },
    "On the day": {
        "serve": "serve:serve",
        "web": "serve:web",
        "chief": "chief:app",
        "backup": "recovery:backup",
        "restore": "recovery:restore",
        "repair": "recovery:repair",
    },
    "Disputes": {
        "export": "contests:export",
        "replay": "verify:replay",
        "audit": "verify:audit",
        "timeline": "inspect:timeline",
        "explain": "inspect:explain",
        "compare": "inspect:compare",
        "play": "play:play",
        "score": ".games.sudoku2012.score_command:score",
    },
    "After the day": {
        "results": "results:results",
        "diplomas": "results:diplomas",
        "take-home": "results:take_home",
        "statistics": "results:statistics",
        "publish": "publish:publish",
        "erase-names": "recovery:erase_names",
        "delete": "contests:delete",
    },
    "Write a game": {"game": "game:app"},
    "Shell": {"completion": "completion:completion"},
}


def _version() -> str:
    from importlib.metadata import version

    return version("maso-contest")


def build_app(first_argument: str = "") -> "App":
    """With only the command that is named, if one is: a replay should not wait for typst."""
    from cyclopts import App, Group

    app = App(
        name="contest",
        help="Run a MaSo contest, from the team list to the diplomas.",
        version=_version,
        result_action="return_value",
    )
    is_named = any(first_argument in commands for commands in COMMANDS.values())
    for place, (title, commands) in enumerate(COMMANDS.items()):
        group = Group(title, sort_key=place)
        for name, target in commands.items():
            if name == first_argument or not is_named:
                module, _, command = target.partition(":")
                app.command(getattr(import_module(f".{module}", __name__), command), name=name)
                app[name].group = group
    return app


def run(arguments: list[str]) -> int:
    """Run a command and return its exit status. A command may return 1 itself."""
    if arguments == ["--version"]:  # It needs neither the parser nor any command.
        print(_version())
        return 0
    from cyclopts import CycloptsError

    try:
        app = build_app(*arguments[:1])
        return int(app(arguments, exit_on_error=False, print_error=False) or 0)
    except (CycloptsError, ContestError) as error:
        print(f"contest: {error}", file=sys.stderr)
        return 1 if isinstance(error, BrokenLogError) else 2
    except BrokenPipeError:
        # The reader has seen enough. Keep Python from complaining when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except OSError as error:
        place = f"{error.filename}: " if error.filename else ""
        print(f"contest: {place}{error.strerror or error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # Czech names, in any locale.
    gc.set_threshold(YOUNG_OBJECTS)
    sys.exit(run(sys.argv[1:]))
