"""The one place where rq's queue is made. Jobs are JSON, never pickle, and take ids alone."""

from rq import Queue
from rq.serializers import JSONSerializer

from contest.store.connection import connect_for_jobs

QUEUE = "contest"
UPKEEP_QUEUE = "contest-upkeep"  # Taken only while the first is empty.


def job_queue(url: str, name: str = QUEUE) -> Queue:
    """Name a job's function by its dotted path: `contest` never imports `workers`."""
    return Queue(name, connection=connect_for_jobs(url), serializer=JSONSerializer)
