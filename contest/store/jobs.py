"""rq's queues. Jobs are JSON, never pickle, and take ids alone. Every call here blocks."""

from contextlib import suppress
from datetime import UTC, datetime

from rq import Queue
from rq.exceptions import NoSuchJobError
from rq.serializers import JSONSerializer

from contest.store.connection import connect_for_jobs, reaching_redis
from contest.store.keys import QueueName


def job_queue(url: str, name: QueueName = QueueName.DOCUMENTS) -> Queue:
    """Name a job's function by its dotted path: `contest` never imports `workers`."""
    return Queue(name.value, connection=connect_for_jobs(url), serializer=JSONSerializer)


def check_jobs(url: str) -> None:
    """Raises unless the jobs' Redis answers."""
    with reaching_redis(), connect_for_jobs(url) as redis:
        redis.ping()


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
