"""What is wrong with the machinery behind a contest, in words that say what to do."""

import asyncio
import shutil
from contextlib import suppress
from pathlib import Path

from msgspec import Struct

from contest.errors import LogUnavailableError
from contest.store.contests import Store
from contest.store.durability import cannot_write, is_nearly_full, risks_of
from contest.store.notes import alarms_of, is_worker_alive

PATIENCE_S = 2
MEGABYTE = 1_000_000
FULL_DISK = MEGABYTE
LOW_DISK = 200 * MEGABYTE


class Alarm(Struct, frozen=True):
    kind: str
    message: str


_UNREACHABLE = Alarm(
    "redis_unreachable",
    "Redis does not answer, so nothing is recorded. Desks keep their entries and resend them. "
    "If this lasts, read the server's terminal and look for a full disk.",
)
_REDIS_FULL = Alarm(
    "redis_full",
    "Redis's memory is full, or nearly. Once it is, nothing is recorded. Raise its maxmemory.",
)
_REDIS_DISK_FULL = Alarm(
    "disk_full", "Redis cannot write to its disk, so nothing is recorded. Free some space there."
)
_NO_WORKER = Alarm(
    "worker_down",
    "The worker is not running. Play goes on, but with no backups, checks or documents.",
)


async def find_alarms(store: Store, contest_id: str, data_folder: Path | None) -> list[Alarm]:
    """The worst first. It answers quickly even while Redis does not."""
    on_disk = _about_disk(data_folder) if data_folder else []
    try:
        async with asyncio.timeout(PATIENCE_S):
            return on_disk + await _from_redis(store, contest_id)
    except (LogUnavailableError, TimeoutError):
        return [*on_disk, _UNREACHABLE]


def _about_disk(folder: Path) -> list[Alarm]:
    with suppress(OSError):
        free = shutil.disk_usage(folder).free
        if free < FULL_DISK:
            message = f"The disk of {folder} is full, so nothing is recorded. Delete other files."
            return [Alarm("disk_full", message)]
        if free < LOW_DISK:
            message = f"The disk of {folder} has {free // MEGABYTE} MB left. Delete other files."
            return [Alarm("disk_low", message)]
    return []


async def _from_redis(store: Store, contest_id: str) -> list[Alarm]:
    noted = await alarms_of(store, contest_id).read()
    return [
        *([_REDIS_DISK_FULL] if await cannot_write(store) else []),
        *([_REDIS_FULL] if await is_nearly_full(store) else []),
        *(Alarm(kind, message) for kind, message in sorted(noted.items())),
        *([] if await is_worker_alive(store) else [_NO_WORKER]),
        *(Alarm("redis_unsafe", risk) for risk in await risks_of(store)),
    ]
