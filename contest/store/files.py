"""The organiser's own files, such as PDFs. The log holds their hashes, and backups hold them all.

A contest's files share one Redis hash. A file is stored in parts, so that desks never wait behind
one large write. Its name is written last and points to its parts, so it is whole or absent.
"""

from hashlib import sha256
from typing import Any

from redis.asyncio import Redis

from contest.errors import BadInputError
from contest.store.connection import reaching_redis
from contest.store.keys import Key, redis_key

PART = 512 * 1024


class StoredFiles:
    def __init__(self, redis: Redis, contest_id: str) -> None:
        self._redis: Any = redis
        self._key = redis_key(contest_id, Key.FILES)

    async def put(self, content: bytes, name: str = "") -> str:
        """Returns the content's SHA-256, which is also the file's name unless one is given."""
        digest = sha256(content).hexdigest()
        name = name or digest
        with reaching_redis():
            for number, start in enumerate(range(0, len(content), PART)):
                field, part = f"{digest}/{number}", content[start : start + PART]
                if await self._redis.hget(self._key, field) != part:
                    await self._redis.hset(self._key, field, part)
            await self._redis.hset(self._key, name, digest)
        return digest

    async def find(self, name: str) -> bytes | None:
        parts: list[bytes] = []
        with reaching_redis():
            if (stored := await self._redis.hget(self._key, name)) is None:
                return None
            while part := await self._redis.hget(self._key, f"{stored.decode()}/{len(parts)}"):
                parts.append(part)
        content = b"".join(parts)
        if sha256(content).hexdigest() != stored.decode():
            raise BadInputError(f"The stored file {name} is damaged. Run `contest update`.")
        return content

    async def get(self, name: str) -> bytes:
        if (content := await self.find(name)) is None:
            raise BadInputError(
                f"The contest's file {name} is not stored, as after restoring an exported log. "
                "`contest update` stores it again."
            )
        return content

    async def all(self) -> dict[str, bytes]:
        return {name: await self.get(name) for name in await self.names()}

    async def remove(self, name: str) -> None:
        """Its parts stay until the contest is deleted, since another name may point to them."""
        with reaching_redis():
            await self._redis.hdel(self._key, name)

    async def names(self) -> list[str]:
        with reaching_redis():
            fields = await self._redis.hkeys(self._key)
        return sorted(field.decode() for field in fields if b"/" not in field)
