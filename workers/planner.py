"""Which jobs are owed? It is worked out from the logs each time, so a lost job is found again."""

import math
import time
from collections.abc import Sequence
from dataclasses import dataclass, field
from uuid import uuid4

import structlog
from rq import Queue

from contest.errors import BrokenLogError, NewerFormatError
from contest.events.events import ClockEvent
from contest.events.record import Head, hash_of
from contest.hosting import environment
from contest.projections.clock import Clock
from contest.referee.codec import decode_record
from contest.referee.log import DivergedError, Log
from contest.store.contests import Store
from contest.store.fingerprints import VERIFY_JOB
from contest.store.notes import jobs_done, note_worker_alive
from workers.maintenance import ANNOUNCE_JOB, BACKUP_JOB

PLAN_S = 0.5
ANNOUNCE_AGAIN_S = 5
IDLE_INTERVALS = 10
"""A job repeats this much more rarely while its contest's log stands still."""

JOB_TIMEOUT_S = 600
FAILURE_LIFE_S = 3600

logger = structlog.get_logger()


@dataclass
class _Watch:
    """Follows a log for its head and its clock alone."""

    log: Log
    head: Head | None = None
    ends_at: int | None = None
    enqueued_at: dict[str, float] = field(default_factory=dict)

    async def catch_up(self) -> None:
        if self.head is None:
            self._take(await self.log.read(0, 1))
        try:
            # An append of nothing brings the records that follow, and the log's time.
            while self.head and (lines := await self.log.append(self.head, [], self.log.now())):
                self._take(lines)
        except DivergedError:
            self.head = self.ends_at = None

    def _take(self, lines: Sequence[bytes]) -> None:
        for seq, line in enumerate(lines, self.head.seq + 1 if self.head else 1):
            self.head = Head(seq, hash_of(line))
            if b'"elapsed_ms"' in line:  # Few do, and decoding them all would slow the desks.
                record = decode_record(line, seq)
                if isinstance(event := record.event, ClockEvent):
                    clock = Clock(
                        seq, record.time, event.phase, event.elapsed_ms, event.duration_ms
                    )
                    self.ends_at = clock.ends_at


class Planner:
    def __init__(self, store: Store, urgent: Queue, upkeep: Queue) -> None:
        self._store, self._urgent, self._upkeep = store, urgent, upkeep
        self._watches: dict[str, _Watch] = {}
        self._planned_at = -math.inf
        self._intervals_s = {VERIFY_JOB: environment.verify_seconds()}
        if environment.backup_folder():
            self._intervals_s = {BACKUP_JOB: environment.backup_seconds(), **self._intervals_s}

    async def plan(self) -> None:
        if time.monotonic() - self._planned_at < PLAN_S:
            return
        self._watches = {
            contest_id: self._watches.get(contest_id) or _Watch(self._store.log(contest_id))
            for contest_id in await self._store.ids()
        }
        for contest_id, watch in self._watches.items():
            try:
                await watch.catch_up()
            except (BrokenLogError, NewerFormatError) as error:  # Verifying raises the alarm.
                logger.error("a log cannot be read", contest=contest_id, cause=str(error))
            await self._plan_for(contest_id, watch)
        await note_worker_alive(self._store)
        self._planned_at = time.monotonic()

    async def _plan_for(self, contest_id: str, watch: _Watch) -> None:
        def waited_s(job: str) -> float:
            return time.monotonic() - watch.enqueued_at.get(job, -math.inf)

        is_over = watch.ends_at is not None and watch.log.now() >= watch.ends_at
        if is_over and waited_s(ANNOUNCE_JOB) >= ANNOUNCE_AGAIN_S:
            _enqueue(self._urgent, ANNOUNCE_JOB, contest_id, watch)
        for job, interval_s in self._intervals_s.items():
            if watch.head and waited_s(job) >= interval_s:
                done_at = (await jobs_done(self._store, contest_id).read()).get(job)
                if done_at != watch.head.hash or waited_s(job) >= IDLE_INTERVALS * interval_s:
                    _enqueue(self._upkeep, job, contest_id, watch)


def _enqueue(queue: Queue, job: str, contest_id: str, watch: _Watch) -> None:
    name = f"{job}_{contest_id}_"
    if not any(waiting.startswith(name) for waiting in queue.job_ids):
        queue.enqueue(
            f"workers.maintenance.{job}",
            contest_id,
            job_id=name + uuid4().hex,
            job_timeout=JOB_TIMEOUT_S,
            result_ttl=0,
            failure_ttl=FAILURE_LIFE_S,
            at_front=job == ANNOUNCE_JOB,
        )
    watch.enqueued_at[job] = time.monotonic()
