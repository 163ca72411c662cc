"""The processes that a row starts: servers that it stops again, and commands that it times."""

import os
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from bench.figures import BenchError
from bench.wire import HOST

CONTEST = [sys.executable, "-m", "contest"]
ROOT = Path(__file__).parents[1]
PATIENCE_S = 120
MEGABYTE = 1e6
RATE_LIMIT = 100_000_000
"""The limiter does its work, but lets a day through in seconds."""


class Server(NamedTuple):
    pid: int
    port: int


class Run(NamedTuple):
    seconds: float
    peak_mb: float
    output: bytes


def peer(module: str, *arguments: object) -> list[str]:
    return [sys.executable, "-m", f"bench.peers.{module}", *map(str, arguments)]


def free_port() -> int:
    with socket.create_server((HOST, 0)) as listener:
        return int(listener.getsockname()[1])


def _environment(folder: Path) -> dict[str, str]:
    """The product's defaults, whatever the shell has set. Never the user's own Redis or data."""
    kept = {k: v for k, v in os.environ.items() if not k.startswith(("CONTEST_", "REDIS_"))}
    return kept | {"CONTEST_DATA": str(folder), "CONTEST_RATE_LIMIT": str(RATE_LIMIT)}


@contextmanager
def listening(command: list[str], port: int, folder: Path) -> Iterator[Server]:
    """Its log goes to a file in `folder`, as a real server's would."""
    log_path = folder / f"server-{port}.log"
    with log_path.open("wb") as log:
        process = subprocess.Popen(
            command, cwd=ROOT, env=_environment(folder), stdout=log, stderr=log
        )
    try:
        deadline = time.monotonic() + PATIENCE_S
        while not _is_open(port):
            if process.poll() is not None or time.monotonic() > deadline:
                raise BenchError(f"A server did not start: {log_path.read_text()[-1000:]}")
            time.sleep(0.005)
        yield Server(process.pid, port)
    finally:
        process.terminate()
        process.wait()


def _is_open(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex((HOST, port)) == 0


def timed(command: list[str], folder: Path, cwd: Path = ROOT) -> Run:
    """From the interpreter's start to its exit."""
    report = folder / "stopwatch"
    stopwatch = [sys.executable, "-I", "-S", str(ROOT / "bench" / "stopwatch.py"), str(report)]
    done = subprocess.run(
        [*stopwatch, *command], cwd=cwd, env=_environment(folder), capture_output=True, check=False
    )
    if done.returncode:
        raise BenchError(f"{' '.join(command[2:])} failed: {done.stderr.decode()[-1000:]}")
    seconds, peak_bytes = map(float, report.read_text().split())
    return Run(seconds, peak_bytes / MEGABYTE, done.stdout)


def peak_mb(pid: int) -> float:
    """Of a process that still runs. Only Linux tells."""
    status = Path(f"/proc/{pid}/status").read_text()
    return int(status.partition("VmHWM:")[2].split()[0]) * 1024 / MEGABYTE
