"""Documents that were ordered from the console. They wait in the jobs' Redis, which the worker
and every web process reach, and they expire: they may hold keys and pupils' names."""

import secrets
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, Literal, Self

import msgspec
from msgspec import Struct
from msgspec.structs import replace
from redis import ResponseError

from contest.errors import BadInputError, ContestError
from contest.store.connection import reaching_redis
from contest.store.jobs import is_under_way, job_queue
from contest.store.keys import Key, redis_key

JOB = "workers.documents.make"
TIMEOUT_S = 1800
LIFE_S = 3600
KEPT = 12
CHUNK = 512 * 1024
MAX_BYTES = 200_000_000

_UPDATE = """
if redis.call('EXISTS', KEYS[1]) == 0 then return 0 end
redis.call('HSET', KEYS[1], ARGV[2], ARGV[3])
redis.call('EXPIRE', KEYS[1], ARGV[1])
redis.call('EXPIRE', KEYS[2], ARGV[1])
return 1
"""


class DocumentStatus(Struct, frozen=True):
    """`done` and `total` count a pack's files. `message` says why a document failed, and so does
    `code`, for a page. `made_at` is the time, and `seq` the last record, that it was made from."""

    job: str
    kind: str
    state: Literal["queued", "running", "done", "failed"] = "queued"
    done: int = 0
    total: int = 1
    name: str = ""
    size: int = 0
    warnings: tuple[str, ...] = ()
    message: str = ""
    code: str = ""
    values: dict[str, str | int] = {}
    warning_details: tuple[dict[str, str], ...] = ()
    made_at: int | None = None
    seq: int | None = None
    practice: bool = False
    fingerprint: str = ""
    order: dict[str, Any] = {}  # What was asked for.


class DocumentGoneError(ContestError):
    def __init__(self) -> None:
        super().__init__("There is no such document. It may have expired: make it again.")


class DocumentStore:
    """One contest's documents. Each is one key, and once that is gone nothing brings it back,
    so a job that read pupils' names before they were erased cannot store them afterwards."""

    def __init__(self, jobs_url: str, contest_id: str) -> None:
        self._queue = job_queue(jobs_url)
        self._redis: Any = self._queue.connection
        self._contest_id = contest_id
        self._index = redis_key(contest_id, Key.DOCUMENTS)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._redis.close()

    def add(self, kind: str, order: bytes) -> DocumentStatus:
        """Queue the job that makes a new document. The oldest documents are deleted."""
        status = DocumentStatus(secrets.token_hex(8), kind, order=msgspec.json.decode(order))
        key = self._key(status.job)
        with reaching_redis(), self._redis.pipeline() as change:
            change.hset(key, mapping={"order": order, "status": msgspec.json.encode(status)})
            change.expire(key, LIFE_S).lpush(self._index, status.job).expire(self._index, LIFE_S)
            change.execute()
            self._queue.enqueue_call(
                JOB,
                (self._contest_id, status.job),
                job_id=status.job,
                timeout=TIMEOUT_S,
                ttl=LIFE_S,
                result_ttl=LIFE_S,
                failure_ttl=LIFE_S,
            )
        self._drop_from(KEPT)
        return status

    def clear(self) -> None:
        self._drop_from(0)

    def statuses(self) -> list[DocumentStatus]:
        """Newest first."""
        found = []
        for job in self._jobs(0):
            with suppress(DocumentGoneError):
                found.append(self.status(job))
        return found

    def status(self, job: str) -> DocumentStatus:
        """A job that was killed cannot say so, so rq is asked first whether it is under way."""
        self._get(job, "status")  # rq refuses a made-up id in words of its own.
        will_go_on = is_under_way(self._queue, job)
        status = msgspec.json.decode(self._get(job, "status"), type=DocumentStatus)
        if will_go_on or status.state in ("done", "failed"):
            return status
        message = "The worker stopped while making it. Try again."
        return replace(status, state="failed", message=message, code="document_interrupted")

    def order(self, job: str) -> bytes:
        return self._get(job, "order")

    def update(self, status: DocumentStatus) -> None:
        self._set(status.job, "status", msgspec.json.encode(status))

    def store(self, job: str, content: bytes) -> None:
        """In small parts, as this may be the Redis that the desks are waiting for."""
        free = min(MAX_BYTES, self._free_bytes())
        if len(content) > free:
            raise BadInputError(
                f"The document has {len(content):,} bytes, and Redis has room for {free:,}. "
                "Make it on the command line.",
                reason="document_too_large",
            )
        for start in range(0, len(content), CHUNK):
            self._set(job, str(start), content[start : start + CHUNK])

    def chunks(self, status: DocumentStatus) -> Iterator[bytes]:
        return (self._get(status.job, str(start)) for start in range(0, status.size, CHUNK))

    def _free_bytes(self) -> int:
        """Half of Redis's memory is left for the log."""
        with reaching_redis(), suppress(ResponseError):  # Hosted ones may forbid INFO.
            memory = self._redis.info("memory")
            if memory.get("maxmemory"):
                return max(0, int(memory["maxmemory"] // 2 - memory["used_memory"]))
        return MAX_BYTES

    def _key(self, job: str) -> str:
        return redis_key(self._contest_id, Key.DOCUMENT, job)

    def _jobs(self, start: int) -> list[str]:
        with reaching_redis():
            return [job.decode() for job in self._redis.lrange(self._index, start, -1)]

    def _drop_from(self, start: int) -> None:
        for job in self._jobs(start):
            with reaching_redis():
                self._redis.pipeline().delete(self._key(job)).lrem(self._index, 0, job).execute()

    def _get(self, job: str, field: str) -> bytes:
        with reaching_redis():
            value: bytes | None = self._redis.hget(self._key(job), field)
        if value is None:
            raise DocumentGoneError
        return value

    def _set(self, job: str, field: str, value: bytes) -> None:
        with reaching_redis():
            if not self._redis.eval(_UPDATE, 2, self._key(job), self._index, LIFE_S, field, value):
                raise DocumentGoneError
