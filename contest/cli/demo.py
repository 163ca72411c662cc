"""`contest demo`: a sample contest from start to audit, on a real server."""

import math
import os
import secrets
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from functools import partial
from typing import Annotated

from cyclopts import Parameter

from contest.errors import BadInputError
from contest.hosting import environment
from contest.plugin.installed import DEFAULT_GAME

HOST = "127.0.0.1"
USUAL_PORT = 8000
USUAL_SECONDS = 55
MAX_SECONDS = 90 * 60


def demo(
    *,
    game: str = DEFAULT_GAME,
    port: int | None = None,
    exit: Annotated[bool, Parameter(negative="")] = False,
    seconds: float | None = None,
) -> int:
    """Start everything, play a sample contest quickly, and audit it.

    Parameters
    ----------
    game
        The game to play, with its sample settings.
    port
        The port to listen on. Default: 8000, or any other if that is in use.
    exit
        Stop after the audit, instead of serving on.
    seconds
        How long the 90 minutes take; 0 is at full speed. Default: 55, or 0 with --exit.
    """
    from contest.backups.start_up import check_backups
    from contest.cli.demo_day import Show, demo_setup
    from contest.cli.prepare import check_game
    from contest.hosting.logs import configure_logs
    from contest.hosting.shutdown import stoppable
    from contest.hosting.supervisor import serving

    if seconds is None:
        seconds = 0 if exit else USUAL_SECONDS
    if not 0 <= seconds <= MAX_SECONDS:
        raise BadInputError(f"--seconds must be from 0 to {MAX_SECONDS}, not {seconds}.")
    check_game(game)
    configure_logs()
    quiet = {"CONTEST_LOG_LEVEL": os.environ.get("CONTEST_LOG_LEVEL", "warning")}
    port = _any_port() if port is None else port
    check = partial(check_backups, folder=environment.backup_folder())
    with stoppable(), _data_folder() as is_own, serving(HOST, port, check, quiet) as served:
        # Among other contests it must never take an id that one of them has, or will want.
        contest_id = "demo" if is_own else f"demo-{secrets.token_hex(4)}"
        setup = demo_setup(contest_id, game)
        with closing(Show(served, setup, math.ceil(seconds) or USUAL_SECONDS)) as show:
            print(f"Watch it at {served.url}/", flush=True)
            show.play(seconds)
            agrees = show.audit()
            if exit or not agrees:
                return 0 if agrees else 1
            show.play_on()
        print(f"Still serving at {served.url}/ until Ctrl-C.", flush=True)
        served.wait()
    return 0


def _any_port() -> int:
    from contest.hosting.web_server import listen

    with suppress(BadInputError), listen(HOST, USUAL_PORT):
        return USUAL_PORT
    return 0


@contextmanager
def _data_folder() -> Iterator[bool]:
    """A throw-away one, unless a folder or a Redis is named. Says whether it is."""
    if os.environ.get("CONTEST_DATA") or environment.outside_redis_url():
        yield False
        return
    with tempfile.TemporaryDirectory(prefix="contest-demo-") as folder:
        os.environ["CONTEST_DATA"] = folder
        try:
            yield True
        finally:
            del os.environ["CONTEST_DATA"]
