"""`contest serve` runs everything. `contest web` runs the web server alone."""

import os
import socket
import sys
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter, validators

from contest.errors import LogUnavailableError
from contest.hosting import environment
from contest.hosting.logs import configure_logs

Port = Annotated[int, Parameter(validator=validators.Number(gte=0, lte=65535))]


def serve(*, host: str = "127.0.0.1", port: Port = 8000, backups: Path | None = None) -> None:
    """Run the web server, the worker and Redis, and restart any that dies.

    Parameters
    ----------
    host
        The address to listen on. 0.0.0.0 lets the hall's phones in.
    port
        The port to listen on.
    backups
        A folder for rolling backups, best on a USB stick. Default: CONTEST_BACKUPS.
    """
    from contest.hosting.addresses import hall_addresses
    from contest.hosting.supervisor import serving

    if not environment.is_posix() and environment.outside_redis_url():
        _say(environment.needs_posix("The worker"), "Only the web server is starting.")
        web(host=host, port=port)
        return
    configure_logs()
    folder = environment.backup_folder(backups)
    with serving(host, port, {environment.BACKUPS: str(folder or "")}) as served:
        print(f"Serving at {served.url}/. Ctrl-C stops it.", flush=True)
        if host == "0.0.0.0":
            for interface, address in hall_addresses():
                _say(f"Phones on {interface} reach it at http://{address}:{served.port}/.")
        elif host in ("127.0.0.1", "::1", "localhost"):
            _say("Only this machine can reach it. For the hall, add --host 0.0.0.0.")
        _say(f"Backups go to {folder}." if folder else "For backups, add --backups FOLDER.")
        served.wait()


def web(*, host: str = "127.0.0.1", port: Port = 8000) -> None:
    """Run the web server alone, as the Procfile does.

    Parameters
    ----------
    host
        The address to listen on. 0.0.0.0 lets the hall's phones in.
    port
        The port to listen on.
    """
    from contest.hosting.shutdown import stoppable
    from contest.hosting.start_up import greet_redis
    from contest.hosting.web_server import listen, run_web_server

    configure_logs()
    if environment.is_supervised():
        listener = socket.socket(fileno=int(os.environ[environment.SUPERVISED]))
    else:
        listener = listen(host, port)
    with stoppable(), listener, environment.redis_url() as url:
        if not environment.is_supervised():
            try:
                greet_redis(url)
            except LogUnavailableError as error:
                _say(f"contest: {error}", "Until it answers, requests get 503.")
        run_web_server(listener, url)


def _say(*sentences: str) -> None:
    print(*sentences, file=sys.stderr, flush=True)
