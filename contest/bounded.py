"""Work on a user's file, in a child process with limits on memory and time.

A file of a few kilobytes can unpack to gigabytes, or keep a library busy for minutes, and a library
in C or Rust can neither be interrupted nor survive a failed allocation.
"""

import os
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from typing import Any, TypeVar, TypeVarTuple, get_type_hints

import msgspec

from contest.errors import BadInputError, WordedError

MAX_MEMORY_BYTES = 512 * 2**20
MAX_SECONDS = 120
"""By the clock, for the whole call."""

TOO_MUCH_MEMORY = f"it needs more memory than the limit of {MAX_MEMORY_BYTES // 2**20} MB"

_WATCH_EVERY_S = 0.01
_STEP = "\0step "

_Arguments = TypeVarTuple("_Arguments")
_Result = TypeVar("_Result")
_Refusal = tuple[str, dict[str, str | int] | None]  # A key with its values, or a sentence.


class ChildFailedError(BadInputError):
    """`kind` is `memory` or `time`, with that limit as `detail`, or `crash`, with its last line."""

    def __init__(self, kind: str, detail: str, page: str = "", cure: str = "") -> None:
        cause = {
            "memory": TOO_MUCH_MEMORY,
            "time": f"it takes longer than the limit of {detail} s",
            "crash": f"it could not be opened ({detail})",
        }[kind]
        super().__init__(f"on page {page}, {cause}. {cure}" if page else f"{cause}. {cure}")
        self.kind, self.detail, self.page = kind, detail, page


def run_bounded(
    function: Callable[[*_Arguments], _Result], *arguments: *_Arguments, cure: str = ""
) -> _Result:
    """Calls a module's function in the child. Values cross by msgpack, as its annotations say.

    Raises the function's own `BadInputError`, or one that names the limit and ends with `cure`.
    """
    with tempfile.TemporaryDirectory() as folder:
        call, answer, log = (Path(folder, name) for name in ("call", "answer", "log"))
        call.write_bytes(msgspec.msgpack.encode(arguments))
        command = [sys.executable, "-P", "-m", __name__, function.__module__, function.__name__]
        with (
            log.open("wb") as output,
            subprocess.Popen(
                [*command, call, answer],
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
                env=os.environ | {"TMPDIR": folder},  # A killed child leaves nothing behind.
            ) as child,
        ):
            try:
                excess = _watch(child)
            finally:
                child.kill()
        if excess or child.returncode:
            output_text = log.read_text("utf-8", "replace")
            raise ChildFailedError(*_failure(excess, child.returncode, output_text), cure)
        outcome = msgspec.msgpack.decode(answer.read_bytes(), type=tuple[_Refusal, msgspec.Raw])
    (cause, values), packed = outcome
    if cause:
        raise BadInputError(cause) if values is None else WordedError(cause, **values)
    result: _Result = msgspec.msgpack.decode(packed, type=get_type_hints(function)["return"])
    return result


def begin_step(seconds: float, page: int | None = None) -> None:
    """In the child: what follows may take so much processor time, which a busy machine does not
    use up. A refusal names the `page`."""
    print(f"\n{_STEP}{seconds:g} {page or ''}", file=sys.stderr, flush=True)
    if sys.platform != "win32":
        signal.setitimer(signal.ITIMER_PROF, seconds)  # Its signal ends the process.


def _watch(child: subprocess.Popen[bytes]) -> str:
    """Waits until the child ends or passes a limit, and says which.

    Memory is watched from outside, since only Linux can cap it, and since pdfium silently leaves
    out a picture for which an allocation fails.
    """
    import psutil

    deadline = time.monotonic() + MAX_SECONDS
    while child.poll() is None:
        with suppress(psutil.Error):  # It has just ended.
            if psutil.Process(child.pid).memory_info().rss > MAX_MEMORY_BYTES:
                return "memory"
        if time.monotonic() > deadline:
            return "time"
        time.sleep(_WATCH_EVERY_S)
    return ""


def _failure(excess: str, status: int, log: str) -> tuple[str, str, str]:
    step, _, output = log.rpartition(_STEP)[2].partition("\n") if _STEP in log else ("", "", log)
    seconds, _, page = step.strip().partition(" ")
    if excess == "time":
        return "time", str(MAX_SECONDS), ""
    if excess or "memory allocation" in output or "MemoryError" in output:  # Rust's, and Python's.
        return "memory", str(MAX_MEMORY_BYTES // 2**20), page
    if sys.platform != "win32" and status == -signal.SIGPROF:
        return "time", seconds, page
    return "crash", output.strip().rpartition("\n")[2] or str(status), page


def _cap_this_process() -> None:
    """In case the parent is late with its watch, or gone."""
    if sys.platform == "win32":
        return
    import resource

    caps = {
        resource.RLIMIT_DATA: 4 * MAX_MEMORY_BYTES,
        resource.RLIMIT_CPU: MAX_SECONDS + 1,
        resource.RLIMIT_CORE: 0,
    }
    for kind, cap in caps.items():
        with suppress(ValueError, OSError):  # A lower cap is in force, or the system has none.
            resource.setrlimit(kind, (cap, cap))


def _serve(module: str, name: str, call: str, answer: str) -> None:
    _cap_this_process()
    function = getattr(import_module(module), name)
    types = [kind for key, kind in get_type_hints(function).items() if key != "return"]
    packed = msgspec.msgpack.decode(Path(call).read_bytes(), type=list[msgspec.Raw])
    arguments = [msgspec.msgpack.decode(a, type=t) for a, t in zip(packed, types, strict=True)]
    outcome: tuple[_Refusal, Any]
    try:
        outcome = ("", None), function(*arguments)
    except WordedError as error:
        outcome = (error.key, error.values), None
    except BadInputError as error:
        outcome = (str(error), None), None
    Path(answer).write_bytes(msgspec.msgpack.encode(outcome))


if __name__ == "__main__":
    _serve(*sys.argv[1:])
