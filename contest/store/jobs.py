"""rq's queues. Jobs are JSON, never pickle, and take ids alone. Every call here blocks."""

from contextlib import suppress
from datetime import UTC, datetime
from uuid import uuid4

from rq import Queue
from rq.exceptions import NoSuchJobError
from rq.job import JobStatus
from rq.serializers import JSONSerializer

from contest.errors import LogUnavailableError
from contest.store.connection import connect_for_jobs, reaching_redis
from contest.store.heartbeat import WORKER_SILENCE_S
from contest.store.keys import QueueName, rq_worker_key

TIMEOUT_S = 300
FAILURE_LIFE_S = 3600


def job_queue(url: str, name: QueueName = QueueName.DOCUMENTS) -> Queue:
    """Name a job's function by its dotted path: `contest` never imports `workers`."""
    return Queue(name.value, connection=connect_for_jobs(url), serializer=JSONSerializer)


def enqueue_once(url: str, name: QueueName, function: str, contest_id: str) -> None:
    """Queue `function(contest_id)`, unless that is waiting already."""
    queue, prefix = job_queue(url, name), f"{function.rpartition('.')[2]}_{contest_id}_"
    with reaching_redis(), queue.connection:
        if not any(waiting.startswith(prefix) for waiting in queue.job_ids):
            queue.enqueue(
                function,
                contest_id,
                job_id=prefix + uuid4().hex,
                job_timeout=TIMEOUT_S,
                result_ttl=0,
                failure_ttl=FAILURE_LIFE_S,
            )


class JobsConnection:
    """It stays open, so it also notices that the server which the workers use has hung."""

    def __init__(self, url: str) -> None:
        self._redis = connect_for_jobs(url)

    def check(self) -> None:
        """Raises unless the jobs' Redis answers."""
        with reaching_redis():
            self._redis.ping()

    def note_alive(self, worker: str) -> None:
        """rq's own heartbeat outlives a worker by a minute, and on macOS by the job's timeout."""
        with suppress(LogUnavailableError), reaching_redis():  # A full Redis must stop no backup.
            self._redis.set(rq_worker_key(worker), "", ex=WORKER_SILENCE_S)

    def note_ended(self, worker: str) -> None:
        with suppress(LogUnavailableError), reaching_redis():  # Or else the note expires.
            self._redis.delete(rq_worker_key(worker))


def is_under_way(queue: Queue, job_id: str) -> bool:
    """Whether the job is waiting, or is with a worker that still runs."""
    with reaching_redis():
        if not (job := queue.fetch_job(job_id)):
            return False
        if (status := job.get_status(False)) == JobStatus.STARTED:
            return bool(queue.connection.exists(rq_worker_key(job.worker_name or "")))
    return status == JobStatus.QUEUED


def check_jobs(url: str) -> None:
    JobsConnection(url).check()


def waiting_jobs(url: str) -> tuple[int, float]:
    """How many jobs wait in all queues, and for how many seconds the oldest has."""
    count, ages_s = 0, [0.0]
    for name in QueueName:
        queue = job_queue(url, name)
        with reaching_redis(), queue.connection, suppress(NoSuchJobError):
            count += queue.count
            times = [job.enqueued_at for job in queue.get_jobs(0, 1) if job.enqueued_at]
            ages_s += [(datetime.now(UTC) - each).total_seconds() for each in times]
    return count, max(ages_s)
