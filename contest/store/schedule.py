"""When each repeating job last went well, and how often it should. Times are the log's."""

from enum import StrEnum

import msgspec
from msgspec import Struct

from contest.events.record import Head
from contest.store.contests import Store
from contest.store.keys import Key

MISSED_RUNS = 3
GRACE_S = 15


class Job(StrEnum):
    BACKUP = "backup"
    VERIFICATION = "verification"


class Success(Struct, frozen=True):
    time: int
    head: Head


class Expectation(Struct, frozen=True):
    since: int
    interval_s: int

    def is_overdue(self, age_ms: int) -> bool:
        return age_ms > (MISSED_RUNS * self.interval_s + GRACE_S) * 1000


async def note_success(store: Store, contest_id: str, job: Job, head: Head) -> None:
    text = msgspec.json.encode(Success(await store.log_time_ms(contest_id), head)).decode()
    await store.notes(contest_id, Key.JOBS_DONE).set(job, text)


async def successes(store: Store, contest_id: str) -> dict[str, Success]:
    notes = await store.notes(contest_id, Key.JOBS_DONE).read()
    return {job: msgspec.json.decode(text, type=Success) for job, text in notes.items()}


async def expect(store: Store, contest_id: str, job: Job, interval_s: int) -> None:
    """The deadline is kept in Redis, so the alarm comes even if the worker dies."""
    known = (await expectations(store, contest_id)).get(job)
    if known is None or known.interval_s != interval_s:
        text = msgspec.json.encode(Expectation(await store.log_time_ms(contest_id), interval_s))
        await store.notes(contest_id, Key.JOBS_EXPECTED).set(job, text.decode())


async def expectations(store: Store, contest_id: str) -> dict[str, Expectation]:
    notes = await store.notes(contest_id, Key.JOBS_EXPECTED).read()
    return {job: msgspec.json.decode(text, type=Expectation) for job, text in notes.items()}
