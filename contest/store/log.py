"""A contest's log: one Redis stream, written by compare-and-append."""

import time
from collections.abc import Sequence
from hashlib import sha1
from typing import Any

from redis.asyncio import Redis
from redis.asyncio.connection import AbstractConnection
from redis.exceptions import NoScriptError

from contest.errors import LogUnavailableError
from contest.events.record import GENESIS, Head, hash_of
from contest.referee.log import PAGE, DivergedError
from contest.store.connection import held_connection, reaching_redis
from contest.store.keys import Key, deletion_key, redis_key

TIME_TOLERANCE_MS = 1000
REPLICA_WAIT_MS = 2000
FIELD = "record"

# Lua has no rollback, so everything is checked before the first XADD.
_APPEND = f"""
local stream, skew, secret_key, deletion, proof = unpack(KEYS)
local seq, hash, decided_at, secret = tonumber(ARGV[1]), ARGV[2], tonumber(ARGV[3]), ARGV[4]
local clock = redis.call('TIME')
local now = clock[1] * 1000 + math.floor(clock[2] / 1000) + (redis.call('GET', skew) or 0)
local stored_secret = redis.call('GET', secret_key) or redis.call('GET', deletion) or secret
if secret ~= '' and stored_secret ~= secret then
  return {{now, 'replaced'}}
end
local found = redis.call('XRANGE', stream, ARGV[1] .. '-0', '+', 'COUNT', {PAGE + 1})
if #found == 0 or string.sub(found[1][2][2], -66, -3) ~= hash then
  return {{now, 'diverged'}}
end
if now < decided_at - {TIME_TOLERANCE_MS} then
  -- The machine's time stepped back. The log's goes on from where it was.
  redis.call('INCRBY', skew, string.format('%d', decided_at - now))
  now = decided_at
end
if #found > 1 or now > decided_at + {TIME_TOLERANCE_MS} then
  local reply = {{now, 'behind'}}
  for i = 2, #found do reply[i + 1] = found[i][2][2] end
  return reply
end
for i = 6, #ARGV do
  redis.call('XADD', stream, string.format('%d-0', seq + i - 5), '{FIELD}', ARGV[i])
end
if ARGV[5] == '1' and #ARGV == 5 then
  -- WAIT speaks only for what its own connection wrote.
  redis.call('INCR', proof)
end
return {{now, 'appended'}}
"""
_APPEND_SHA = sha1(_APPEND.encode(), usedforsecurity=False).hexdigest()


class ReplacedError(LogUnavailableError):
    """The contest was deleted, or made anew with another secret, so its old keys are void."""


class RedisLog:
    def __init__(self, redis: Redis, waiter: Redis, contest_id: str, replicas: int) -> None:
        """`waiter` takes the blocking reads, so that they cannot use up the writers' pool."""
        self._redis = redis
        self._waiter = waiter
        self._stream = redis_key(contest_id, Key.EVENTS)
        self._skew = redis_key(contest_id, Key.TIME_SKEW)
        self._proof = redis_key(contest_id, Key.PROOF)
        secret, deletion = redis_key(contest_id, Key.SECRET), deletion_key(contest_id)
        self._keys = (self._stream, self._skew, secret, deletion, self._proof)
        self._replicas = replicas
        self._secret = b""
        self._ahead_of_monotonic_ms: int | None = None

    def expect_secret(self, secret: bytes) -> None:
        """From now on, `append` raises `ReplacedError` if the contest has another."""
        self._secret = secret

    def now(self) -> int:
        # Each append reports the time, which saves asking for it before the next.
        ahead_ms = self._ahead_of_monotonic_ms
        return 0 if ahead_ms is None else _monotonic_ms() + ahead_ms

    async def append(
        self, after: Head, lines: Sequence[bytes], decided_at: int, *, confirm: bool = False
    ) -> list[bytes] | None:
        needs_replicas = self._replicas > 0 and (confirm or len(lines) > 0)
        call = (*self._keys, *after, decided_at, self._secret, int(needs_replicas), *lines)
        sent_ms = _monotonic_ms()
        with reaching_redis():
            async with held_connection(self._redis, self._stream) as connection:
                try:
                    reply = await _ask(connection, b"EVALSHA", _APPEND_SHA, len(self._keys), *call)
                except NoScriptError:
                    reply = await _ask(connection, b"EVAL", _APPEND, len(self._keys), *call)
                now, result, *missed = reply
                if needs_replicas and result == b"appended":
                    await self._wait_for_replicas(connection)
        self._note_time(now, sent_ms)
        if result == b"diverged":
            raise DivergedError
        if result == b"replaced":
            raise ReplacedError("The contest has been deleted, or replaced by one with other keys.")
        return None if result == b"appended" else missed

    async def head(self) -> Head:
        with reaching_redis():
            entries: Any = await self._redis.xrevrange(self._stream, count=1)
        if not entries:
            return GENESIS
        [(entry_id, fields)] = entries
        return Head(_seq_of(entry_id), hash_of(fields[FIELD.encode()]))

    async def extend(self, after: Head, lines: Sequence[bytes]) -> None:
        """Add verified records from a backup. Raises `DivergedError` unless `after` is the head."""
        for start in range(0, len(lines), PAGE):
            page = lines[start : start + PAGE]
            while (missed := await self.append(after, page, self.now())) is not None:
                if missed:
                    raise DivergedError
            after = Head(after.seq + len(page), hash_of(page[-1]))

    async def confirm(self) -> None:
        """Wait until the replicas hold all that has been written for this contest."""
        if self._replicas:
            with reaching_redis():
                async with held_connection(self._redis, self._stream) as connection:
                    await _ask(connection, "INCR", self._proof)
                    await self._wait_for_replicas(connection)

    async def _wait_for_replicas(self, connection: AbstractConnection) -> None:
        count = await _ask(connection, "WAIT", self._replicas, REPLICA_WAIT_MS)
        if count < self._replicas:
            raise LogUnavailableError(f"Only {count} of {self._replicas} replicas took the write.")

    def _note_time(self, now: int, sent_ms: int) -> None:
        """Redis read its clock between the sending and now. A slow reply spoils no better guess."""
        least, most = now - _monotonic_ms(), now - sent_ms + 1
        if self._ahead_of_monotonic_ms is None or not least <= self._ahead_of_monotonic_ms <= most:
            self._ahead_of_monotonic_ms = least

    async def read(self, after: int, count: int = PAGE) -> list[bytes]:
        with reaching_redis():
            entries: Any = await self._redis.xrange(self._stream, f"{after + 1}-0", "+", count)
        return [fields[FIELD.encode()] for _, fields in entries]

    async def wait(self, after: int, timeout_ms: int) -> int:
        with reaching_redis():
            found = await self._waiter.xread({self._stream: f"{after}-0"}, 1, max(1, timeout_ms))
        return after + 1 if found else after


async def _ask(connection: AbstractConnection, *command: object) -> Any:
    await connection.send_command(*command)
    return await connection.read_response()


def _seq_of(entry_id: bytes) -> int:
    return int(entry_id.partition(b"-")[0])


def _monotonic_ms() -> int:
    return time.monotonic_ns() // 1_000_000
