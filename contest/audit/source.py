"""A log's stored lines, a page at a time, from an exported file or from Redis."""

import codecs
import re
from collections.abc import Generator, Iterator
from itertools import chain
from pathlib import Path
from typing import BinaryIO

from contest.errors import BadInputError

CHUNK = 256 * 1024
MAX_FIRST_LINE = 80 * 1024 * 1024
"""The first line holds the set-up. This allows for the largest one, with every letter escaped."""
MAX_LINE = 4 * 1024 * 1024

Pages = Generator[list[bytes], None, None]

_OPENING = b'{"seq":1,"time":'
# Any of the three marks a file as a log, so a damaged one is still recognised.
_SIGNS_OF_A_LOG = re.compile(
    rb'"time": ?\d+, ?"by":|"hash": ?"[0-9a-f]{64}"|"type": ?"contest_created"'
)


def file_lines(path: Path) -> Generator[bytes, None, None]:
    """An exported log's lines, not yet verified: give them to a `LogReader`."""
    with path.open("rb") as file:
        yield from chain.from_iterable(file_pages(file, str(path)))


def file_pages(file: BinaryIO, name: str) -> Pages:
    """Line ends, blank lines, a BOM and PowerShell's UTF-16 are no part of a record."""
    chunks = _as_utf8(file)
    first = next(chunks, b"")
    _require_a_log(first, name)
    count, unfinished, length = 0, list[bytes](), 0
    for chunk in chain([first], chunks, [b"\n"]):
        end = max(chunk.rfind(b"\n"), chunk.rfind(b"\r")) + 1
        if end:
            lines = b"".join([*unfinished, chunk[:end]]).replace(b"\r", b"\n").split(b"\n")
            page = list(filter(None, map(bytes.strip, lines)))
            count, unfinished, length = count + len(page), [], 0
            yield page
        unfinished.append(chunk[end:])
        length += len(chunk) - end
        if length > (MAX_LINE if count else MAX_FIRST_LINE):
            yield [b"..."]  # No record is so long. The chain check names the place.
            return


def live_pages(redis_url: str, contest_id: str) -> Pages:
    """The log of a contest in Redis, as far as it goes now. Raises `UnknownContestError`."""
    # Imported here, as a file's replay should not wait for them.
    from contest.referee.log import pages
    from contest.store.blocking import BlockingStore

    with BlockingStore(redis_url) as blocking:
        blocking.run(blocking.store.secret(contest_id))
        log = blocking.store.log(contest_id)
        stored = pages(log)
        while page := blocking.run(anext(stored, None)):
            yield page
        blocking.run(log.check_end())


def _as_utf8(file: BinaryIO) -> Iterator[bytes]:
    first = file.read(CHUNK)
    rest = iter(lambda: file.read(CHUNK), b"")
    if encoding := _wide_encoding(first):
        texts = codecs.iterdecode(chain([first], rest), encoding, errors="replace")
        rest = (text.encode() for text in texts)
        first = next(rest, b"")
    return chain([first.removeprefix(codecs.BOM_UTF8)], rest)


def _wide_encoding(start: bytes) -> str | None:
    for encoding in ("utf-16-le", "utf-16-be"):
        if start.startswith(("\ufeff".encode(encoding), '{"'.encode(encoding))):
            return encoding
    return None


def _require_a_log(start: bytes, name: str) -> None:
    text = start.strip()
    if not text:
        raise BadInputError(f"{name} is empty: it holds no log.")
    is_torn_early = len(text) > len(b'{"seq":1,') and _OPENING.startswith(text[: len(_OPENING)])
    if not is_torn_early and not _SIGNS_OF_A_LOG.search(text):
        raise BadInputError(f"{name} is not a contest's log. `contest export` writes one.")
