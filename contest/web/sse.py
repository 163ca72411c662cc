"""Server-Sent Events, and the choice between a view's value and its stream."""

import asyncio
import time
from collections.abc import AsyncGenerator
from contextlib import aclosing, suppress

from starlette.responses import Response
from starlette.types import Receive, Scope, Send

from contest.errors import ContestError, LogUnavailableError
from contest.web.feed import View
from contest.web.replies import json_reply
from contest.web.request import ContestRequest

HEARTBEAT_S = 4.5  # Every fifth tick.
HEARTBEAT = b": heartbeat\n\n"

_HEADERS = [
    (b"content-type", b"text/event-stream; charset=utf-8"),
    (b"cache-control", b"no-store, no-transform"),
    (b"x-accel-buffering", b"no"),
]


def show(call: ContestRequest, view: View) -> Response:
    if call.wants_stream:
        return EventStream(call, call.contest.feeds.frames(view))
    return json_reply(call.contest.feeds.render(view))


class EventStream(Response):
    """Sends `frames` until they end, the reader leaves, its key is replaced, the log has long
    been silent, its place is needed or the server stops.

    An empty frame sends nothing, and gives the chance for a heartbeat.
    """

    def __init__(self, call: ContestRequest, frames: AsyncGenerator[bytes]) -> None:
        super().__init__()
        self._call = call
        self._frames = frames
        self._has_ended = False  # A Redis read that just then completes swallows a cancellation.

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        call, service = self._call, self._call.service
        if service.is_stopping:
            raise LogUnavailableError("The server is stopping.")
        room = service.keyed_streams if call.sender else service.keyless_streams
        holder = (call.contest.id, call.by) if call.sender else call.address
        ended = asyncio.Event()
        with room.place(holder, ended.set):
            await send({"type": "http.response.start", "status": 200, "headers": _HEADERS})
            sending = asyncio.create_task(self._send_frames(send))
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

    async def _send_frames(self, send: Send) -> None:
        call, sent_at = self._call, float("-inf")
        # After an expected failure the reader reconnects, and is then told why.
        with suppress(ContestError):
            async with aclosing(self._frames) as frames:
                async for frame in frames:
                    now = call.contest.used_at = time.monotonic()
                    if self._has_ended or not call.key_holds() or not call.contest.is_live(now):
                        return
                    if frame or now - sent_at >= HEARTBEAT_S:
                        body, sent_at = frame or HEARTBEAT, now
                        await send({"type": "http.response.body", "body": body, "more_body": True})


async def _until_disconnect(receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass
