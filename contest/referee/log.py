"""What the referee needs of a log, and reading one in pages."""

from collections.abc import AsyncGenerator, Sequence
from typing import Protocol

from contest.errors import BrokenLogError, LogUnavailableError
from contest.events.record import GENESIS, Head, hash_of

PAGE = 1000
MISSING = b""
MISSING_CAUSE = "the record has been deleted"


class DivergedError(Exception):
    """The log does not hold the caller's head: a failover or a restore has changed its history."""


class HistoryChangedError(LogUnavailableError):
    def __init__(self) -> None:
        super().__init__("The log's history has just changed. Try again.")


class Log(Protocol):
    """What the referee needs of a log. Any call may raise `LogUnavailableError`."""

    def now(self) -> int:
        """The log's time in ms, as well as it is known since the last append."""

    async def append(
        self, after: Head, lines: Sequence[bytes], decided_at: int, *, confirm: bool = False
    ) -> list[bytes] | None:
        """Add the lines, durably, if `after` is the head and `decided_at` is about now.

        Returns None if so. Otherwise adds nothing and returns the records that follow `after`, up
        to `PAGE` of them: catch up and decide again. With no lines it only checks; `confirm` then
        asks for the same proof of durability as a write gets. Raises `DivergedError`.
        """

    async def read(self, after: int, count: int = PAGE) -> list[bytes]:
        """Up to `count` stored records that follow seq `after`. They end in `MISSING` at a gap."""

    async def wait(self, after: int, timeout_ms: int) -> int:
        """Wait for a record to follow seq `after`. Returns its seq, or `after` if none came."""


async def read_after(log: Log, head: Head, count: int = PAGE) -> list[bytes]:
    """Up to `count` records that follow `head` in its own history. A failover between two reads
    must not splice two histories, which would pass for a damaged log."""
    if head.seq == 0:
        return await log.read(0, count)
    found = await log.read(head.seq - 1, count + 1)
    if not found or hash_of(found[0]) != head.hash:
        raise HistoryChangedError
    return found[1:]


async def read_known(log: Log, head: Head, count: int) -> list[bytes]:
    """As `read_after`, for a caller who has seen the log go on past `head`."""
    if page := await read_after(log, head, count):
        return page
    raise HistoryChangedError


async def pages(log: Log) -> AsyncGenerator[list[bytes]]:
    """Every record, a page at a time. At a deleted one it raises `BrokenLogError`."""
    head = GENESIS
    while page := await read_after(log, head):
        if page[-1] == MISSING:
            if len(page) > 1:
                yield page[:-1]
            raise BrokenLogError(head.seq + len(page), MISSING_CAUSE)
        yield page
        if len(page) < PAGE:  # Do not chase a busy log for ever.
            return
        head = Head(head.seq + len(page), hash_of(page[-1]))
