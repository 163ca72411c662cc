"""The histories that a web process holds for the chief's questions, each behind a lock."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from weakref import WeakKeyDictionary

from contest.errors import BadInputError
from contest.history.live import History
from contest.referee.live import Referee
from contest.web.replies import HttpError
from contest.web.request import ContestRequest
from contest.web.service import Service

MAX_WORKING = 2
MAX_WAITING = 32
KEPT_S = 600
"""A history is as large as the fold itself, so it is dropped once nobody asks."""


@dataclass
class _CachedHistory:
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)
    waiting: int = 0
    history: History | None = None
    rebuilds: int = 0
    expiry: asyncio.TimerHandle | None = None

    def clear(self) -> None:
        self.history = None


_cache: WeakKeyDictionary[Referee, _CachedHistory] = WeakKeyDictionary()
_workers: WeakKeyDictionary[Service, asyncio.Semaphore] = WeakKeyDictionary()


@asynccontextmanager
async def history_of(request: ContestRequest) -> AsyncIterator[History]:
    """The contest's history up to now, for this request alone."""
    referee = request.contest.referee
    cached = _cache.setdefault(referee, _CachedHistory())
    if cached.waiting >= MAX_WAITING:
        raise HttpError(429, "too_fast", "Too many replays are waiting. Ask again in a moment.")
    cached.waiting += 1
    try:
        async with (
            cached.lock,
            _workers.setdefault(request.service, asyncio.Semaphore(MAX_WORKING)),
        ):
            # The chief has moved the slider on, and no longer wants this moment.
            if await request.http.is_disconnected():
                raise BadInputError("The request was cut short.")
            yield await _caught_up(cached, referee)
    finally:
        cached.waiting -= 1
        if cached.expiry:
            cached.expiry.cancel()
        cached.expiry = asyncio.get_running_loop().call_later(KEPT_S, cached.clear)


async def _caught_up(cached: _CachedHistory, referee: Referee) -> History:
    # It is out of the cache meanwhile, so one that fails halfway is not used again.
    history, cached.history = cached.history, None
    if history is None or cached.rebuilds != referee.rebuilds:
        cached.rebuilds = referee.rebuilds
        history = await History.open(referee.log)
    await history.catch_up(referee.state.seq)
    cached.history = history
    return history
