"""One run of a coroutine for all who ask at the same time."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from typing import Generic, TypeVar

from contest.web.rate_limit import MAX_REST_S, REST_PER_WORK

T = TypeVar("T")


class SingleFlight(Generic[T]):
    """Callers that arrive during a run share the next one, so none gets a result that is older
    than its call, and any number of them cost Redis one connection."""

    def __init__(self) -> None:
        self._lock = asyncio.Lock()
        self._next: asyncio.Task[T] | None = None
        self._took_s = 0.0

    async def share(self, run: Callable[[], Awaitable[T]]) -> T:
        if self._next is None:
            self._next = asyncio.create_task(self._run_next(run))
            # If all its callers have gone, a failure needs no report.
            self._next.add_done_callback(lambda task: task.cancelled() or task.exception())
        return await asyncio.shield(self._next)

    async def _run_next(self, run: Callable[[], Awaitable[T]]) -> T:
        is_behind_another = self._lock.locked()
        async with self._lock:
            if is_behind_another:
                await asyncio.sleep(min(MAX_REST_S, REST_PER_WORK * self._took_s))
            self._next, started = None, time.monotonic()
            try:
                return await run()
            finally:
                self._took_s = time.monotonic() - started
