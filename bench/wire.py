"""HTTP clients that do next to nothing, so that the server is what gets measured."""

import asyncio
import time
from collections.abc import Callable
from functools import cache
from typing import cast

from bench.days import CONTEST_ID
from bench.figures import BenchError
from contest.store.credentials import Sender, key_for

HOST = "127.0.0.1"
SECRET = b"for contests that live as long as one run of the benchmark"
_STREAM = "Accept: text/event-stream\r\n"
_STANDINGS = b'data: {"seq":'


def request(line: str, headers: str = "", body: bytes = b"", contest_id: str = CONTEST_ID) -> bytes:
    """`line` is a method and a path under the contest's own."""
    method, path = line.split()
    head = f"{method} /api/contests/{contest_id}{path} HTTP/1.1\r\nHost: {HOST}\r\n{headers}"
    return f"{head}Content-Length: {len(body)}\r\n\r\n".encode() + body


def key_of(by: str) -> str:
    return key_for(SECRET, Sender(by, 0))


@cache
def key_header(by: str | None) -> str:
    return f"Authorization: Bearer {key_of(by)}\r\n" if by else ""


def command_request(
    by: str, body: bytes, contest_id: str = CONTEST_ID, path: str = "/commands"
) -> bytes:
    headers = f"{key_header(by)}Content-Type: application/json\r\n"
    return request(f"POST {path}", headers, body, contest_id)


class Connection(asyncio.Protocol):
    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self.transport = cast("asyncio.Transport", transport)
        self._pending = b""


class Station(Connection):
    """Keeps one request in flight. A lost connection counts as a reply with status 0."""

    on_reply: Callable[[int, bytes], None] | None = None

    def send(self, data: bytes, on_reply: Callable[[int, bytes], None]) -> None:
        self.on_reply = on_reply
        self.transport.write(data)

    async def ask(self, data: bytes) -> tuple[int, bytes]:
        reply: asyncio.Future[tuple[int, bytes]] = asyncio.get_running_loop().create_future()
        self.send(data, lambda *answer: None if reply.done() else reply.set_result(answer))
        return await reply

    def data_received(self, data: bytes) -> None:
        self._pending += data
        head, complete, body = self._pending.partition(b"\r\n\r\n")
        if complete and len(body) >= int(
            head.partition(b"content-length: ")[2].partition(b"\r")[0] or 0
        ):
            self._pending = b""
            self._reply(int(head[9:12]), body)

    def connection_lost(self, exc: Exception | None) -> None:
        self._reply(0, b"the connection was lost")

    def _reply(self, status: int, body: bytes) -> None:
        on_reply, self.on_reply = self.on_reply, None
        if on_reply:
            on_reply(status, body)


class Follower(Connection):
    """Takes in a stream, and looks at nothing but its status."""

    async def follow(self, path: str, by: str | None) -> None:
        self._first: asyncio.Future[bytes] = asyncio.get_running_loop().create_future()
        self.transport.write(request(f"GET {path}", key_header(by) + _STREAM))
        if (first := await self._first)[9:12] != b"200":
            raise BenchError(f"{path} did not stream: {first[:300]!r}")

    def data_received(self, data: bytes) -> None:
        if not self._first.done():
            self._first.set_result(data)


class Dashboard(Connection):
    """Follows the public standings, and notes when each has arrived whole."""

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        self.seqs: list[int] = []
        self.times: list[float] = []
        self.transport.write(request("GET /standings", _STREAM))

    def data_received(self, data: bytes) -> None:
        data, start = self._pending + data, 0
        while (end := data.find(b"\n", start)) >= 0:
            if data.startswith(_STANDINGS, start):
                self.seqs.append(int(data[start + len(_STANDINGS) : data.index(b",", start)]))
                self.times.append(time.perf_counter())
            start = end + 1
        self._pending = data[start:]

    def has_seen(self, seq: int) -> bool:
        return bool(self.seqs) and self.seqs[-1] >= seq
