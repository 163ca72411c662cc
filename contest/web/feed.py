"""The source of every stream: views that are encoded once per change and shared by all readers."""

import asyncio
import time
from collections.abc import AsyncGenerator, Callable, Hashable
from contextlib import suppress
from inspect import iscoroutine, iscoroutinefunction
from typing import Any, NamedTuple

import structlog
from msgspec.structs import replace

from contest.errors import ContestError, LogUnavailableError
from contest.events.events import Phase
from contest.projections.state import State
from contest.referee.live import Referee
from contest.web.replies import encode

TICK_S = 1.0
POLL_S = 0.2
"""How often a final contest's `async` views are rendered: the reveal moves outside the log."""
SLICE_S = 0.001
"""Rendering pauses for this long each time that it has worked for this long. Merely yielding would
put a slice in front of each of the several steps of a command."""
QUIET_S = 0.005
REST_PER_WORK = 20
"""While commands keep coming, the feeds rest this many times as long as they worked."""
CROWD = 50
"""More followers than this hear of a change of `seq` alone only after a tick with no other news."""

_FRAME = b"data: %b\n\n"

logger = structlog.get_logger()


def without_seq(value: Any) -> object:
    return replace(value, seq=0)


class View(NamedTuple):
    """Readers whose views have the same `key` are sent the same bytes."""

    key: Hashable
    render: Callable[[State, int], Any]  # It may be `async`, to read what is outside the log.
    change_key: Callable[[Any], object] = without_seq  # The view is sent again when this changes.
    tells_seq: bool = False  # And when only its `seq` does, so that a reader knows it is current.


class Rendering(NamedTuple):
    at: float
    value: object
    body: bytes


class _Feed:
    def __init__(self, view: View) -> None:
        self.view = view
        self.is_polled = iscoroutinefunction(view.render)
        self.frame = b""
        self.followers = 0
        self.has_failed = False
        self.woken = asyncio.Event()
        self._change_key: object = None
        self._value: object = None
        self._sent_at = 0.0

    def update(self, value: object) -> None:
        change_key, now = self.view.change_key(value), time.monotonic()
        is_news = change_key != self._change_key or not self.frame
        if not is_news and self.view.tells_seq and value != self._value:
            is_news = self.followers <= CROWD or now - self._sent_at >= TICK_S
        if is_news:
            self._change_key, self._value, self._sent_at = change_key, value, now
            self.frame = _FRAME % encode(value)
            self.wake()

    def wake(self) -> None:
        self.woken.set()
        self.woken.clear()


class Feeds:
    """All of one contest's followed views. One task keeps them current, so that together they
    take a bounded share of the time and cannot crowd out the desks."""

    def __init__(self, referee: Referee) -> None:
        self._referee = referee
        self._feeds: dict[Hashable, _Feed] = {}
        self._latest: dict[Hashable, Rendering] = {}
        self._task: asyncio.Task[None] | None = None
        self._pause: asyncio.Timeout | None = None

    async def current(self, view: View, since: float | None = None) -> Rendering:
        """With `since`, a rendering from that moment or later will do. So a crowd that has been
        waiting shares one."""
        latest = self._latest.get(view.key)
        if since is None or latest is None or latest.at < since:
            at, value = time.monotonic(), await self._render(view)
            latest = Rendering(at, value, encode(value))
            if since is not None:
                self._latest[view.key] = latest
        return latest

    async def _render(self, view: View) -> object:
        self._latest.pop(view.key, None)  # It must never be older than what a feed has sent.
        value = view.render(self._referee.state, self._referee.now())
        return await value if iscoroutine(value) else value

    def refresh(self) -> None:
        """Render the `async` views now: something outside the log has changed."""
        if self._pause and not self._pause.expired():
            self._pause.reschedule(0)

    async def frames(self, view: View, since: float | None = None) -> AsyncGenerator[bytes]:
        """The current value, then each later one, and b"" once a tick.

        A slow reader skips to the latest value, so nothing is ever queued for it.
        """
        _, value, body = await self.current(view, since)
        feed = self._feeds.get(view.key) or _Feed(view)
        feed.update(value)
        first, sent = _FRAME % body, feed.frame
        self._feeds[view.key] = feed
        feed.followers += 1
        self._task = self._task or asyncio.create_task(self._watch())
        try:
            del value, body
            yield first
            del first
            while not feed.has_failed:
                if feed.frame is sent:
                    await feed.woken.wait()
                fresh, sent = feed.frame is not sent, feed.frame
                yield sent if fresh else b""
        finally:
            feed.followers -= 1
            if not feed.followers and self._feeds.get(view.key) is feed:
                del self._feeds[view.key]

    async def _watch(self) -> None:
        # Ticks come at fixed times. If they followed the records, they would reveal hidden play.
        # Each renders every view, since some change with time alone: a turn lapses, say.
        tick_at, rendered = time.monotonic() + TICK_S, None
        while self._feeds:
            state, started = self._referee.state, time.monotonic()
            if is_tick := started >= tick_at:
                tick_at += TICK_S * (1 + (started - tick_at) // TICK_S)
            has_moved, rendered = state.head != rendered, state.head
            due = [each for each in self._feeds.values() if is_tick or has_moved or each.is_polled]
            await self._update(due, is_tick)
            await asyncio.sleep(0)  # The followers' sends count as work too.
            await self._rest(time.monotonic() - started, tick_at)
            pause_s = tick_at - time.monotonic()
            if self._referee.state.clock.phase is Phase.FINAL:
                pause_s = min(pause_s, POLL_S)
            with suppress(TimeoutError):
                async with asyncio.timeout(pause_s) as self._pause:
                    await self._referee.moved_from(rendered)
            self._pause = None
        self._task = None

    async def _update(self, feeds: list[_Feed], is_tick: bool) -> None:
        paused_at = time.monotonic()
        for feed in feeds:
            if time.monotonic() - paused_at > SLICE_S:
                await asyncio.sleep(SLICE_S)
                paused_at = time.monotonic()
            try:
                with suppress(LogUnavailableError):  # The last value stands until Redis is back.
                    feed.update(await self._render(feed.view))
            except Exception as error:
                # A view raises `ContestError` once its readers may no longer see it.
                if not isinstance(error, ContestError):
                    logger.exception("a view failed", contest=self._referee.state.setup.id)
                feed.has_failed = True
                if self._feeds.get(feed.view.key) is feed:
                    del self._feeds[feed.view.key]
            if is_tick or feed.has_failed:
                feed.wake()

    async def _rest(self, worked_s: float, tick_at: float) -> None:
        """Sleep in proportion to the work done, but only for as long as the desks are busy."""
        referee, until = self._referee, min(tick_at, time.monotonic() + REST_PER_WORK * worked_s)
        while time.monotonic() < until:
            seq = referee.state.seq
            await asyncio.sleep(QUIET_S)
            if referee.state.seq == seq and not referee.is_writing:
                return
