"""Bare Starlette routes under uvicorn: `python -m bench.peers.routes KIND PORT`.

Each takes the product's own requests, and checks no key, judges no rule and logs nothing.
"""

import asyncio
import sys
from collections.abc import AsyncIterator

import uvicorn
from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import Response, StreamingResponse
from starlette.routing import Route

PREFIX = "/api/contests/{id}"


def _outcome(seq: int = 1) -> Response:
    return Response(b'{"ok":true,"seq":%d}' % seq, media_type="application/json")


def empty() -> list[Route]:
    async def post(_: Request) -> Response:
        return _outcome()

    return [Route(f"{PREFIX}/commands", post, methods=["POST"])]


class Broadcast:
    """After each draw, sends every follower the standings that were PUT, with a new `seq`."""

    def __init__(self) -> None:
        self._seq = 0
        self._after_seq = self._frame = b""
        self._changed = asyncio.Event()

    def routes(self) -> list[Route]:
        return [
            Route(f"{PREFIX}/commands", self._post, methods=["POST"]),
            Route(f"{PREFIX}/standings", self._follow, methods=["GET"]),
            Route(f"{PREFIX}/standings", self._put, methods=["PUT"]),
        ]

    async def _put(self, request: Request) -> Response:
        self._after_seq = (await request.body()).partition(b",")[2]
        self._publish()
        return _outcome()

    async def _post(self, request: Request) -> Response:
        self._seq += 1
        if b'"draw_piece"' in await request.body():
            self._publish()  # The followers wake only once the outcome has been sent.
        return _outcome(self._seq)

    async def _follow(self, _: Request) -> Response:
        return StreamingResponse(self._frames(), media_type="text/event-stream")

    def _publish(self) -> None:
        self._frame = b'data: {"seq":%d,%b\n\n' % (self._seq, self._after_seq)
        self._changed.set()
        self._changed.clear()

    async def _frames(self) -> AsyncIterator[bytes]:
        while True:
            sent = self._frame
            yield sent
            if self._frame is sent:
                await self._changed.wait()


def main(kind: str, port: str) -> None:
    routes = empty() if kind == "empty" else Broadcast().routes()
    uvicorn.run(
        Starlette(routes=routes),
        port=int(port),
        log_level="error",
        access_log=False,
        server_header=False,
        timeout_graceful_shutdown=1,
    )


if __name__ == "__main__":
    main(*sys.argv[1:])
