"""The one place where rq's queue is made. Jobs are JSON, never pickle, and take ids alone."""

from redis import Redis
from rq import Queue
from rq.serializers import JSONSerializer

QUEUE = "contest"
UPKEEP_QUEUE = "contest-upkeep"  # Taken only while the first is empty.


def job_queue(url: str, name: str = QUEUE) -> Queue:
    """Name a job's function by its dotted path: `contest` never imports `workers`."""
    return Queue(name, connection=Redis.from_url(url), serializer=JSONSerializer)
