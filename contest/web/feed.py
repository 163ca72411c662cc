"""A view that is encoded once per change and shared by all who follow it."""

import asyncio
import time
from collections.abc import AsyncGenerator, Callable, Hashable
from contextlib import suppress
from typing import Any, NamedTuple

from msgspec.structs import replace

from contest.projections.state import State
from contest.referee.live import Referee
from contest.web.replies import encode

TICK_S = 1.0
MIN_REST_S = 0.02
REST_PER_WORK = 20
"""A feed rests this many times as long as it worked, so that it cannot crowd out the desks."""


def apart_from_seq(value: Any) -> object:
    return replace(value, seq=0)


class View(NamedTuple):
    """Readers whose views have the same `key` are sent the same bytes."""

    key: Hashable
    render: Callable[[State, int], Any]
    essence: Callable[[Any], object] = apart_from_seq  # It is sent again when this changes.


class Feed:
    def __init__(self, referee: Referee, view: View) -> None:
        self._referee = referee
        self._view = view
        self._essence: object = None
        self._frame = b""
        self._turned = asyncio.Event()
        self._followers = 0
        self._task: asyncio.Task[None] | None = None

    async def frames(self) -> AsyncGenerator[bytes]:
        """The current value, then each later one, and b"" at least once a tick.

        A slow reader skips to the latest value, so nothing is ever queued for it.
        """
        first = _frame(self._update())
        sent = self._frame
        self._followers += 1
        self._task = self._task or asyncio.create_task(self._watch())
        try:
            yield first
            while True:
                if self._frame is sent:
                    await self._turned.wait()
                fresh, sent = self._frame is not sent, self._frame
                yield sent if fresh else b""
        finally:
            self._followers -= 1
            if not self._followers:
                self._task.cancel()
                self._task, self._essence, self._frame = None, None, b""

    def _update(self) -> object:
        value = self._view.render(self._referee.state, self._referee.now())
        if (essence := self._view.essence(value)) != self._essence:
            self._essence, self._frame = essence, _frame(value)
            self._wake()
        return value

    def _wake(self) -> None:
        self._turned.set()
        self._turned.clear()

    async def _watch(self) -> None:
        ticked = time.monotonic()
        while True:
            head, started = self._referee.state.head, time.monotonic()
            self._update()
            if started - ticked >= TICK_S:
                ticked = started
                self._wake()
            await asyncio.sleep(0)  # The followers' sends count as work too.
            worked_s = time.monotonic() - started
            await asyncio.sleep(min(TICK_S, max(MIN_REST_S, REST_PER_WORK * worked_s)))
            # Some views change with time alone: a turn lapses, the freeze begins.
            with suppress(TimeoutError):
                async with asyncio.timeout(TICK_S):
                    await self._referee.moved_from(head)


def _frame(value: object) -> bytes:
    return b"data: %b\n\n" % encode(value)
