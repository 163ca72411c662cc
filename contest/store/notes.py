"""What the worker notes down beside a log. None of it is needed to score a contest."""

from contextlib import suppress
from pathlib import Path
from typing import Any

from contest.errors import LogUnavailableError
from contest.store.connection import reaching_redis
from contest.store.contests import Store
from contest.store.log import redis_key

WORKER_KEY = "contest:worker"
WORKER_SILENCE_S = 20


class Notes:
    """A small table of text, kept under one of a contest's keys."""

    def __init__(self, store: Store, contest_id: str, name: str) -> None:
        self._redis: Any = store.redis
        self._key = redis_key(contest_id, name)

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


def alarms_of(store: Store, contest_id: str) -> Notes:
    """The message of each alarm that a job has raised, by kind."""
    return Notes(store, contest_id, "alarms")


def jobs_done(store: Store, contest_id: str) -> Notes:
    """For each job that repeats, the hash of the head at which it last went well."""
    return Notes(store, contest_id, "jobs-done")


async def note_backup_folder(store: Store, contest_id: str, folder: Path) -> None:
    with suppress(LogUnavailableError):  # A full Redis is all the more reason to back it up.
        await Notes(store, contest_id, "backup-folders").set(folder.as_uri(), str(folder))


async def backup_folders(store: Store, contest_id: str) -> list[Path]:
    """Every folder that is known to have held a backup, so that names can be erased from it."""
    return list(map(Path, (await Notes(store, contest_id, "backup-folders").read()).values()))


async def note_worker_alive(store: Store) -> None:
    with reaching_redis():
        await store.redis.set(WORKER_KEY, "", ex=WORKER_SILENCE_S)


async def is_worker_alive(store: Store) -> bool:
    with reaching_redis():
        return bool(await store.redis.exists(WORKER_KEY))
