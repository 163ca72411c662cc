"""A real Redis, private to a data folder.

Every process that uses it holds a shared lock. The first to come starts the server and the last
to leave stops it, so any command works beside `contest serve` or without it. The server holds a
lock of its own, so two can never write the same files.
"""

import fcntl
import hashlib
import os
import re
import shutil
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, Self
from urllib.parse import quote

from contest.errors import BadInputError, LogUnavailableError
from contest.hosting.binary import redis_server
from contest.store.embedded import answers, shut_down

PATIENCE_S = 60
START_ATTEMPTS = 5
MAX_SOCKET_PATH = 100
LOG_TAIL = 10_000
FULL_DISK = 1_000_000
_DAMAGE = re.compile(
    rb"Bad file format|check-aof|manifest|Unrecoverable|Error reading|Unknown command|doesn't exist"
    rb"|RDB (?:file|CRC)|Wrong signature"
)


class EmbeddedRedis:
    def __init__(self, data: Path, *, starts: bool = True) -> None:
        """A child of `serve` has `starts` off: it leaves starting the server to its supervisor."""
        self._starts = starts
        self.folder = data / "redis"
        try:
            _make_private(self.folder)
            self.socket = _socket_path(self.folder)
        except OSError as error:
            raise BadInputError(
                f"The data folder {data} cannot be used: {error.strerror}."
            ) from None
        self.url = f"unix://{quote(str(self.socket))}"
        self._child: subprocess.Popen[bytes] | None = None

    def __enter__(self) -> Self:
        self._users = (self.folder / "users.lock").open("ab")
        fcntl.flock(self._users, fcntl.LOCK_SH)
        try:
            if self._starts:
                self.ensure_running()
        except BaseException:
            self._users.close()
            raise
        return self

    def __exit__(self, *_: object) -> None:
        with self._users:
            fcntl.flock(self._users, fcntl.LOCK_UN)
            if _try_lock(self._users):
                self._stop()

    def ensure_running(self) -> bool:
        """Start the server unless it runs, and wait for its data. Says whether it was started."""
        with (self.folder / "start.lock").open("ab") as starting:
            fcntl.flock(starting, fcntl.LOCK_EX)
            started = False
            # Another's server may be dying just now, or one of ours may be killed as it loads.
            for _ in range(START_ATTEMPTS):
                with (self.folder / "server.lock").open("ab") as lock:
                    if _try_lock(lock):
                        self._start(lock)
                        started = True
                if _wait_for(lambda: answers(self.socket) or not self._is_running()):
                    if answers(self.socket):
                        return started
                    if not (started and self._child and self._child.wait() > 0):
                        continue
                break
        raise LogUnavailableError(self._why_not())

    @contextmanager
    def stopped(self) -> Iterator[None]:
        """Keep the server stopped and every other user out, so that its files can be changed."""
        with (self.folder / "users.lock").open("ab") as users:
            if not _try_lock(users):
                raise BadInputError(
                    f"{self.folder.parent} is in use. Stop `contest serve` first, with Ctrl-C."
                )
            self._stop()
            yield

    def _why_not(self) -> str:
        log = self.folder / "redis.log"
        last_start = log.read_bytes()[-LOG_TAIL:].rpartition(b"oO0OoO0OoO0Oo")[2]
        if shutil.disk_usage(self.folder).free < FULL_DISK:
            return f"Redis cannot start: the disk of {self.folder} is full. Delete other files."
        if b"handle RDB format version" in last_start:
            return f"{redis_server()} is older than the Redis that wrote {self.folder}. Upgrade it."
        if _DAMAGE.search(last_start):
            return "Redis cannot start: its append-only file is damaged. Run `contest repair`."
        return f"The embedded Redis did not start. Its log is {log}."

    def _start(self, lock: IO[bytes]) -> None:
        if self._child:
            self._child.wait()
        options = {
            "port": "0",
            "unixsocket": str(self.socket),
            "unixsocketperm": "600",
            "appendonly": "yes",
            "appendfsync": "always",
            "maxmemory-policy": "noeviction",
            "save": "",
            "slowlog-max-len": "0",  # It would remember pupils' names after they are erased.
        }
        flags = [part for name, value in options.items() for part in (f"--{name}", value)]
        with (self.folder / "redis.log").open("ab") as log:
            self._child = subprocess.Popen(
                [redis_server(), *flags],
                cwd=self.folder,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                pass_fds=[lock.fileno()],
                start_new_session=True,  # Ctrl-C must reach it last, through `_stop`.
                umask=0o077,
                env={**os.environ, "LC_ALL": "C"},  # It will not start in a missing locale.
            )

    def _stop(self) -> None:
        shut_down(self.socket)
        _wait_for(lambda: not self._is_running())
        if self._child:
            with suppress(subprocess.TimeoutExpired):
                self._child.wait(1)

    def _is_running(self) -> bool:
        with (self.folder / "server.lock").open("ab") as lock:
            return not _try_lock(lock)


def _socket_path(folder: Path) -> Path:
    """In the folder, unless that is too long for a socket's name."""
    path = folder / "redis.sock"
    if len(bytes(path)) <= MAX_SOCKET_PATH:
        return path
    name = f"contest-{os.getuid()}-{hashlib.sha256(bytes(folder)).hexdigest()[:16]}"
    short = Path("/tmp" if Path("/tmp").is_dir() else tempfile.gettempdir()) / name
    _make_private(short)
    return short / "redis.sock"


def _make_private(folder: Path) -> None:
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    if folder.lstat().st_uid != os.getuid():
        raise BadInputError(f"{folder} belongs to another user.")
    folder.chmod(0o700)


def _try_lock(file: IO[bytes]) -> bool:
    try:
        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True


def _wait_for(condition: Callable[[], bool]) -> bool:
    deadline = time.monotonic() + PATIENCE_S
    while not condition():
        if time.monotonic() > deadline:
            return False
        time.sleep(0.01)
    return True
