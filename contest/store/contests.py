"""The contests in one Redis: making them, finding them, and what is kept outside their logs."""

import secrets
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from typing import Any, Self

import msgspec
from redis import ResponseError
from redis.asyncio import Redis, RedisCluster

from contest.errors import BadInputError, LogUnavailableError, UnknownContestError
from contest.events.setup import CONTEST_ID, Setup
from contest.referee.batch import first_record
from contest.referee.log import PAGE
from contest.store.address import Address, parse_address
from contest.store.connection import connect, reaching_redis
from contest.store.files import StoredFiles
from contest.store.keys import Key, contest_of, deletion_key, redis_key
from contest.store.log import FIELD, SET_MEMBERS, RedisLog
from contest.store.replicas import Replicas

STAGING_LIFE_S = 3600
DELETION_LIFE_S = 24 * 3600

_PUBLISH = """
local staging, stream, secret, members, skew, deletion = unpack(KEYS)
if redis.call('EXISTS', stream) == 1 then
  return 'exists'
end
if redis.call('XLEN', staging) ~= tonumber(ARGV[1]) then
  return 'incomplete'
end
redis.call('MSET', secret, ARGV[2], members, ARGV[3], skew, ARGV[4])
redis.call('RENAME', staging, stream)
redis.call('PERSIST', stream)
redis.call('DEL', deletion)
return 'published'
"""
_PUBLISHED_KEYS = (Key.EVENTS, Key.SECRET, Key.MEMBERS, Key.TIME_SKEW)

# A script, so that a Cluster gives the time of the contest's own primary.
_LOG_TIME = """
local clock = redis.call('TIME')
return clock[1] * 1000 + math.floor(clock[2] / 1000) + (redis.call('GET', KEYS[1]) or 0)
"""

_DELETE = """
redis.call('DEL', unpack(KEYS))
redis.call('SET', KEYS[1], '', 'EX', ARGV[1])
"""

_SET_MEMBERS = "local members, changed = KEYS[1], ARGV[1]" + SET_MEMBERS

_STAGE_MEMBERS = """
redis.call('HSET', KEYS[1], ARGV[1], ARGV[2])
redis.call('EXPIRE', KEYS[1], ARGV[3])
"""

# A job that outlives its contest must leave no key behind.
_SET_NOTE = """
if redis.call('EXISTS', KEYS[1]) == 1 then
  redis.call('HSET', KEYS[2], ARGV[1], ARGV[2])
end
"""

Files = Mapping[str, bytes] | Iterable[bytes]
"""By name, or else each is named by its SHA-256."""


class Notes:
    """A small table of text beside a log. None of it is needed to score a contest."""

    def __init__(self, redis: Redis, contest_id: str, name: Key) -> None:
        self._redis: Any = redis
        self._stream = redis_key(contest_id, Key.EVENTS)
        self._key = redis_key(contest_id, name)

    async def read(self, *names: str) -> dict[str, str]:
        """All the notes, or those of `names` that exist."""
        with reaching_redis():
            if names:
                found = zip(names, await self._redis.hmget(self._key, names), strict=True)
                return {name: text.decode() for name, text in found if text is not None}
            stored = await self._redis.hgetall(self._key)
        return {name.decode(): text.decode() for name, text in stored.items()}

    async def set(self, name: str, text: str | None) -> None:
        """None removes the note."""
        with reaching_redis():
            if text is None:
                await self._redis.hdel(self._key, name)
            else:
                value = text.encode(errors="backslashreplace")
                await self._redis.eval(_SET_NOTE, 2, self._stream, self._key, name, value)


class Store:
    def __init__(self, address: Address, redis: Redis, waiter: Redis) -> None:
        self.address = address
        self.redis = redis
        self._waiter = waiter
        self._replicas = Replicas(address, redis)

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
            # Closing TLS to a hung server would never finish.
            with suppress(LogUnavailableError), reaching_redis():
                await client.aclose()

    def log(self, contest_id: str) -> RedisLog:
        return RedisLog(self.redis, self._waiter, contest_id, self._replicas)

    def notes(self, contest_id: str, name: Key) -> Notes:
        return Notes(self.redis, contest_id, name)

    def files(self, contest_id: str) -> StoredFiles:
        return StoredFiles(self.redis, contest_id)

    async def ping(self) -> None:
        with reaching_redis():
            await self.redis.ping()

    async def ask_servers(self, *command: str) -> list[Any]:
        """The reply of each primary: one, unless this is a Cluster. It is None from a server that
        refuses the command, as a hosted one may."""
        redis: Any = self.redis

        async def reply(**target: object) -> Any:
            with suppress(ResponseError):
                return await redis.execute_command(*command, **target)

        with reaching_redis():
            if not isinstance(redis, RedisCluster):
                return [await reply()]
            await redis.initialize()
            return [await reply(target_nodes=node) for node in redis.get_primaries()]

    async def log_time_ms(self, contest_id: str) -> int:
        keys = [redis_key(contest_id, Key.TIME_SKEW)]
        with reaching_redis():
            return int(await self.redis.register_script(_LOG_TIME)(keys))

    async def time_ms(self) -> int:
        """By Redis's machine. A log's time is this plus its skew."""
        with reaching_redis():
            seconds, microseconds = await self.redis.time()
        return int(seconds * 1000 + microseconds // 1000)

    async def skew_ms(self, contest_id: str) -> int:
        with reaching_redis():
            return int(await self.redis.get(redis_key(contest_id, Key.TIME_SKEW)) or 0)

    async def ids(self) -> list[str]:
        return sorted(map(contest_of, await self._keys_like(redis_key("*", Key.EVENTS))))

    async def exists(self, contest_id: str) -> bool:
        with reaching_redis():
            return bool(await self.redis.exists(redis_key(contest_id, Key.EVENTS)))

    async def has_lost_all(self, contest_ids: Sequence[str]) -> bool:
        """Whether all these contests are gone, though none was deleted on purpose."""
        with reaching_redis():
            for each in contest_ids:
                if await self.redis.exists(redis_key(each, Key.EVENTS), deletion_key(each)):
                    return False
        return bool(contest_ids)

    async def delete(self, contest_id: str) -> None:
        """Remove all of a contest's keys at once."""
        if not (CONTEST_ID.fullmatch(contest_id) and await self.exists(contest_id)):
            raise UnknownContestError(contest_id[:100])
        keys: Any = [deletion_key(contest_id), *await self._keys_like(redis_key(contest_id, "*"))]
        with reaching_redis():
            await self.redis.register_script(_DELETE)(keys, [DELETION_LIFE_S])

    async def _keys_like(self, pattern: str) -> set[bytes]:
        with reaching_redis():
            return {key async for key in self.redis.scan_iter(pattern, count=PAGE)}

    async def create(
        self,
        setup: Setup,
        members: Mapping[int, str] | None = None,
        files: Files = (),
        secret: bytes | None = None,
    ) -> None:
        """Record a new contest. `members` are the pupils' names, by team."""
        line, _ = first_record(setup, await self.time_ms(), secrets.token_hex(16))
        await self.load(setup.id, [line], secret, members, files=files)

    async def load(
        self,
        contest_id: str,
        lines: Sequence[bytes],
        secret: bytes | None = None,
        members: Mapping[int, str] | None = None,
        skew_ms: int = 0,
        files: Files = (),
    ) -> None:
        """Put a verified log in place, whole or not at all, and never over another."""
        taken = BadInputError(f"The contest {contest_id!r} already exists.")
        if await self.exists(contest_id):
            raise taken
        named = files.items() if isinstance(files, Mapping) else (("", each) for each in files)
        for name, content in named:
            await self.files(contest_id).put(content, name)
        staging = redis_key(contest_id, Key.STAGING, secrets.token_hex(8))
        keys = [staging, *(redis_key(contest_id, name) for name in _PUBLISHED_KEYS)]
        keys.append(deletion_key(contest_id))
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
            raise taken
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

    async def set_members(self, contest_id: str, changed: Mapping[int, str]) -> None:
        """Replace the pupils' names of these teams alone. An empty text removes a team's."""
        await self.secret(contest_id)
        keys, values = [redis_key(contest_id, Key.MEMBERS)], [msgspec.json.encode(changed)]
        with reaching_redis():
            await self.redis.register_script(_SET_MEMBERS)(keys, values)

    async def stage_members(
        self, contest_id: str, command_id: str, changed: Mapping[int, str]
    ) -> None:
        """As `set_members`, but only if that command is appended, and in the same step."""
        keys = [redis_key(contest_id, Key.MEMBERS_STAGED)]
        values: Any = [command_id, msgspec.json.encode(changed), STAGING_LIFE_S]
        with reaching_redis():
            await self.redis.register_script(_STAGE_MEMBERS)(keys, values)

    async def erase_members(self, contest_id: str) -> None:
        await self.secret(contest_id)
        with reaching_redis():
            names = (Key.MEMBERS, Key.MEMBERS_IN_FILES, Key.MEMBERS_STAGED)
            await self.redis.delete(*(redis_key(contest_id, name) for name in names))
