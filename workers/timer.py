"""Queues the jobs that are due. It works them out from the logs, so a lost job is found again."""

import math
import time
from contextlib import suppress

from contest.errors import BrokenLogError, NewerFormatError, UnknownContestError
from contest.hosting import environment
from contest.projections.fold import apply
from contest.projections.state import State
from contest.referee.codec import verified
from contest.referee.live import load
from contest.referee.log import DivergedError
from contest.store.contests import Store
from contest.store.fingerprints import VERIFY_JOB
from contest.store.jobs import enqueue_once
from contest.store.keys import QueueName
from contest.store.notes import jobs_done, note_worker_alive
from workers.maintenance import ANNOUNCE_JOB, BACKUP_JOB

ANNOUNCE_AGAIN_S = 5
IDLE_INTERVALS = 10
"""A job repeats this much more rarely while its contest's log stands still."""


class FollowedContest:
    def __init__(self, store: Store, contest_id: str) -> None:
        self.id, self.log = contest_id, store.log(contest_id)
        self.state: State | None = None
        self.enqueued_at: dict[str, float] = {}

    async def catch_up(self) -> None:
        state, self.state = self.state, None
        # Verifying raises the alarm.
        with suppress(DivergedError, UnknownContestError, BrokenLogError, NewerFormatError):
            state = state or await load(self.log, self.id)
            # An append of nothing brings the records that follow, and the log's time.
            lines = await self.log.append(state.head, [], self.log.now())
            for record in verified(lines or [], state.head):
                apply(state, record)
            self.state = state

    def waited_s(self, job: str) -> float:
        return time.monotonic() - self.enqueued_at.get(job, -math.inf)


class Timer:
    def __init__(self, store: Store, jobs_url: str) -> None:
        self._store, self._jobs_url = store, jobs_url
        self._contests: dict[str, FollowedContest] = {}
        self._intervals_s = {VERIFY_JOB: environment.verify_seconds()}
        self.queues = [QueueName.DOCUMENTS, QueueName.CHECKS]
        if environment.backup_folder():
            self._intervals_s[BACKUP_JOB] = environment.backup_seconds()
            self.queues.append(QueueName.BACKUPS)

    async def tick(self) -> None:
        self._contests = {
            contest_id: self._contests.get(contest_id) or FollowedContest(self._store, contest_id)
            for contest_id in await self._store.ids()
        }
        for contest in self._contests.values():
            await contest.catch_up()
            await self._enqueue_due(contest)
        await note_worker_alive(self._store)

    async def _enqueue_due(self, contest: FollowedContest) -> None:
        ends_at = contest.state and contest.state.clock.ends_at
        is_over = ends_at and contest.log.now() >= ends_at
        if is_over and contest.waited_s(ANNOUNCE_JOB) >= ANNOUNCE_AGAIN_S:
            self._enqueue(ANNOUNCE_JOB, contest)
        for job, interval_s in self._intervals_s.items():
            if contest.waited_s(job) >= interval_s:
                done_at = (await jobs_done(self._store, contest.id).read()).get(job)
                is_idle = contest.state and done_at == contest.state.hash
                if not is_idle or contest.waited_s(job) >= IDLE_INTERVALS * interval_s:
                    self._enqueue(job, contest)

    def _enqueue(self, job: str, contest: FollowedContest) -> None:
        queue = QueueName.BACKUPS if job == BACKUP_JOB else QueueName.CHECKS
        enqueue_once(self._jobs_url, queue, f"workers.maintenance.{job}", contest.id)
        contest.enqueued_at[job] = time.monotonic()
