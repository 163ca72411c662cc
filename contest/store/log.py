"""A contest's log: one Redis stream, written by compare-and-append."""

from collections.abc import Sequence
from hashlib import sha1
from typing import Any

from redis.asyncio import Redis
from redis.exceptions import NoScriptError

from contest.errors import BrokenLogError, LogUnavailableError
from contest.events.record import GENESIS, Head, hash_of
from contest.referee.log import MISSING, MISSING_CAUSE, PAGE, DivergedError
from contest.store.connection import ask, held_connection, reaching_redis
from contest.store.keys import Key, deletion_key, redis_key
from contest.store.log_time import TOLERANCE_MS, LogTime, steady_ms
from contest.store.replicas import Replicas

PROOF_LIFE_S = 60
FIELD = "record"
_FIELD = FIELD.encode()

SET_MEMBERS = """
local all = cjson.decode(redis.call('GET', members) or '{}')
for team, names in pairs(cjson.decode(changed)) do
  all[team] = names ~= '' and names or nil
end
redis.call('SET', members, cjson.encode(all))
"""

# Lua has no rollback, so everything is checked before the first XADD.
_APPEND = f"""
local stream, skew_key, secret_key, deletion, proof, members, staged = unpack(KEYS)
local seq, hash, decided_at, secret = tonumber(ARGV[1]), ARGV[2], tonumber(ARGV[3]), ARGV[4]
local clock = redis.call('TIME')
local time = clock[1] * 1000 + math.floor(clock[2] / 1000)
local skew = tonumber(redis.call('GET', skew_key) or 0)
local stored_secret = redis.call('GET', secret_key) or redis.call('GET', deletion) or secret
if secret ~= '' and stored_secret ~= secret then
  return {{time, skew, 'replaced'}}
end
local found = redis.call('XRANGE', stream, ARGV[1] .. '-0', '+', 'COUNT', {PAGE + 1})
if #found == 0 or string.sub(found[1][2][2], -66, -3) ~= hash then
  return {{time, skew, 'diverged'}}
end
if time + skew < decided_at - {TOLERANCE_MS} then
  -- The log's time never falls, even if the machine's was put back while nothing ran.
  skew = decided_at - time
  redis.call('SET', skew_key, string.format('%d', skew))
end
if #found > 1 or time + skew > decided_at + {TOLERANCE_MS} then
  local reply = {{time, skew, 'behind'}}
  for i = 2, #found do reply[i + 2] = found[i][2][2] end
  return reply
end
for i = 6, #ARGV do
  redis.call('XADD', stream, string.format('%d-0', seq + i - 5), '{FIELD}', ARGV[i])
end
-- Pupils' names are not in the log, and must change in the same step as their teams.
for _, id in ipairs(redis.call('HKEYS', staged)) do
  for i = 6, #ARGV do
    if string.find(ARGV[i], '"id":"' .. id .. '"', 1, true) then
      local changed = redis.call('HGET', staged, id)
      {SET_MEMBERS}
      redis.call('HDEL', staged, id)
      break
    end
  end
end
if ARGV[5] == '1' and #ARGV == 5 then
  -- WAIT speaks only for what its own connection wrote.
  redis.call('INCR', proof)
end
return {{time, skew, 'appended'}}
"""
_APPEND_SHA = sha1(_APPEND.encode(), usedforsecurity=False).hexdigest()

# If several processes see the clock jump, only the first corrects the skew.
_CHANGE_SKEW = """
if (redis.call('GET', KEYS[1]) or '0') == ARGV[1] then
  redis.call('SET', KEYS[1], ARGV[2])
end
return tonumber(redis.call('GET', KEYS[1]) or 0)
"""


class ReplacedError(LogUnavailableError):
    """The contest was deleted, or made anew with another secret, so its old keys are void."""


class RedisLog:
    def __init__(self, redis: Redis, waiter: Redis, contest_id: str, replicas: Replicas) -> None:
        """`waiter` takes the blocking reads, so that they cannot use up the writers' pool."""
        self._redis = redis
        self._waiter = waiter
        self._stream = redis_key(contest_id, Key.EVENTS)
        self._skew = redis_key(contest_id, Key.TIME_SKEW)
        self._proof = redis_key(contest_id, Key.PROOF)
        secret, deletion = redis_key(contest_id, Key.SECRET), deletion_key(contest_id)
        members = (redis_key(contest_id, key) for key in (Key.MEMBERS, Key.MEMBERS_STAGED))
        self._keys = (self._stream, self._skew, secret, deletion, self._proof, *members)
        self._replicas = replicas
        self._secret = b""
        self.time = LogTime()

    def expect_secret(self, secret: bytes) -> None:
        """From now on, `append` raises `ReplacedError` if the contest has another."""
        self._secret = secret

    def now(self) -> int:
        return self.time.now()

    async def append(
        self, after: Head, lines: Sequence[bytes], decided_at: int, *, confirm: bool = False
    ) -> list[bytes] | None:
        needs_replicas = self._replicas.are_awaited and (confirm or len(lines) > 0)
        call = (*self._keys, *after, decided_at, self._secret, int(needs_replicas), *lines)
        if decided_at > self.now() + TOLERANCE_MS:
            self.time.forget()  # Another process has recorded a later time, which must stand.
        sent_ms = steady_ms()
        with reaching_redis():
            async with held_connection(self._redis, self._stream) as connection:
                try:
                    reply = await ask(connection, b"EVALSHA", _APPEND_SHA, len(self._keys), *call)
                except NoScriptError:
                    reply = await ask(connection, b"EVAL", _APPEND, len(self._keys), *call)
                redis_ms, skew_ms, result, *missed = reply
                # Redis read its clock at some moment between the sending and now.
                least, most = redis_ms - steady_ms(), redis_ms - sent_ms + 1
                if result in (b"diverged", b"replaced"):
                    self.time.forget()  # A restored log has a time of its own.
                if step_ms := self.time.step_shown_by((least + skew_ms, most + skew_ms)):
                    change = (self._skew, skew_ms, skew_ms - step_ms)
                    skew_ms = await ask(connection, b"EVAL", _CHANGE_SKEW, 1, *change)
                self.time.take((least + skew_ms, most + skew_ms), skew_ms, step_ms)
                if needs_replicas and result == b"appended":
                    await self._replicas.wait(connection)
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
        return Head(_seq_of(entry_id), hash_of(fields.get(_FIELD, MISSING)))

    async def confirm(self) -> None:
        """Wait until the replicas hold all that has been written for this contest."""
        if self._replicas.are_awaited:
            with reaching_redis():
                async with held_connection(self._redis, self._stream) as connection:
                    await ask(connection, "SET", self._proof, 0, "EX", PROOF_LIFE_S)
                    await self._replicas.wait(connection)

    async def read(self, after: int, count: int = PAGE) -> list[bytes]:
        with reaching_redis():
            entries: Any = await self._redis.xrange(self._stream, f"{after + 1}-0", "+", count)
        lines: list[bytes] = []
        for seq, (entry_id, fields) in enumerate(entries, after + 1):
            if entry_id != b"%d-0" % seq or _FIELD not in fields:
                return [*lines, MISSING]
            lines.append(fields[_FIELD])
        return lines

    async def check_end(self) -> None:
        """Raises `BrokenLogError` if the last records were deleted, which no hash chain shows."""
        with reaching_redis():
            stream: Any = await self._redis.xinfo_stream(self._stream)
        last = _seq_of(stream["last-entry"][0]) if stream["last-entry"] else 0
        if last < _seq_of(stream["last-generated-id"]):
            raise BrokenLogError(last + 1, MISSING_CAUSE)

    async def wait(self, after: int, timeout_ms: int) -> int:
        with reaching_redis():
            found = await self._waiter.xread({self._stream: f"{after}-0"}, 1, max(1, timeout_ms))
        return after + 1 if found else after


def _seq_of(entry_id: bytes) -> int:
    return int(entry_id.partition(b"-")[0])
