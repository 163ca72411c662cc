"""A text file that is too long to hold in memory, to be read line by line more than once."""

import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import IO

from contest.files.faults import PlacedError
from contest.files.limits import MB
from contest.files.text import STANDARD_INPUT, decode, read_bytes

BLOCK = 4 * MB
MAX_BLOCK = 50 * MB
"""Only UTF-8 and the like, with `\\n` in each line end, can be cut into blocks."""


@contextmanager
def spooled_lines(path: Path, max_bytes: int, max_lines: int) -> Iterator[IO[str]]:
    """A temporary copy of the text, with `\\n` at the end of every line."""
    with tempfile.SpooledTemporaryFile(BLOCK, "w+", encoding="utf-8", newline="\n") as copy:
        lines = 0
        for block in _blocks(path, max_bytes):
            # The blank lines in front give a fault in this block its right line number.
            text = decode(b"\n" * lines + block, path)[lines:]
            if text.strip() and lines + text.rstrip().count("\n") >= max_lines:
                raise PlacedError(path, f"it has more lines than the limit of {max_lines:,}")
            lines = min(max_lines, lines + text.count("\n"))
            copy.write(text)
        copy.write("\n")
        yield copy


def _blocks(path: Path, max_bytes: int) -> Iterator[bytes]:
    """Each ends at the end of a line."""
    with nullcontext(sys.stdin.buffer) if path == STANDARD_INPUT else _opened(path) as file:
        size, known_size = 0, 0 if path == STANDARD_INPUT else path.stat().st_size
        while block := file.read(BLOCK):
            is_wide = size == 0 and b"\0" in block[:400]  # UTF-16 or UTF-32
            block += (file.read if is_wide else file.readline)(MAX_BLOCK + 1 - len(block))
            if max(known_size, size := size + len(block)) > max_bytes:
                raise PlacedError(path, _too_large(max_bytes))
            if len(block) > MAX_BLOCK:
                raise PlacedError(
                    path, f"{_too_large(MAX_BLOCK)}. A longer one must be UTF-8 lines"
                )
            yield block


def _opened(path: Path) -> IO[bytes]:
    try:
        return path.open("rb")
    except (OSError, ValueError):
        read_bytes(path, 0)  # Raises the same fault, in the words of every other reader.
        raise


def _too_large(limit: int) -> str:
    return f"the file is larger than the limit of {limit // MB} MB"
