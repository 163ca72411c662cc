"""A request that a worker answers while its sender waits.

It travels by pub/sub, which Redis never writes to disk: an upload may hold e-mail addresses. The
worker asks for each part, since Redis drops a subscriber that falls far behind.
"""

import asyncio
import secrets
from collections.abc import AsyncGenerator, Iterator
from typing import Any, Self

from contest.errors import ContestError, LogUnavailableError
from contest.store.address import parse_address
from contest.store.connection import TIMEOUT_S, connect, connect_for_jobs, reaching_redis
from contest.store.jobs import is_under_way, job_queue
from contest.store.keys import QueueName, call_channels

JOB = "workers.uploads.answer"
JOB_TIMEOUT_S = 600
PART = 512 * 1024
LOOK_EVERY_S = 2

_NEXT_PART, _DONE = b"next", b"done"


class CallerGoneError(ContestError):
    """Nobody waits for the answer any more."""


async def call_worker(url: str, name: QueueName, *sent: bytes) -> AsyncGenerator[bytes]:
    """Yields each of the worker's replies, and empty bytes while it is silent."""
    call_id, queue = secrets.token_hex(16), job_queue(url, name)
    to_worker, to_caller = call_channels(call_id)
    # An empty part ends each of the things.
    parts = (each[n : n + PART] for each in sent for n in range(0, len(each) + PART, PART))
    limits: dict[str, Any] = {"job_timeout": JOB_TIMEOUT_S, "result_ttl": 0, "failure_ttl": 60}
    redis: Any = connect(parse_address(url))
    with reaching_redis(), queue.connection:
        async with redis, redis.pubsub() as replies:
            await replies.subscribe(to_caller)
            await replies.get_message(timeout=TIMEOUT_S)  # Only now is it listening.
            await asyncio.to_thread(lambda: queue.enqueue(JOB, call_id, job_id=call_id, **limits))
            is_alive = True
            while True:
                if message := await replies.get_message(timeout=LOOK_EVERY_S):
                    if message["data"] == _DONE:
                        return
                    if message["data"] == _NEXT_PART:
                        await redis.publish(to_worker, next(parts))
                    else:
                        yield message["data"]
                elif is_alive:  # It may end just now, so its channel is read once more.
                    is_alive = await asyncio.to_thread(is_under_way, queue, call_id)
                    yield b""
                else:
                    raise LogUnavailableError("The worker stopped before it answered.")


class Caller:
    """The worker's end of a call. Each method raises `CallerGoneError`."""

    def __init__(self, url: str, call_id: str) -> None:
        self._redis: Any = connect_for_jobs(url)
        self._parts = self._redis.pubsub()
        self._to_worker, self._to_caller = call_channels(call_id)

    def __enter__(self) -> Self:
        with reaching_redis():
            self._parts.subscribe(self._to_worker)
            self._parts.get_message(timeout=TIMEOUT_S)
        return self

    def __exit__(self, failure: object, *_: object) -> None:
        with self._redis, self._parts:
            if not failure:
                self.reply(_DONE)

    def receive(self) -> bytes:
        """The next of the things that were sent."""
        return b"".join(self._until_an_empty_part())

    def reply(self, message: bytes) -> None:
        with reaching_redis():
            if not self._redis.publish(self._to_caller, message):
                raise CallerGoneError

    def _until_an_empty_part(self) -> Iterator[bytes]:
        while True:
            self.reply(_NEXT_PART)
            with reaching_redis():
                message = self._parts.get_message(timeout=TIMEOUT_S)
            if not message:
                raise CallerGoneError
            if not message["data"]:
                return
            yield message["data"]
