"""The contests in one Redis: making them, finding them, and what is kept outside their logs."""

import secrets
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any, Self

import msgspec
from redis.asyncio import Redis, RedisCluster

from contest.errors import BadInputError, LogUnavailableError, UnknownContestError
from contest.events.setup import CONTEST_ID, Setup
from contest.referee.batch import first_record
from contest.referee.log import PAGE
from contest.store.connection import connect, reaching_redis
from contest.store.log import FIELD, RedisLog, redis_key

STAGING_LIFE_S = 3600

_PUBLISH = """
local staging, stream, secret, members, skew = unpack(KEYS)
if redis.call('EXISTS', stream) == 1 then
  return 'exists'
end
if redis.call('XLEN', staging) ~= tonumber(ARGV[1]) then
  return 'incomplete'
end
redis.call('MSET', secret, ARGV[2], members, ARGV[3], skew, ARGV[4])
redis.call('RENAME', staging, stream)
redis.call('PERSIST', stream)
return 'published'
"""
_PUBLISHED_KEYS = ("events", "secret", "members", "time-skew")


class Store:
    def __init__(self, redis: Redis, waiter: Redis | None = None) -> None:
        self.redis = redis
        self._waiter = waiter

    @classmethod
    def at(cls, url: str) -> Self:
        return cls(connect(url), connect(url))

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.redis.aclose()
        if self._waiter:
            await self._waiter.aclose()

    def log(self, contest_id: str) -> RedisLog:
        return RedisLog(self.redis, contest_id, self._waiter)

    async def ping(self) -> None:
        with reaching_redis():
            await self.redis.ping()

    async def ask_servers(self, *command: str) -> list[Any]:
        """The reply of each server that takes writes: one, unless this is a Cluster."""
        redis: Any = self.redis
        with reaching_redis():
            if not isinstance(redis, RedisCluster):
                return [await redis.execute_command(*command)]
            await redis.initialize()
            nodes = redis.get_primaries()
            return [await redis.execute_command(*command, target_nodes=node) for node in nodes]

    async def time_ms(self) -> int:
        """By Redis's machine. A log's time is this plus its skew."""
        with reaching_redis():
            seconds, microseconds = await self.redis.time()
        return int(seconds * 1000 + microseconds // 1000)

    async def skew_ms(self, contest_id: str) -> int:
        with reaching_redis():
            return int(await self.redis.get(redis_key(contest_id, "time-skew")) or 0)

    async def ids(self) -> list[str]:
        with reaching_redis():
            keys = [key async for key in self.redis.scan_iter(redis_key("*", "events"), count=PAGE)]
        return sorted({key.decode().partition("{")[2].partition("}")[0] for key in keys})

    async def create(self, setup: Setup, members: Mapping[int, str] | None = None) -> None:
        """Record a new contest. `members` are the pupils' names, by team."""
        line, _ = first_record(setup, await self.time_ms())
        await self.load(setup.id, [line], members=members)

    async def load(
        self,
        contest_id: str,
        lines: Sequence[bytes],
        secret: bytes | None = None,
        members: Mapping[int, str] | None = None,
        skew_ms: int = 0,
    ) -> None:
        """Put a verified log in place, whole or not at all, and never over another."""
        staging = redis_key(contest_id, f"staging-{secrets.token_hex(8)}")
        keys = [staging, *(redis_key(contest_id, name) for name in _PUBLISHED_KEYS)]
        names = msgspec.json.encode(members or {})
        values: Any = [len(lines), secret or secrets.token_bytes(32), names, skew_ms]
        try:
            with reaching_redis():
                await self._stage(staging, lines)
                result = await self.redis.register_script(_PUBLISH)(keys, values)
        finally:
            with suppress(LogUnavailableError), reaching_redis():  # Or else it expires.
                await self.redis.delete(staging)
        if result == b"exists":
            raise BadInputError(f"The contest {contest_id!r} already exists.")
        if result == b"incomplete":
            raise LogUnavailableError("Redis lost part of the log as it was loaded. Try again.")
        await self.log(contest_id).confirm()

    async def _stage(self, staging: str, lines: Sequence[bytes]) -> None:
        for start in range(0, len(lines), PAGE):
            async with self.redis.pipeline(transaction=False) as pipeline:
                for seq, line in enumerate(lines[start : start + PAGE], start + 1):
                    pipeline.xadd(staging, {FIELD: line}, id=f"{seq}-0")
                pipeline.expire(staging, STAGING_LIFE_S)
                await pipeline.execute()

    async def secret(self, contest_id: str) -> bytes:
        """What the contest's keys derive from. Raises `UnknownContestError`."""
        secret: Any = None
        if CONTEST_ID.fullmatch(contest_id):
            with reaching_redis():
                secret = await self.redis.get(redis_key(contest_id, "secret"))
        if secret is None:
            raise UnknownContestError(contest_id[:100])
        return bytes(secret)

    async def members(self, contest_id: str) -> dict[int, str]:
        with reaching_redis():
            stored = await self.redis.get(redis_key(contest_id, "members"))
        return msgspec.json.decode(stored or b"{}", type=dict[int, str])

    async def erase_members(self, contest_id: str) -> None:
        await self.secret(contest_id)
        with reaching_redis():
            await self.redis.delete(redis_key(contest_id, "members"))
