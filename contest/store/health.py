"""Every alarm that holds for a contest now, and the age of its last backup and verification."""

import asyncio
from pathlib import Path

from msgspec import Struct

from contest.errors import LogUnavailableError
from contest.events.events import Phase
from contest.projections.state import State
from contest.store.alarms import Alarm, disk_alarms, raised_alarms
from contest.store.contests import Store
from contest.store.durability import risks_of, write_alarms
from contest.store.heartbeat import is_worker_alive
from contest.store.schedule import Job, expectations, successes

PATIENCE_S = 2

_OVERDUE = {Job.BACKUP: "backup_overdue", Job.VERIFICATION: "verification_overdue"}


class JobAge(Struct, frozen=True):
    """How long ago a job last went well, and up to which record. Both are null until it has."""

    age_ms: int | None
    seq: int | None


class Health(Struct):
    """The worst alarm comes first. A job is null if no worker runs it or Redis does not answer."""

    alarms: list[Alarm]
    backup: JobAge | None = None
    verification: JobAge | None = None


async def health_of(store: Store, state: State, data_folder: Path | None) -> Health:
    """It answers quickly even while Redis does not."""
    health = Health(disk_alarms(data_folder) if data_folder else [])
    try:
        async with asyncio.timeout(PATIENCE_S):
            await _ask_redis(store, state, health)
    except (LogUnavailableError, TimeoutError):
        health.alarms.append(Alarm.of("redis_unreachable"))
    return health


async def _ask_redis(store: Store, state: State, health: Health) -> None:
    contest_id, alarms = state.setup.id, health.alarms
    if not await store.exists(contest_id):
        alarms.append(Alarm.of("log_gone"))
    alarms += await write_alarms(store)
    alarms += await raised_alarms(store, contest_id)
    if not await is_worker_alive(store):
        alarms.append(Alarm.of("worker_down"))
    done, expected = await successes(store, contest_id), await expectations(store, contest_id)
    now, ages = await store.log_time_ms(contest_id), {}
    for job in filter(expected.__contains__, Job):
        last = done.get(job)
        age_ms = max(0, now - (last.time if last else expected[job].since))
        ages[job] = JobAge(age_ms, last.head.seq) if last else JobAge(None, None)
        has_final = state.clock.phase is Phase.FINAL and last and last.head.seq >= state.clock.seq
        if expected[job].is_overdue(age_ms) and not has_final:
            alarms.append(Alarm.of(_OVERDUE[job], minutes=max(1, round(age_ms / 60_000))))
    health.backup, health.verification = ages.get(Job.BACKUP), ages.get(Job.VERIFICATION)
    alarms += await risks_of(store)
