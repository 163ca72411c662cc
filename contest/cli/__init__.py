"""The `contest` command. Exit status: 0 done, 1 something was found faulty, 2 bad input."""

import io
import os
import sys

from cyclopts import App, CycloptsError

from contest.errors import BrokenLogError, ContestError

# Each is imported only when it runs: a replay should not wait for the web server or typst.
COMMANDS = {
    "Try it": {"demo": "demo:demo"},
    "Before the day": {
        "init": "prepare:init",
        "pieces": "prepare:pieces",
        "check": "prepare:check",
        "rehearse": "rehearse:rehearse",
        "create": "contests:create",
        "keys": "contests:keys",
        "print": "printouts:print_pack",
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
        "score": "play:score",
    },
    "After the day": {
        "results": "printouts:results",
        "diplomas": "printouts:diplomas",
        "take-home": "printouts:take_home",
        "statistics": "printouts:statistics",
        "erase-names": "recovery:erase_names",
    },
}


def _version() -> str:
    from importlib.metadata import version

    return version("maso-contest")


def build_app() -> App:
    app = App(
        name="contest",
        help="Run a MaSo contest, from the team list to the diplomas.",
        version=_version,
        result_action="return_value",
    )
    for group, commands in COMMANDS.items():
        for name, target in commands.items():
            app.command(f"{__name__}.{target}", name=name, group=group)
    return app


def run(arguments: list[str]) -> int:
    """Run a command and return its exit status. A command may return 1 itself."""
    try:
        return int(build_app()(arguments, exit_on_error=False, print_error=False) or 0)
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
    sys.exit(run(sys.argv[1:]))
