"""What Redis remembers of backups and restores."""

import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.parse import unquote_to_bytes

import msgspec
from msgspec import Struct

from contest.errors import LogUnavailableError
from contest.store.connection import reaching_redis
from contest.store.contests import Store
from contest.store.keys import BACKUP_FOLDERS_KEY, SET_ASIDE_KEY, Key, former_folders_key


class RestorePoint(Struct, frozen=True):
    """The head that was restored, and the log's time at the backup and at the restore."""

    seq: int
    hash: str
    backed_up: int
    time: int


async def note_restore(store: Store, contest_id: str, point: RestorePoint) -> None:
    await store.notes(contest_id, Key.RESTORE).set("latest", msgspec.json.encode(point).decode())


async def latest_restore(store: Store, contest_id: str) -> RestorePoint | None:
    stored = (await store.notes(contest_id, Key.RESTORE).read()).get("latest")
    return msgspec.json.decode(stored, type=RestorePoint) if stored else None


async def note_backup_folder(store: Store, folder: Path, contest_id: str | None = None) -> None:
    redis: Any = store.redis
    # A backup must go ahead even when Redis is full.
    with suppress(LogUnavailableError), reaching_redis():
        await redis.sadd(BACKUP_FOLDERS_KEY, folder.as_uri())
        if contest_id:
            await store.notes(contest_id, Key.BACKUP_FOLDERS).set(folder.as_uri(), str(folder))


async def backup_folders(store: Store, contest_id: str | None = None) -> list[Path]:
    """The folders that have held this contest's backups, or every folder that was ever used."""
    redis: Any = store.redis
    key = former_folders_key(contest_id) if contest_id else BACKUP_FOLDERS_KEY
    with reaching_redis():
        uris = {uri.decode() for uri in await redis.smembers(key)}
    for each in [contest_id] if contest_id else await store.ids():
        uris.update(await store.notes(each, Key.BACKUP_FOLDERS).read())
    return sorted(map(_path_of, uris))


async def keep_backup_folders(store: Store, contest_id: str) -> None:
    """Have `backup_folders` list this contest's even once it is deleted."""
    redis: Any = store.redis
    for folder in await backup_folders(store, contest_id):
        # A deletion must go ahead even when Redis is full.
        with suppress(LogUnavailableError), reaching_redis():
            await redis.sadd(former_folders_key(contest_id), folder.as_uri())


def _path_of(uri: str) -> Path:
    path = os.fsdecode(unquote_to_bytes(uri.removeprefix("file://")))
    return Path(path.removeprefix("/") if os.name == "nt" else path)


async def set_aside_heads(store: Store) -> dict[str, str]:
    """The contest of each backup that the operator chose not to go on from, by its head hash."""
    redis: Any = store.redis
    with reaching_redis():
        stored = await redis.hgetall(SET_ASIDE_KEY)
    return {head.decode(): contest_id.decode() for head, contest_id in stored.items()}


async def set_aside(
    store: Store, contest_id: str, heads: Iterable[str], but_not: Iterable[str] = ()
) -> None:
    """It is remembered even once the contest is deleted."""
    redis: Any = store.redis
    with reaching_redis():
        for head in heads:
            await redis.hset(SET_ASIDE_KEY, head, contest_id)
        for head in but_not:
            await redis.hdel(SET_ASIDE_KEY, head)
