"""Server-Sent Events, and the choice between a view's value and its stream."""

import asyncio
import time
from collections.abc import AsyncGenerator
from contextlib import aclosing, suppress

from starlette.responses import Response
from starlette.types import Receive, Scope, Send

from contest.errors import ContestError, LogUnavailableError
from contest.web.feed import View
from contest.web.replies import JsonReply
from contest.web.request import ContestRequest

HEARTBEAT_S = 4.5  # Every fifth tick.
HEARTBEAT = b": heartbeat\n\n"

_HEADERS = [
    (b"content-type", b"text/event-stream; charset=utf-8"),
    (b"cache-control", b"no-store, no-transform"),
    (b"x-accel-buffering", b"no"),
]


def show(request: ContestRequest, view: View) -> Response:
    if request.wants_stream:
        return EventStream(request, request.contest.feeds.frames(view, request.queued_at))
    return _Value(request, view)


class _Value(Response):
    def __init__(self, request: ContestRequest, view: View) -> None:
        super().__init__()
        self._request, self._view = request, view

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        rendering = await self._request.contest.feeds.current(self._view, self._request.queued_at)
        await JsonReply(rendering.body, 200)(scope, receive, send)


class EventStream(Response):
    """Sends `frames` until they end, the reader leaves, its key is replaced, the log has long
    been silent, its place is needed or the server stops.

    An empty frame sends nothing, and gives the chance for a heartbeat.
    """

    def __init__(self, request: ContestRequest, frames: AsyncGenerator[bytes]) -> None:
        super().__init__()
        self._request = request
        self._frames = frames
        self._has_ended = False  # A Redis read that just then completes swallows a cancellation.

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request, service = self._request, self._request.service
        if service.is_stopping:
            raise LogUnavailableError("The server is stopping.")
        limit = service.keyed_streams if request.sender else service.keyless_streams
        holder = (request.contest.id, request.by) if request.sender else request.address
        ended = asyncio.Event()
        with limit.place(holder, ended.set):
            first = await anext(self._frames, None)  # If it fails, the reply is still an error.
            await send({"type": "http.response.start", "status": 200, "headers": _HEADERS})
            sending = asyncio.create_task(self._send_frames(first, send))
            del first
            tasks = (sending, asyncio.create_task(_until_disconnect(receive)))
            for task in tasks:
                task.add_done_callback(lambda _: ended.set())
            try:
                await ended.wait()
            finally:
                self._has_ended = True
                for task in tasks:
                    task.cancel()
        if sending.done() and not sending.cancelled():
            sending.result()
        await send({"type": "http.response.body", "body": b""})

    async def _send_frames(self, frame: bytes | None, send: Send) -> None:
        request, sent_at = self._request, float("-inf")
        # After an expected failure the reader reconnects, and is then told why.
        with suppress(ContestError):
            async with aclosing(self._frames) as frames:
                while frame is not None:
                    now = request.contest.used_at = time.monotonic()
                    if (
                        self._has_ended
                        or not request.key_holds()
                        or not request.contest.is_live(now)
                    ):
                        return
                    if frame or now - sent_at >= HEARTBEAT_S:
                        body, sent_at = frame or HEARTBEAT, now
                        await send({"type": "http.response.body", "body": body, "more_body": True})
                    frame = await anext(frames, None)


async def _until_disconnect(receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass
