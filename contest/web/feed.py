"""Views that are encoded once per change and shared by all who follow them."""

import asyncio
import time
from collections.abc import AsyncGenerator, Callable, Hashable
from contextlib import suppress
from typing import Any, NamedTuple

import structlog
from msgspec.structs import replace

from contest.projections.state import State
from contest.referee.live import Referee
from contest.web.replies import encode

TICK_S = 1.0
SLICE_S = 0.002
QUIET_S = 0.005
REST_PER_WORK = 20
"""While commands keep coming, the feeds rest this many times as long as they worked."""
CROWD = 50
"""More followers than this hear of a change of `seq` alone only after a tick with no other news."""

logger = structlog.get_logger()


def apart_from_seq(value: Any) -> object:
    return replace(value, seq=0)


class View(NamedTuple):
    """Readers whose views have the same `key` are sent the same bytes."""

    key: Hashable
    render: Callable[[State, int], Any]
    essence: Callable[[Any], object] = apart_from_seq  # It is sent again when this changes.
    tells_seq: bool = False  # And when only its `seq` does, so that a reader knows it is current.


class _Feed:
    def __init__(self, view: View) -> None:
        self.frame = b""
        self.followers = 0
        self.has_failed = False
        self.turned = asyncio.Event()
        self.view = view
        self._essence: object = None
        self._value: object = None
        self._sent_at = 0.0

    def update(self, value: object) -> None:
        essence, now = self.view.essence(value), time.monotonic()
        is_news = essence != self._essence or not self.frame
        if not is_news and self.view.tells_seq and value != self._value:
            is_news = self.followers <= CROWD or now - self._sent_at >= TICK_S
        if is_news:
            self._essence, self._value, self._sent_at = essence, value, now
            self.frame = _frame(value)
            self.wake()

    def wake(self) -> None:
        self.turned.set()
        self.turned.clear()


class Feeds:
    """All of one contest's followed views. One task keeps them current, so that together they
    take a bounded share of the time and cannot crowd out the desks."""

    def __init__(self, referee: Referee) -> None:
        self._referee = referee
        self._feeds: dict[Hashable, _Feed] = {}
        self._task: asyncio.Task[None] | None = None

    def render(self, view: View) -> object:
        return view.render(self._referee.state, self._referee.now())

    async def frames(self, view: View) -> AsyncGenerator[bytes]:
        """The current value, then each later one, and b"" once a tick.

        A slow reader skips to the latest value, so nothing is ever queued for it.
        """
        feed = self._feeds.get(view.key) or _Feed(view)
        value = self.render(view)
        feed.update(value)
        first, sent = _frame(value), feed.frame
        self._feeds[view.key] = feed
        feed.followers += 1
        self._task = self._task or asyncio.create_task(self._watch())
        try:
            del value
            yield first
            del first
            while not feed.has_failed:
                if feed.frame is sent:
                    await feed.turned.wait()
                fresh, sent = feed.frame is not sent, feed.frame
                yield sent if fresh else b""
        finally:
            feed.followers -= 1
            if not feed.followers and self._feeds.get(view.key) is feed:
                del self._feeds[view.key]

    async def _watch(self) -> None:
        # Ticks keep their own beat: heartbeats that followed the records would betray hidden play.
        tick_at = time.monotonic() + TICK_S
        while self._feeds:
            head, started = self._referee.state.head, time.monotonic()
            if is_tick := started >= tick_at:
                tick_at += TICK_S * (1 + (started - tick_at) // TICK_S)
            await self._update_all(is_tick)
            await asyncio.sleep(0)  # The followers' sends count as work too.
            await self._rest(time.monotonic() - started, tick_at)
            # Some views change with time alone: a turn lapses, the freeze begins.
            with suppress(TimeoutError):
                async with asyncio.timeout(tick_at - time.monotonic()):
                    await self._referee.moved_from(head)
        self._task = None

    async def _update_all(self, is_tick: bool) -> None:
        yielded_at = time.monotonic()
        for key, feed in list(self._feeds.items()):
            try:
                feed.update(self.render(feed.view))
            except Exception:  # Say, its team is not in a restored history.
                logger.exception("a view failed", contest=self._referee.state.setup.id)
                feed.has_failed = True
                if self._feeds.get(key) is feed:
                    del self._feeds[key]
            if is_tick or feed.has_failed:
                feed.wake()
            if time.monotonic() - yielded_at > SLICE_S:
                await asyncio.sleep(0)
                yielded_at = time.monotonic()

    async def _rest(self, worked_s: float, tick_at: float) -> None:
        """For as long as the desks are busy."""
        referee, until = self._referee, min(tick_at, time.monotonic() + REST_PER_WORK * worked_s)
        while time.monotonic() < until:
            seq = referee.state.seq
            await asyncio.sleep(QUIET_S)
            if referee.state.seq == seq and not referee.is_writing:
                return


def _frame(value: object) -> bytes:
    return b"data: %b\n\n" % encode(value)
