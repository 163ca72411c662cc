"""Finds a Redis server program, installing conda-forge's once if the machine has none.

Redis and Valkey cannot read each other's files, nor those of a later version. The snapshot at the
base of an append-only file names the program that wrote it, so one that can read it is preferred.
"""

import os
import re
import shutil
import subprocess
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple

from contest.errors import BadInputError
from contest.hosting.conda import install
from contest.hosting.folders import cache_folder

LOWEST_MAJOR = 7
"""Older versions of Redis use a file layout that `contest repair` cannot read."""


class Release(NamedTuple):
    name: str
    major: int
    minor: int

    def __str__(self) -> str:
        return f"{self.name} {self.major}.{self.minor}"

    def reads_files_of(self, writer: "Release | None") -> bool:
        return writer is None or (self.name == writer.name and self >= writer)


def redis_server(writer: Release | None = None) -> Path:
    """The first program that can read what `writer` wrote, or else the first that runs."""
    others = []
    for program in _programs():
        if (release := release_of(program)) and release.major >= LOWEST_MAJOR:
            if release.reads_files_of(writer):
                return program
            others.append(program)
    try:
        return others[0] if others else install("redis", "redis-server >=7.2") / "redis-server"
    except BadInputError as error:
        advice = "Connect to the internet once, put redis-server on PATH, or set CONTEST_REDIS_URL."
        raise BadInputError(f"{error} {advice}") from None


@cache
def release_of(program: Path) -> Release | None:
    """None if it cannot run. The file's name says nothing: Valkey installs a `redis-server`."""
    with suppress(OSError, subprocess.SubprocessError):
        said = subprocess.run([program, "--version"], capture_output=True, check=True, timeout=30)
        if found := re.search(rb"^(Redis )?.* v=(\d+)\.(\d+)", said.stdout):
            return Release("Redis" if found[1] else "Valkey", int(found[2]), int(found[3]))
    return None


def writer_of(files: Path) -> Release | None:
    """Who wrote this folder of append-only files. None if it is new, or too damaged to tell."""
    for snapshot in files.glob("*.base.rdb"):
        with snapshot.open("rb") as file:
            if found := re.search(rb"(?s)(redis|valkey)-ver.(\d+)\.(\d+)", file.read(100)):
                return Release(found[1].decode().title(), int(found[2]), int(found[3]))
    return None


def _programs() -> Iterator[Path]:
    places = [(name, at) for name in ("redis-server", "valkey-server") for at in os.get_exec_path()]
    for name, folder in [*places, ("redis-server", str(cache_folder() / "redis" / "bin"))]:
        if found := shutil.which(name, path=folder):
            yield Path(found).absolute()
