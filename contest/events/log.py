"""A contest's log: one Redis stream, written by compare-and-append."""

import time
from collections.abc import AsyncIterator, Sequence
from typing import Any, Protocol

from redis.asyncio import Redis

from contest.events.connection import reaching_redis
from contest.events.record import Head

PAGE = 1000
TIME_TOLERANCE_MS = 1000
FIELD = "record"

# Lua has no rollback, so everything is checked before the first XADD.
_APPEND = f"""
local seq, hash, decided_at = tonumber(ARGV[1]), ARGV[2], tonumber(ARGV[3])
local clock = redis.call('TIME')
local now = clock[1] * 1000 + math.floor(clock[2] / 1000) + (redis.call('GET', KEYS[2]) or 0)
if now < decided_at - {TIME_TOLERANCE_MS} then
  -- The machine's time stepped back. The log's goes on from where it was.
  redis.call('INCRBY', KEYS[2], string.format('%d', decided_at - now))
  now = decided_at
end
local found = redis.call('XRANGE', KEYS[1], ARGV[1] .. '-0', '+', 'COUNT', {PAGE})
if #found == 0 or string.sub(found[1][2][2], -66, -3) ~= hash then
  return {{now, 'diverged'}}
end
if #found > 1 or now > decided_at + {TIME_TOLERANCE_MS} then
  local reply = {{now, 'behind'}}
  for i = 2, #found do reply[i + 1] = found[i][2][2] end
  return reply
end
for i = 4, #ARGV do
  redis.call('XADD', KEYS[1], string.format('%d-0', seq + i - 3), '{FIELD}', ARGV[i])
end
return {{now, 'appended'}}
"""


class DivergedError(Exception):
    """The log does not hold the caller's head: a failover or a restore has changed its history."""


class Log(Protocol):
    """What the referee needs of a log. Any call may raise `LogUnavailableError`."""

    def now(self) -> int:
        """The log's time in ms, as well as it is known since the last append."""

    async def append(
        self, after: Head, lines: Sequence[bytes], decided_at: int, *, confirm: bool = False
    ) -> list[bytes] | None:
        """Add the lines, durably, if `after` is the head and `decided_at` is about now.

        Returns None if so. Otherwise adds nothing and returns records that follow `after`: catch
        up and decide again. With no lines it only checks; `confirm` then asks for the same proof
        of durability as a write gets. Raises `DivergedError`.
        """

    async def read(self, after: int, count: int = PAGE) -> list[bytes]:
        """Up to `count` stored records that follow seq `after`."""

    async def wait(self, after: int, timeout_ms: int) -> int:
        """Wait for a record to follow seq `after`. Returns its seq, or `after` if none came."""


def key_of(contest_id: str, name: str) -> str:
    """The braces keep all of a contest's keys on one Cluster node."""
    return f"contest:{{{contest_id}}}:{name}"


class RedisLog:
    def __init__(self, redis: Redis, contest_id: str, waiter: Redis | None = None) -> None:
        """`waiter` takes the blocking reads, so that they cannot use up the writers' pool."""
        self._redis = redis
        self._waiter = waiter or redis
        self._stream = key_of(contest_id, "events")
        self._keys = (self._stream, key_of(contest_id, "time-skew"))
        self._append = redis.register_script(_APPEND)
        self._ahead_of_monotonic_ms: int | None = None

    def now(self) -> int:
        # Each append reports the time, which saves asking for it before the next.
        ahead_ms = self._ahead_of_monotonic_ms
        return 0 if ahead_ms is None else _monotonic_ms() + ahead_ms

    async def append(
        self, after: Head, lines: Sequence[bytes], decided_at: int, *, confirm: bool = False
    ) -> list[bytes] | None:
        with reaching_redis():
            now, result, *missed = await self._append(self._keys, (*after, decided_at, *lines))
        self._ahead_of_monotonic_ms = now - _monotonic_ms()
        if result == b"diverged":
            raise DivergedError
        return None if result == b"appended" else missed

    async def read(self, after: int, count: int = PAGE) -> list[bytes]:
        with reaching_redis():
            entries: Any = await self._redis.xrange(self._stream, f"{after + 1}-0", "+", count)
        return [fields[FIELD.encode()] for _, fields in entries]

    async def wait(self, after: int, timeout_ms: int) -> int:
        with reaching_redis():
            found = await self._waiter.xread({self._stream: f"{after}-0"}, 1, max(1, timeout_ms))
        return after + 1 if found else after


async def pages(log: Log, after: int = 0) -> AsyncIterator[list[bytes]]:
    """Every record that follows seq `after`, a page at a time."""
    while page := await log.read(after):
        yield page
        after += len(page)


def _monotonic_ms() -> int:
    return time.monotonic_ns() // 1_000_000
