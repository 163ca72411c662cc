"""The rq worker. Between jobs it plans what is owed, so nothing rests on rq's scheduler."""

import asyncio
import os
import sys
from collections.abc import Callable
from contextlib import suppress
from threading import Event

import rq
import structlog
from redis import RedisError
from redis.client import Pipeline
from rq.exceptions import DequeueTimeout
from rq.executions import Execution
from rq.job import Job

from contest.errors import LogUnavailableError
from contest.hosting import environment
from contest.hosting.backups.folder import prepare
from contest.hosting.logs import configure_logs
from contest.hosting.shutdown import stoppable, when_cut
from contest.hosting.start_up import check_jobs_redis, check_settings, greet_redis
from contest.store.connection import reaching_redis
from contest.store.contests import Store
from contest.store.jobs import job_queue
from contest.store.keys import QueueName
from contest.store.notes import WORKER_SILENCE_S
from workers.planner import Planner

IDLE_S = 1
MAINTENANCE_S = 30
NICENESS = 10

logger = structlog.get_logger()


def run_worker() -> None:
    configure_logs()
    check_settings()
    with stoppable() as stopping, environment.redis_url() as url, asyncio.Runner() as runner:
        jobs_url = environment.jobs_url(url)
        if not environment.is_supervised():
            greet_redis(url)
            check_jobs_redis(url)
            if backups := environment.backup_folder():
                prepare(backups)
        queues = [job_queue(jobs_url), job_queue(jobs_url, QueueName.CHECKS)]
        planner = Planner(Store.at(url), *queues)
        _outlast_redis(queues, lambda: runner.run(planner.plan()), stopping)


def _outlast_redis(queues: list[rq.Queue], plan: Callable[[], None], stopping: Event) -> None:
    """rq's own loop quits, or backs off for a minute, when Redis goes away. This one waits."""
    known_cause = None
    while not stopping.is_set():
        worker = None
        try:
            with reaching_redis():
                worker = Worker(queues, plan)
                worker.register_birth()  # type: ignore[no-untyped-call]
                while not stopping.is_set():
                    worker.take_turn()
                    known_cause = None
        except LogUnavailableError as error:
            if str(error) != known_cause:
                logger.warning("the worker is waiting for Redis", cause=str(error))
            known_cause = str(error)
        finally:
            with suppress(RedisError):
                if worker:
                    worker.register_death()  # type: ignore[no-untyped-call]
        stopping.wait(IDLE_S)


class Worker(rq.Worker):
    def __init__(self, queues: list[rq.Queue], plan: Callable[[], None]) -> None:
        super().__init__(
            queues,
            connection=queues[0].connection,
            serializer=queues[0].serializer,
            maintenance_interval=MAINTENANCE_S,
            job_monitoring_interval=WORKER_SILENCE_S // 4,
        )
        self._plan = plan

    def take_turn(self) -> None:
        self._plan()
        self.heartbeat()
        if self.should_run_maintenance_tasks:
            # Fails the jobs that died with a worker.
            self.clean_registries()  # type: ignore[no-untyped-call]
        with suppress(DequeueTimeout):
            found = rq.Queue.dequeue_any(
                self.queues, IDLE_S, self.connection, serializer=self.serializer
            )
            if found:
                self.execute_job(*found)

    def execute_job(self, job: Job, queue: rq.Queue) -> None:
        if sys.platform == "darwin":
            # Its system libraries crash in a forked child, so the job runs in this process.
            self.perform_job(job, queue, self.prepare_execution(job))
            return
        self._lifeline = os.pipe()
        try:
            super().execute_job(job, queue)
        finally:
            for end in self._lifeline:
                os.close(end)

    def main_work_horse(self, job: Job, queue: rq.Queue) -> None:
        """The forked child of one job. It yields to the desks, and never outlives the worker."""
        os.nice(NICENESS)
        os.close(self._lifeline[1])
        when_cut(self._lifeline[0], lambda: os._exit(1))
        super().main_work_horse(job, queue)

    def heartbeat(self, timeout: int | None = None, pipeline: Pipeline | None = None) -> None:
        super().heartbeat(timeout or WORKER_SILENCE_S, pipeline)

    def maintain_heartbeats(self, job: Job, execution: Execution) -> None:
        """Called now and then during a long job, which an outage of Redis need not end."""
        with suppress(RedisError, LogUnavailableError):
            super().maintain_heartbeats(job, execution)
            self._plan()
