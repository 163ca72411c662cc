"""Runs the web server, the worker and the embedded Redis, and restarts whichever dies."""

import os
import socket
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

import httpx
import structlog

from contest.errors import BadInputError, ContestError
from contest.hosting import environment
from contest.hosting.addresses import url_of
from contest.hosting.folders import data_folder
from contest.hosting.shutdown import GRACE_S, stoppable
from contest.hosting.start_up import check_jobs_redis, check_settings, greet_redis
from contest.hosting.tls import Certificate
from contest.hosting.web_server import listen
from contest.store.alarms import Alarm, give_notice
from contest.store.blocking import run_on_store
from contest.store.contests import Store

if TYPE_CHECKING:
    from contest.hosting.embedded import EmbeddedRedis

POLL_S = 0.1
MAX_REST_S = 2.0
STEADY_S = 5.0
PORT_PATIENCE_S = 3.0
START_PATIENCE_S = 120.0

logger = structlog.get_logger()


@dataclass(frozen=True)
class Served:
    url: str
    redis_url: str
    port: int

    def wait(self) -> None:
        """Serve until Ctrl-C or SIGTERM, which raise `SystemExit(0)`."""
        while True:
            time.sleep(3600)


@contextmanager
def serving(
    host: str,
    port: int,
    check_redis: Callable[[str], None],
    variables: Mapping[str, str] | None = None,
    certificate: Certificate | None = None,
) -> Iterator[Served]:
    """Everything that `contest serve` runs, ready to answer. `variables` go to the children.

    `check_redis` is given Redis's URL before any child starts, and raises to stop the start.
    """
    environment.require_posix(
        "The worker" if environment.outside_redis_url() else "The embedded Redis"
    )
    check_settings()
    variables = {**os.environ, **(variables or {})}
    with ExitStack() as stack:
        stack.enter_context(stoppable())
        # Held here, so that while the web server restarts a phone waits and is not turned away.
        listener = stack.enter_context(_listen_patiently(host, port))
        if url := environment.outside_redis_url():
            greet_redis(url)
        else:
            from contest.hosting.embedded import EmbeddedRedis

            redis = stack.enter_context(EmbeddedRedis(data_folder()))
            stack.enter_context(_kept_running("redis", partial(_keep_redis, redis)))
            url = redis.url
        check_jobs_redis(url)
        check_redis(url)
        env = {**variables, environment.SUPERVISED: str(listener.fileno())}
        flags = [f"--host={host}", *certificate.as_flags()] if certificate else []
        web = stack.enter_context(closing(_Child(["contest", "web", *flags], env, listener)))
        worker = stack.enter_context(closing(_Child(["workers"], env)))
        stack.enter_context(_kept_running("worker", worker.ensure_running))
        own_url = _own_url(listener, certificate)
        _wait_until_healthy(web, own_url)
        stack.enter_context(_kept_running("web", web.ensure_running))
        yield Served(own_url, url, listener.getsockname()[1])


class _Child:
    """A Python module that runs for as long as its standard input is open: see `shutdown`."""

    def __init__(
        self, arguments: list[str], env: dict[str, str], listener: socket.socket | None = None
    ) -> None:
        # -P: a folder named `contest` in the working directory must not shadow the package.
        self._command = [sys.executable, "-P", "-m", *arguments]
        self._env = env
        self._shared = [listener.fileno()] if listener else []
        self._start()

    def close(self) -> None:
        with self.process:
            self.process.terminate()
            try:
                self.process.wait(GRACE_S)
            except subprocess.TimeoutExpired:
                self.process.kill()

    def ensure_running(self) -> bool:
        if self.process.poll() is None:
            return False
        self.process.communicate()  # Closes its pipe.
        self._start()
        return True

    def _start(self) -> None:
        self.process = subprocess.Popen(
            self._command,
            env=self._env,
            stdin=subprocess.PIPE,
            pass_fds=self._shared,
            start_new_session=True,  # Ctrl-C reaches the supervisor, which stops each in order.
        )


def _keep_redis(redis: "EmbeddedRedis") -> bool:
    if redis.is_on_disk() or not redis.rescue():
        return redis.ensure_running()
    alarm = Alarm.of("data_folder_rewritten", folder=str(redis.folder.parent))

    async def tell_each_chief(store: Store) -> None:
        for contest_id in await store.ids():
            await give_notice(store, contest_id, alarm)

    redis.ensure_running()
    logger.error(alarm.message)
    run_on_store(redis.url, tell_each_chief)
    return False


@contextmanager
def _kept_running(name: str, ensure_running: Callable[[], bool]) -> Iterator[None]:
    """Keep calling `ensure_running`, which says whether it had to start anything."""
    stopping = threading.Event()

    def keep() -> None:
        rest_s, started = POLL_S, 0.0
        while not stopping.wait(rest_s):
            try:
                if not ensure_running():
                    rest_s = POLL_S if time.monotonic() - started > STEADY_S else rest_s
                    continue
                logger.warning("restarted a process that had died", process=name)
            except (ContestError, OSError) as error:
                logger.error("could not restart a process", process=name, cause=str(error))
            rest_s, started = min(MAX_REST_S, 2 * rest_s), time.monotonic()

    keeper = threading.Thread(target=keep, daemon=True)
    keeper.start()
    try:
        yield
    finally:
        stopping.set()
        keeper.join()


def _listen_patiently(host: str, port: int) -> socket.socket:
    """The web server of a supervisor that was just killed may need a moment to let go."""
    deadline = time.monotonic() + PORT_PATIENCE_S
    while time.monotonic() < deadline:
        with suppress(BadInputError):
            return listen(host, port)
        time.sleep(POLL_S)
    return listen(host, port)


def _own_url(listener: socket.socket, certificate: Certificate | None) -> str:
    host, port = listener.getsockname()[:2]
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return url_of("https" if certificate else "http", host, port)


def _wait_until_healthy(web: _Child, url: str) -> None:
    deadline = time.monotonic() + START_PATIENCE_S
    while not _answers(url):
        status = web.process.poll()
        if (status is not None and status > 0) or time.monotonic() > deadline:
            raise BadInputError("The web server did not start.")
        web.ensure_running()
        time.sleep(POLL_S)


def _answers(url: str) -> bool:
    """Not `/healthz`, which would wait until a long log has been read."""
    with suppress(httpx.TransportError):
        return bool(httpx.get(f"{url}/metrics", timeout=1, trust_env=False, verify=False))
    return False
