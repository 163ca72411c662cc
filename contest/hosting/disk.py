"""Writing files so that a power cut leaves them whole, and naming them."""

import os
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

UNFINISHED = ".unfinished"


def sync(descriptor: int) -> None:
    """As Redis does it. On macOS, `fsync` leaves the data in the drive's own cache."""
    if sys.platform == "darwin":
        import fcntl

        with suppress(OSError):  # Network drives and some sticks do not support it.
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
            return
    os.fsync(descriptor)


def sync_folder(folder: Path) -> None:
    with suppress(OSError):  # Windows, and some sticks' file systems, cannot do it.
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            sync(descriptor)
        finally:
            os.close(descriptor)


@contextmanager
def written_whole(path: Path) -> Iterator[IO[bytes]]:
    """The file appears whole or not at all, is its owner's alone, and is synced to the disk."""
    descriptor, unfinished = tempfile.mkstemp(UNFINISHED, f".{path.name}.", path.parent)
    try:
        with os.fdopen(descriptor, "wb") as file:
            yield file
            file.flush()
            sync(descriptor)
        Path(unfinished).replace(path)
    finally:
        with suppress(OSError):
            Path(unfinished).unlink()
    sync_folder(path.parent)


def as_unicode(text: Path | str) -> str:
    """A path need not be UTF-8, but JSON must be. Each stray byte is shown as an escape."""
    return str(text).encode(errors="surrogateescape").decode(errors="backslashreplace")
