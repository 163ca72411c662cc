"""A backup's stored form: gzip over one header line, and then the log exactly as it is exported.

The header ends in `,"check":"<64 hex digits>"}`, SHA-256 over the bytes before that ending. The
log's own chain cannot vouch for the secret, and gzip's checksum is lost if somebody unpacks it.
"""

import gzip
import zlib
from codecs import BOM_UTF8
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from hashlib import sha256
from pathlib import Path
from typing import IO, Annotated, Any

import msgspec
from msgspec import Meta, Struct

from contest.errors import BrokenLogError, NewerFormatError
from contest.events.record import Head
from contest.history.source import file_pages
from contest.history.validation import MAX_TIME_MS

FORMAT = 1
MAX_HEADER = 64 * 1024 * 1024
FASTEST = 1

_GZIP = b"\x1f\x8b"
_PEEK = 64
_START = b'{"backup":'
_ENDING = b',"check":"%b"}'
_ENDING_LENGTH = len(_ENDING % (b"0" * 64))


class _Versioned(Struct, frozen=True):
    backup: int


class Header(_Versioned, frozen=True):
    contest: str
    seq: int
    hash: str
    time: Annotated[int, Meta(ge=0, lt=MAX_TIME_MS)]  # The log's, when the backup was taken.
    secret: Annotated[bytes, Meta(min_length=1)]
    members: dict[int, str]

    @property
    def head(self) -> Head:
        return Head(self.seq, self.hash)


def write(file: IO[bytes], header: Header, lines: Iterable[bytes]) -> None:
    body = msgspec.json.encode(header)[:-1]
    with gzip.GzipFile("", "wb", FASTEST, file, mtime=0) as packed:
        packed.write(body + _ending(body) + b"\n")
        packed.writelines(line + b"\n" for line in lines)


@contextmanager
def opened(path: Path) -> Iterator[tuple[Header | None, Iterator[bytes]]]:
    """The checked header, and the log's lines, yet to be verified. An export has no header."""
    with path.open("rb") as stored:
        file: Any = gzip.GzipFile(fileobj=stored) if stored.peek(2).startswith(_GZIP) else stored
        count = 0

        def lines() -> Iterator[bytes]:
            nonlocal count
            for page in file_pages(file, str(path)):
                yield from page
                count += len(page)

        try:
            header = None
            if file.peek(_PEEK).removeprefix(BOM_UTF8).lstrip().startswith(_START):
                line = next(filter(bytes.strip, iter(lambda: file.readline(MAX_HEADER), b"")))
                header = _header(line.removeprefix(BOM_UTF8).strip(), path)
            yield header, lines()
        except (EOFError, zlib.error, gzip.BadGzipFile):
            raise BrokenLogError(count + 1, f"{path} is cut short or damaged") from None


def _header(line: bytes, path: Path) -> Header:
    try:
        found = msgspec.json.decode(line, type=_Versioned).backup
        if found > FORMAT:
            raise NewerFormatError(
                f"{path} is a backup of format {found}, and this version reads up to {FORMAT}. "
                "Upgrade to restore it."
            )
        if line.endswith(_ending(line[:-_ENDING_LENGTH])):
            return msgspec.json.decode(line, type=Header)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
        pass
    raise BrokenLogError(1, f"the header of {path} is damaged")


def _ending(body: bytes) -> bytes:
    return _ENDING % sha256(body).hexdigest().encode()
