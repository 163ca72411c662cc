"""The worker's processes: this one runs the timer, and keeps an rq worker on each queue."""

import multiprocessing
import os
import signal
import sys
from contextlib import closing, suppress
from multiprocessing.process import BaseProcess
from typing import Any
from uuid import uuid4

import rq
import structlog
from rq.job import Job

from contest.errors import LogUnavailableError
from contest.hosting import environment
from contest.hosting.logs import configure_logs
from contest.hosting.shutdown import stoppable, when_cut
from contest.hosting.start_up import check_jobs_redis, check_settings, greet_redis
from contest.store.blocking import BlockingStore
from contest.store.connection import reaching_redis
from contest.store.jobs import JobsConnection, job_queue
from contest.store.keys import QueueName
from workers.timer import Timer

TICK_S = 0.5
NICENESS = 10
# rq waits for a job for this long less 15 s, and for a hung Redis for this long less 5 s.
WORKER_TTL_S = 20

logger = structlog.get_logger()


def run() -> None:
    configure_logs()
    check_settings()
    with stoppable() as stopping, environment.redis_url() as url, BlockingStore(url) as blocking:
        if not environment.is_supervised():
            greet_redis(url)
            check_jobs_redis(url)
        jobs_url = environment.jobs_url(url)
        timer = Timer(blocking.store, jobs_url)
        known_cause = None
        for number in (signal.SIGINT, signal.SIGTERM):
            # Stop between two ticks: a `SystemExit` inside a task is logged with a traceback.
            signal.signal(number, lambda *_: stopping.set())
        with closing(RqWorkers(jobs_url, timer.queues)) as workers:
            while not stopping.is_set():
                try:
                    workers.keep_running()
                    blocking.run(timer.tick())
                    known_cause = None
                except LogUnavailableError as error:
                    if str(error) != known_cause:
                        logger.warning("the worker is waiting for Redis", cause=str(error))
                    known_cause = str(error)
                stopping.wait(TICK_S)


class RqWorkers:
    """They run only while their Redis answers. rq would wait a minute on one that is replaced."""

    def __init__(self, jobs_url: str, queues: list[QueueName]) -> None:
        self._url, self._queues = jobs_url, queues
        self._redis = JobsConnection(jobs_url)
        self._processes: dict[QueueName, BaseProcess] = {}

    def keep_running(self) -> None:
        try:
            self._redis.check()
        except LogUnavailableError:
            self._kill()
            raise
        context: Any = multiprocessing.get_context("fork" if _can_fork() else "spawn")
        for queue in self._queues:
            if (process := self._processes.get(queue)) and process.is_alive():
                self._redis.note_alive(process.name)
                continue
            if process:
                self._redis.note_ended(process.name)
            self._redis.note_alive(name := uuid4().hex)
            started = context.Process(target=work, args=(self._url, queue), name=name)
            started.start()
            self._processes[queue] = started

    def close(self) -> None:
        """Only documents are marked as failed: a user waits for those, and each write may be
        slow."""
        if documents := self._kill().get(QueueName.DOCUMENTS):
            self._redis.note_ended(documents.name)

    def _kill(self) -> dict[QueueName, BaseProcess]:
        """No job needs to finish, since each is safe to run again."""
        killed, self._processes = self._processes, {}
        for process in killed.values():
            process.kill()
        return killed


def work(jobs_url: str, name: QueueName) -> None:
    """One stock worker. It yields the processor to the desks, and ends when Redis fails it."""
    configure_logs()
    os.nice(NICENESS)
    _end_with_parent()
    os.register_at_fork(after_in_child=_end_with_parent)  # rq forks for each job.
    queue = job_queue(jobs_url, name)
    with suppress(LogUnavailableError), reaching_redis():
        worker = (rq.Worker if _can_fork() else rq.SimpleWorker)(
            [queue],
            name=multiprocessing.current_process().name,
            serializer=queue.serializer,
            worker_ttl=WORKER_TTL_S,
            maintenance_interval=30,
            job_monitoring_interval=5,
            exception_handlers=[log_failure],
        )
        worker.work(logging_level="CRITICAL")  # The parent reports an outage, once.


def _can_fork() -> bool:
    """macOS's system libraries crash in a forked child."""
    return sys.platform != "darwin"


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        when_cut(parent.sentinel, lambda: os._exit(1))


def log_failure(job: Job, _kind: type, error: BaseException, _trace: object) -> None:
    """A failure of Redis is no fault in the code, so it gets one line and no traceback."""
    try:
        with reaching_redis():
            raise error
    except LogUnavailableError as outage:
        logger.warning("a job could not reach Redis", job=job.description, cause=str(outage))
    except BaseException:
        logger.exception("a job failed", job=job.description)
