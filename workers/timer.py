"""Queues the jobs that are due. It works them out from the logs, so a lost job is found again."""

import math
from contextlib import suppress
from time import monotonic

import structlog

from contest.errors import (
    BrokenLogError,
    LogUnavailableError,
    NewerFormatError,
    UnknownContestError,
)
from contest.events.events import Phase
from contest.events.record import Head
from contest.hosting import environment
from contest.projections.state import State
from contest.referee.folding import fold, load
from contest.referee.log import DivergedError
from contest.store.alarms import Alarm, give_notice
from contest.store.contests import Store
from contest.store.heartbeat import note_worker_alive
from contest.store.jobs import enqueue_once
from contest.store.keys import QueueName
from contest.store.schedule import Job, expect, successes

END_OF_PLAY = "record_end_of_play"
END_OF_PLAY_AGAIN_S = 5
UNREADABLE_AGAIN_S = 30
FINAL_INTERVALS = 10
"""A job repeats this much more rarely once it has covered all of a finalised contest."""

_FUNCTIONS = {Job.BACKUP: "back_up", Job.VERIFICATION: "verify"}

logger = structlog.get_logger()


class FollowedContest:
    """`head` is None while the log cannot be read. A finalised contest keeps no `state`."""

    def __init__(self, store: Store, contest_id: str) -> None:
        self.id, self.log = contest_id, store.log(contest_id)
        self.head: Head | None = None
        self.state: State | None = None
        self.enqueued_at: dict[str, float] = {}
        self._failed_at = -math.inf

    async def catch_up(self) -> None:
        try:
            # An append of nothing brings the records that follow, and the log's time.
            lines = await self.log.append(self.head, [], self.log.now()) if self.head else None
            if self.state:
                fold(lines or [], self.state)
            elif (lines or not self.head) and monotonic() - self._failed_at > UNREADABLE_AGAIN_S:
                self.state = await load(self.log, self.id)
        except (DivergedError, UnknownContestError):
            self.head = self.state = None
        except (BrokenLogError, NewerFormatError):  # The verification raises the alarm.
            self.head = self.state = None
            self._failed_at = monotonic()
        if self.state:
            self.head = self.state.head
            if self.state.clock.phase is Phase.FINAL:
                self.state = None

    def waited_s(self, function: str) -> float:
        return monotonic() - self.enqueued_at.get(function, -math.inf)


class Timer:
    def __init__(self, store: Store, jobs_url: str) -> None:
        self._store, self._jobs_url = store, jobs_url
        self._contests: dict[str, FollowedContest] = {}
        self._intervals_s = {Job.VERIFICATION: environment.verify_seconds()}
        self.queues = [QueueName.DOCUMENTS, QueueName.CHECKS, QueueName.UPLOADS]
        if environment.backup_folder():
            self._intervals_s[Job.BACKUP] = environment.backup_seconds()
            self.queues.append(QueueName.BACKUPS)

    async def tick(self) -> None:
        """In a Cluster, a primary that is down must not stop the jobs of the other contests."""
        with suppress(LogUnavailableError):
            self._contests = {
                each: self._contests.get(each) or FollowedContest(self._store, each)
                for each in await self._store.ids()
            }
        failures = []
        for contest in self._contests.values():
            try:
                await contest.catch_up()
                await self._enqueue_due(contest)
                await self._tell_of_step(contest)
            except LogUnavailableError as error:
                failures.append(error)
        await note_worker_alive(self._store)
        if failures and len(failures) == len(self._contests):
            raise failures[0]

    async def _enqueue_due(self, contest: FollowedContest) -> None:
        ends_at = contest.state.clock.ends_at if contest.state else None
        is_due = ends_at is not None and contest.log.now() >= ends_at
        if is_due and contest.waited_s(END_OF_PLAY) >= END_OF_PLAY_AGAIN_S:
            self._enqueue(QueueName.CHECKS, END_OF_PLAY, contest)
        for job, interval_s in self._intervals_s.items():
            if (waited_s := contest.waited_s(_FUNCTIONS[job])) < interval_s:
                continue
            if not contest.state and waited_s < FINAL_INTERVALS * interval_s:
                last = (await successes(self._store, contest.id)).get(job)
                if last and last.head == contest.head:
                    continue
            await expect(self._store, contest.id, job, interval_s)
            queue = QueueName.BACKUPS if job is Job.BACKUP else QueueName.CHECKS
            self._enqueue(queue, _FUNCTIONS[job], contest)

    def _enqueue(self, queue: QueueName, function: str, contest: FollowedContest) -> None:
        enqueue_once(self._jobs_url, queue, f"workers.maintenance.{function}", contest.id)
        contest.enqueued_at[function] = monotonic()

    async def _tell_of_step(self, contest: FollowedContest) -> None:
        if step_ms := contest.log.time.last_step_ms:
            alarm = Alarm.of("time_stepped", seconds=round(step_ms / 1000))
            logger.warning(alarm.message, contest=contest.id, alarm=alarm.kind)
            await give_notice(self._store, contest.id, alarm)
            contest.log.time.last_step_ms = 0
