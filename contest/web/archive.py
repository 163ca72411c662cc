"""The histories that a web process holds for the chief's questions, and whose turn it is."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from weakref import WeakKeyDictionary

from contest.audit.history import History
from contest.errors import BadInputError
from contest.referee.live import Referee
from contest.web.call import Call
from contest.web.replies import HttpError
from contest.web.service import Service

MAX_WORKING = 2
MAX_WAITING = 32
KEPT_S = 600
"""A history is as large as the fold itself, so it is dropped once nobody asks."""


@dataclass
class _Shelf:
    turn: asyncio.Lock = field(default_factory=asyncio.Lock)
    waiting: int = 0
    history: History | None = None
    rebuilds: int = 0
    expiry: asyncio.TimerHandle | None = None

    def clear(self) -> None:
        self.history = None


_shelves: WeakKeyDictionary[Referee, _Shelf] = WeakKeyDictionary()
_workers: WeakKeyDictionary[Service, asyncio.Semaphore] = WeakKeyDictionary()


@asynccontextmanager
async def history_of(call: Call) -> AsyncIterator[History]:
    """The contest's history up to now, for this call alone."""
    referee = call.contest.referee
    shelf = _shelves.setdefault(referee, _Shelf())
    if shelf.waiting >= MAX_WAITING:
        raise HttpError(429, "too_fast", "Too many replays are waiting. Ask again in a moment.")
    shelf.waiting += 1
    try:
        async with shelf.turn, _workers.setdefault(call.service, asyncio.Semaphore(MAX_WORKING)):
            # A scrubber that has been dragged on no longer wants this moment.
            if await call.request.is_disconnected():
                raise BadInputError("The request was cut short.")
            yield await _caught_up(shelf, referee)
    finally:
        shelf.waiting -= 1
        if shelf.expiry:
            shelf.expiry.cancel()
        shelf.expiry = asyncio.get_running_loop().call_later(KEPT_S, shelf.clear)


async def _caught_up(shelf: _Shelf, referee: Referee) -> History:
    # Off the shelf meanwhile: one that fails halfway is not used again.
    history, shelf.history = shelf.history, None
    if history is None or shelf.rebuilds != referee.rebuilds:
        shelf.rebuilds = referee.rebuilds
        history = await History.open(referee.log)
    await history.catch_up(referee.state.seq)
    shelf.history = history
    return history
