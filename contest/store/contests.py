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
from contest.store.address import Address, parse_address
from contest.store.connection import connect, reaching_redis
from contest.store.keys import Key, contest_of, redis_key
from contest.store.log import FIELD, RedisLog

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
_PUBLISHED_KEYS = (Key.EVENTS, Key.SECRET, Key.MEMBERS, Key.TIME_SKEW)


class Notes:
    """A small table of text beside a log. None of it is needed to score a contest."""

    def __init__(self, redis: Redis, key: str) -> None:
        self._redis: Any = redis
        self._key = key

    async def read(self) -> dict[str, str]:
        with reaching_redis():
            stored = await self._redis.hgetall(self._key)
        return {name.decode(): text.decode() for name, text in stored.items()}

    async def set(self, name: str, text: str | None) -> None:
        """None removes the note."""
        with reaching_redis():
            if text is None:
                await self._redis.hdel(self._key, name)
            else:
                await self._redis.hset(self._key, name, text.encode(errors="replace"))


class Store:
    def __init__(self, address: Address, redis: Redis, waiter: Redis) -> None:
        self.address = address
        self.redis = redis
        self._waiter = waiter

    @classmethod
    def at(cls, url: str) -> Self:
        address = parse_address(url)
        return cls(address, connect(address), connect(address))

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    async def close(self) -> None:
        for client in (self.redis, self._waiter):
            with suppress(LogUnavailableError), reaching_redis():  # Hung, TLS says no goodbye.
                await client.aclose()

    def log(self, contest_id: str) -> RedisLog:
        return RedisLog(self.redis, self._waiter, contest_id, self.address.replicas)

    def notes(self, contest_id: str, name: Key) -> Notes:
        return Notes(self.redis, redis_key(contest_id, name))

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
            return int(await self.redis.get(redis_key(contest_id, Key.TIME_SKEW)) or 0)

    async def ids(self) -> list[str]:
        with reaching_redis():
            keys = [
                key async for key in self.redis.scan_iter(redis_key("*", Key.EVENTS), count=PAGE)
            ]
        return sorted(set(map(contest_of, keys)))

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
        staging = redis_key(contest_id, Key.STAGING, secrets.token_hex(8))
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
                secret = await self.redis.get(redis_key(contest_id, Key.SECRET))
        if secret is None:
            raise UnknownContestError(contest_id[:100])
        return bytes(secret)

    async def members(self, contest_id: str) -> dict[int, str]:
        with reaching_redis():
            stored = await self.redis.get(redis_key(contest_id, Key.MEMBERS))
        return msgspec.json.decode(stored or b"{}", type=dict[int, str])

    async def erase_members(self, contest_id: str) -> None:
        await self.secret(contest_id)
        with reaching_redis():
            await self.redis.delete(redis_key(contest_id, Key.MEMBERS))
