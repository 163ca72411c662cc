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
from contextlib import closing, contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import IO, Self
from urllib.parse import quote

from contest.errors import BadInputError, LogUnavailableError
from contest.hosting.binary import redis_server, release_of, writer_of
from contest.hosting.disk import as_unicode, sync_folder
from contest.store.embedded import PATIENCE_S, Control

FILES = "appendonlydir"
START_ATTEMPTS = 5
MAX_SOCKET_PATH = 100
FULL_DISK = 1_000_000
_OPTIONS = {
    "port": "0",
    "unixsocketperm": "600",
    "appendonly": "yes",
    "appendfsync": "always",
    "maxmemory-policy": "noeviction",
    "save": "",
    "slowlog-max-len": "0",  # The slow log would keep pupils' names after they are erased.
    "enable-protected-configs": "local",  # Lets `rescue` give it another folder.
}
_DAMAGE = re.compile(
    r"Bad file format|check-aof|manifest|Unrecoverable|Error reading|Unknown command|doesn't exist"
    r"|RDB (?:file|CRC|format)|Wrong signature"
)


class DamagedFilesError(LogUnavailableError):
    """A program that runs, and is of the kind that wrote the files, cannot load them."""


class EmbeddedRedis:
    def __init__(self, data: Path, *, starts: bool = True) -> None:
        """A child of `serve` has `starts` off: it leaves starting the server to its supervisor."""
        self._starts = starts
        self.folder = data / "redis"
        self.files = self.folder / FILES
        self.socket = _socket_path(self.folder)
        self.url = f"unix://{quote(str(self.socket))}"
        self._control = Control(self.socket)
        self._child: subprocess.Popen[bytes] | None = None
        self._make_folders()

    def __enter__(self) -> Self:
        self._users = self._lock("users", fcntl.LOCK_SH)
        try:
            if self._starts:
                self.ensure_running()
        except BaseException:
            self._users.close()
            self._control.close()
            raise
        return self

    def __exit__(self, *_: object) -> None:
        with self._users, closing(self._control):
            fcntl.flock(self._users, fcntl.LOCK_UN)
            # If the folder was deleted, a new lock file does not show who else uses the server.
            if _try_lock(self._users) and (self._child or self._is_running()):
                self._stop()

    def ensure_running(self) -> bool:
        """Start the server unless it runs, and wait for its data. Says whether it was started."""
        if self._control.answers():
            return False
        with self._lock("start", fcntl.LOCK_EX):
            started = False
            # Retry: another process's server may be stopping, or ours may be killed as it loads.
            for _ in range(START_ATTEMPTS):
                with (self.folder / "server.lock").open("ab") as lock:
                    if _try_lock(lock):
                        self._start(lock)
                        started = True
                if not _wait_for(lambda: self._control.answers() or not self._is_running()):
                    break
                if self._control.answers():
                    return started
                if started and self._child and self._child.wait() > 0:
                    break
        if started:
            raise self._why_not()
        raise LogUnavailableError(f"The embedded Redis in {self.folder} does not answer.")

    def is_on_disk(self) -> bool:
        """Whether the server's files are where the next start will look for them."""
        with suppress(FileNotFoundError, NotADirectoryError):
            held, there = os.fstat(self._users.fileno()), Path(self._users.name).stat()
            is_ours = os.path.samestat(held, there)
            # A rewrite may replace the files between reading their list and looking for them.
            return is_ours and self.socket.exists() and any(_is_whole(self.files) for _ in range(2))
        return False

    def rescue(self) -> bool:
        """Save the data of a server whose files were deleted or moved, and stop it.

        Until that works, the server refuses writes. Says whether there was a server to save.
        """
        if is_running := self._control.answers():
            self._control.refuse_writes()
        self._make_folders()
        with self._lock("start", fcntl.LOCK_EX):
            if is_running:
                self._save_from_memory()
            with self._users:
                self._users = self._lock("users", fcntl.LOCK_SH)
        return is_running

    @contextmanager
    def stopped(self) -> Iterator[None]:
        """Keep the server stopped and every other user out, so that its files can be changed."""
        with (self.folder / "users.lock").open("ab") as users, closing(self._control):
            if not _try_lock(users):
                raise BadInputError(
                    f"{self.folder.parent} is in use. Stop `contest serve` first, with Ctrl-C."
                )
            self._stop()
            yield

    def replace_files(self, files: Path) -> Path:
        """Give the stopped server these files. Returns the folder where its old ones are kept."""
        data = self.folder.parent
        kept = Path(tempfile.mkdtemp(prefix=f"damaged-{datetime.now(UTC):%Y-%m-%d}-", dir=data))
        if self.files.exists():
            self.files.rename(kept / FILES)
        else:
            kept.rmdir()
        files.rename(self.files)
        for folder in (kept, data, self.folder):
            sync_folder(folder)
        return kept

    def _save_from_memory(self) -> None:
        rescued = self.folder / "rescued"
        rescued.mkdir(exist_ok=True)
        if not (self._control.write_files_in(rescued) and _is_whole(rescued / FILES)):
            raise LogUnavailableError(f"Redis could not write its files in {rescued}.")
        # A command that found the folder empty may have started a second server there.
        with closing(Control(self.socket)) as second:
            second.shut_down()
        self._stop()
        self.replace_files(rescued / FILES)

    def _make_folders(self) -> None:
        try:
            _make_private(self.folder)
            _make_private(self.socket.parent)
        except OSError as error:
            cause = f"The data folder {self.folder.parent} cannot be used: {error.strerror}."
            raise BadInputError(cause) from None

    def _lock(self, name: str, kind: int) -> IO[bytes]:
        file = (self.folder / f"{name}.lock").open("ab")
        fcntl.flock(file, kind)
        return file

    def _start(self, lock: IO[bytes]) -> None:
        if self._child:
            self._child.wait()
        self._program = redis_server(writer_of(self.files))
        if release_of(self._program) is None:
            advice = f"Delete {self._program.parents[1]} to have it installed anew."
            raise BadInputError(f"{self._program} cannot run. {advice}")
        options = _OPTIONS | {"unixsocket": str(self.socket)}
        flags = [part for name, value in options.items() for part in (f"--{name}", value)]
        with (self.folder / "redis.log").open("ab") as log:
            self._log_start = log.tell()
            self._child = subprocess.Popen(
                [self._program, *flags],
                cwd=self.folder,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                pass_fds=[lock.fileno()],
                # Ctrl-C must not reach Redis: `_stop` ends it after all else.
                start_new_session=True,
                umask=0o077,
                env={**os.environ, "LC_ALL": "C"},  # It will not start in a missing locale.
            )

    def _why_not(self) -> LogUnavailableError:
        log = self.folder / "redis.log"
        said = log.read_bytes()[self._log_start :].decode(errors="replace")
        release, writer = release_of(self._program), writer_of(self.files)
        if shutil.disk_usage(self.folder).free < FULL_DISK:
            cause = f"the disk of {self.folder} is full. Delete other files."
        elif not _DAMAGE.search(said):
            cause = f"{self._program} stopped, and its log is {log}."
        elif release and not release.reads_files_of(writer):
            cause = (
                f"{writer} wrote {self.folder}, and {release} ({self._program}) cannot read that. "
                f"Put {writer} or a later version on PATH. The data is untouched."
            )
        else:
            cause = "its append-only file is damaged. Run `contest repair`."
            return DamagedFilesError(f"Redis cannot start: {cause}")
        return LogUnavailableError(f"Redis cannot start: {cause}")

    def _stop(self) -> None:
        self._control.shut_down()
        _wait_for(lambda: not self._is_running())
        if self._child:
            with suppress(subprocess.TimeoutExpired):
                self._child.wait(1)

    def _is_running(self) -> bool:
        path = self.folder / "server.lock"
        with suppress(FileNotFoundError, NotADirectoryError), path.open("ab") as lock:
            return not _try_lock(lock)
        return False


def _is_whole(files: Path) -> bool:
    """Whether every file that the manifest lists is there."""
    with suppress(FileNotFoundError):
        manifest = (files / "appendonly.aof.manifest").read_text(errors="replace")
        listed = re.findall(r"(?m)^file (\S+) .*type [bi]", manifest)
        return all((files / name).exists() for name in listed)
    return False


def _socket_path(folder: Path) -> Path:
    """In the folder, unless its name is too long for a socket, or cannot stand in a URL."""
    path = folder / "redis.sock"
    if len(bytes(path)) <= MAX_SOCKET_PATH and as_unicode(path) == str(path):
        return path
    name = f"contest-{os.getuid()}-{hashlib.sha256(bytes(folder)).hexdigest()[:16]}"
    return Path("/tmp" if Path("/tmp").is_dir() else tempfile.gettempdir(), name, "redis.sock")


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
