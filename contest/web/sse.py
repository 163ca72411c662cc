"""Server-Sent Events, and the choice between a view's value and its stream."""

import asyncio
import time
from collections.abc import AsyncGenerator
from contextlib import aclosing

from starlette.responses import Response
from starlette.types import Receive, Scope, Send

from contest.errors import ContestError
from contest.web.call import Call
from contest.web.feed import Feed, View
from contest.web.replies import json_reply

HEARTBEAT_S = 5.0
HEARTBEAT = b": heartbeat\n\n"

_HEADERS = [
    (b"content-type", b"text/event-stream; charset=utf-8"),
    (b"cache-control", b"no-store"),
    (b"x-accel-buffering", b"no"),
]


def show(call: Call, view: View) -> Response:
    contest = call.contest
    if not call.wants_stream:
        return json_reply(view.render(call.state, contest.referee.now()))
    if view.key not in contest.feeds:
        contest.feeds[view.key] = Feed(contest.referee, view)
    return EventStream(call, contest.feeds[view.key].frames())


class EventStream(Response):
    """Sends `frames` until they end, the reader leaves, its key is replaced or the server stops.

    An empty frame sends nothing, and gives the chance for a heartbeat.
    """

    def __init__(self, call: Call, frames: AsyncGenerator[bytes]) -> None:
        super().__init__()
        self._call = call
        self._frames = frames

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        await send({"type": "http.response.start", "status": 200, "headers": _HEADERS})
        streams = self._call.service.streams
        sending = asyncio.create_task(self._send_frames(send))
        leaving = asyncio.create_task(_until_disconnect(receive))
        streams.add(sending)
        try:
            await asyncio.wait((sending, leaving), return_when=asyncio.FIRST_COMPLETED)
        finally:
            streams.discard(sending)
            sending.cancel()
            leaving.cancel()
        if sending.done() and not sending.cancelled():
            sending.result()
        await send({"type": "http.response.body", "body": b""})

    async def _send_frames(self, send: Send) -> None:
        sent_at = 0.0
        async with aclosing(self._frames) as frames:
            try:
                async for frame in frames:
                    if not self._call.key_holds():
                        return
                    if frame or time.monotonic() - sent_at >= HEARTBEAT_S:
                        body, sent_at = frame or HEARTBEAT, time.monotonic()
                        await send({"type": "http.response.body", "body": body, "more_body": True})
            except ContestError:
                return  # The reader reconnects, and is then told why.


async def _until_disconnect(receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass
