"""What the worker notes down beside a log. None of it is needed to score a contest."""

from contextlib import suppress
from pathlib import Path

from contest.errors import LogUnavailableError
from contest.store.connection import reaching_redis
from contest.store.contests import Notes, Store
from contest.store.keys import WORKER_KEY, Key

WORKER_SILENCE_S = 20


def alarms_of(store: Store, contest_id: str) -> Notes:
    """The message of each alarm that a job has raised, by kind."""
    return store.notes(contest_id, Key.ALARMS)


def jobs_done(store: Store, contest_id: str) -> Notes:
    """For each job that repeats, the hash of the head at which it last went well."""
    return store.notes(contest_id, Key.JOBS_DONE)


async def note_backup_folder(store: Store, contest_id: str, folder: Path) -> None:
    with suppress(LogUnavailableError):  # A full Redis is all the more reason to back it up.
        await store.notes(contest_id, Key.BACKUP_FOLDERS).set(folder.as_uri(), str(folder))


async def backup_folders(store: Store, contest_id: str) -> list[Path]:
    """Every folder that is known to have held a backup, so that names can be erased from it."""
    return list(map(Path, (await store.notes(contest_id, Key.BACKUP_FOLDERS).read()).values()))


async def note_worker_alive(store: Store) -> None:
    with reaching_redis():
        await store.redis.set(WORKER_KEY, "", ex=WORKER_SILENCE_S)


async def is_worker_alive(store: Store) -> bool:
    with reaching_redis():
        return bool(await store.redis.exists(WORKER_KEY))
