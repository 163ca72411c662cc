"""A backup's stored form: gzip over a header line, a line for each of the organiser's files,
and then the log exactly as it is exported. Format 1 has no files.

The header ends in `,"check":"<64 hex digits>"}`, SHA-256 over the bytes before that ending. The
log's own chain cannot vouch for the secret, and gzip's checksum is lost if somebody unpacks it.
"""

import gzip
import zlib
from codecs import BOM_UTF8
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from hashlib import sha256
from pathlib import Path
from typing import IO, Annotated, Any, NamedTuple

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from contest.audit.source import file_pages
from contest.errors import BrokenLogError, NewerFormatError
from contest.events.limits import MAX_TIME_MS
from contest.events.record import Head

FORMAT = 2
MAX_HEADER = 64 * 1024 * 1024
MAX_FILE_LINE = 256 * 1024 * 1024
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
    seq: Annotated[int, Meta(ge=1, lt=2**53)]
    hash: str
    time: Annotated[int, Meta(ge=0, lt=MAX_TIME_MS)]  # The log's, when the backup was taken.
    secret: Annotated[bytes, Meta(min_length=1)]
    members: dict[int, str]
    members_in_files: dict[str, str] = {}  # What lets `contest update` keep the chief's changes.
    files: dict[str, str] = {}  # The SHA-256 of each, by name, in the order of their lines.
    # The head hashes of backups that the operator chose not to restore.
    set_aside: tuple[str, ...] = ()

    @property
    def head(self) -> Head:
        return Head(self.seq, self.hash)

    def without_names(self) -> "Header":
        return replace(self, members={}, members_in_files={})


class Contents(NamedTuple):
    """The checked header and files, and the log's lines, yet to be verified. Read them in this
    order. An export has no header."""

    header: Header | None
    files: Iterator[tuple[str, bytes]]
    lines: Iterator[bytes]


def write(
    file: IO[bytes], header: Header, lines: Iterable[bytes], files: Mapping[str, bytes]
) -> None:
    digests = {name: sha256(content).hexdigest() for name, content in files.items()}
    body = msgspec.json.encode(replace(header, files=digests))[:-1]
    with gzip.GzipFile("", "wb", FASTEST, file, mtime=0) as packed:
        packed.write(body + _ending(body) + b"\n")
        packed.writelines(msgspec.json.encode(content) + b"\n" for content in files.values())
        packed.writelines(line + b"\n" for line in lines)


@contextmanager
def opened(path: Path) -> Iterator[Contents]:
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
                header = _header(_next_line(file, MAX_HEADER), path)
            yield Contents(header, _files(file, header.files if header else {}, path), lines())
        except (EOFError, zlib.error, gzip.BadGzipFile):
            raise BrokenLogError(count + 1, f"{path} is cut short or damaged") from None


def _next_line(file: IO[bytes], limit: int) -> bytes:
    lines = (
        line.removeprefix(BOM_UTF8).strip() for line in iter(lambda: file.readline(limit), b"")
    )
    return next(filter(None, lines), b"")


def _files(file: IO[bytes], digests: dict[str, str], path: Path) -> Iterator[tuple[str, bytes]]:
    for name, digest in digests.items():
        try:
            content = msgspec.json.decode(_next_line(file, MAX_FILE_LINE), type=bytes)
        except (msgspec.DecodeError, UnicodeDecodeError):
            content = b""
        if sha256(content).hexdigest() != digest:
            raise BrokenLogError(1, f"one of the organiser's files in {path} is damaged")
        yield name, content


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
