"""The contests in one Redis: making them, finding them, and what is kept outside their logs."""

import secrets
from collections.abc import AsyncIterator, Iterable, Mapping
from itertools import islice
from typing import Any, Self

import msgspec
from redis.asyncio import Redis

from contest.errors import BadInputError, UnknownContestError
from contest.events.connection import connect, reaching_redis
from contest.events.log import FIELD, PAGE, RedisLog, key_of
from contest.events.setup import CONTEST_ID, Setup
from contest.referee.batch import first_record

STAGING_LIFE_S = 3600

_PUBLISH = """
if redis.call('EXISTS', KEYS[2]) == 1 then
  redis.call('DEL', KEYS[1])
  return 0
end
redis.call('SET', KEYS[3], ARGV[1])
redis.call('SET', KEYS[4], ARGV[2])
redis.call('RENAME', KEYS[1], KEYS[2])
redis.call('PERSIST', KEYS[2])
return 1
"""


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

    async def servers(self) -> AsyncIterator[Redis]:
        """Each server that takes writes."""
        yield self.redis

    async def ids(self) -> list[str]:
        with reaching_redis():
            keys = [key async for key in self.redis.scan_iter(key_of("*", "events"), count=PAGE)]
        return sorted({key.decode().partition("{")[2].partition("}")[0] for key in keys})

    async def create(self, setup: Setup, members: Mapping[int, str] | None = None) -> None:
        """Record a new contest. `members` are the pupils' names, by team."""
        with reaching_redis():
            seconds, microseconds = await self.redis.time()
        line, _ = first_record(setup, seconds * 1000 + microseconds // 1000)
        await self.load(setup.id, [line], members=members)

    async def load(
        self,
        contest_id: str,
        lines: Iterable[bytes],
        secret: bytes | None = None,
        members: Mapping[int, str] | None = None,
    ) -> None:
        """Put a verified log in place, whole or not at all, and never over another."""
        staging = key_of(contest_id, f"staging-{secrets.token_hex(8)}")
        keys = [staging, *(key_of(contest_id, name) for name in ("events", "secret", "members"))]
        values = [secret or secrets.token_bytes(32), msgspec.json.encode(members or {})]
        numbered = enumerate(lines, 1)
        with reaching_redis():
            while page := list(islice(numbered, PAGE)):
                async with self.redis.pipeline(transaction=False) as pipeline:
                    for seq, line in page:
                        pipeline.xadd(staging, {FIELD: line}, id=f"{seq}-0")
                    pipeline.expire(staging, STAGING_LIFE_S)
                    await pipeline.execute()
            if not await self.redis.register_script(_PUBLISH)(keys, values):
                raise BadInputError(f"The contest {contest_id!r} already exists.")

    async def secret(self, contest_id: str) -> bytes:
        """What the contest's keys derive from. Raises `UnknownContestError`."""
        secret: Any = None
        if CONTEST_ID.fullmatch(contest_id):
            with reaching_redis():
                secret = await self.redis.get(key_of(contest_id, "secret"))
        if secret is None:
            raise UnknownContestError(contest_id[:100])
        return bytes(secret)

    async def members(self, contest_id: str) -> dict[int, str]:
        with reaching_redis():
            stored = await self.redis.get(key_of(contest_id, "members"))
        return msgspec.json.decode(stored or b"{}", type=dict[int, str])
