"""HTTP with limits that uvicorn lacks: on a request's head, on a slow sender, on a reader that has
stopped, and on the number of connections."""

import asyncio
import time
from collections.abc import Iterable
from heapq import nsmallest
from http import HTTPStatus

from httptools import HttpParserError, HttpParserUpgrade, HttpRequestParser
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from contest.web.replies import ErrorBody, encode
from contest.web.settings import MAX_CONNECTIONS

MAX_HEAD = 32 * 1024
MAX_PIPELINED = 256
MAX_KEYLESS_UNSENT = 32 * 1024 * 1024
"""Bytes held for slow readers with no key, in all. Past it the furthest behind are dropped."""
REQUEST_S = 20.0
BODY_BYTES_A_SECOND = 20_000
"""An upload that keeps up this rate may take longer."""
STALL_S = 20.0


class GuardedProtocol(HttpToolsProtocol):
    max_connections = MAX_CONNECTIONS

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._active_at = self._moved_at = time.monotonic()
        self._awaits_request = True  # Also true while a request has arrived only in part.
        self._allowance = MAX_HEAD  # Bytes left before a head counts as too large.
        self._unsent = 0
        self._has_had_request = False
        if len(self.connections) > self.max_connections:
            self._drop_quietest()

    def data_received(self, data: bytes) -> None:
        super().data_received(b"")  # Stops the keep-alive timer.
        self._has_had_request = True
        while data and not self.transport.is_closing():
            part, data = data[: self._allowance], data[self._allowance :]
            self._allowance -= len(part)
            try:
                self.parser.feed_data(part)
            except HttpParserUpgrade as upgrade:
                data = self._decline_upgrade() + part[upgrade.args[0] :] + data
            except HttpParserError:
                self._refuse(400, "malformed", "This is not an HTTP request.")
            if not self._allowance:
                self._refuse(431, "too_large", f"Headers may have at most {MAX_HEAD} bytes.")

    def _decline_upgrade(self) -> bytes:
        """The head again, without its offer of another protocol, as `curl --http2` makes one.
        The parser stops at such an offer, and would lose the body."""
        method, version = self.parser.get_method(), self.parser.get_http_version().encode()
        if method == b"CONNECT":
            self._refuse(405, "method_not_allowed", "This server is not a proxy.")
        headers = [b"%b:%b" % header for header in self.headers if header[0] != b"upgrade"]
        self.parser, self._allowance = HttpRequestParser(self), MAX_HEAD
        return b"\r\n".join([b"%b %b HTTP/%b" % (method, self.url, version), *headers, b"", b""])

    def on_message_begin(self) -> None:
        if not self._awaits_request:  # The first request's time runs from the connection.
            self._awaits_request, self._active_at = True, time.monotonic()
        super().on_message_begin()

    def on_headers_complete(self) -> None:
        if len(self.pipeline) >= MAX_PIPELINED:
            self._drop()
            raise OverflowError  # Stops the parser.
        if not self.parser.should_upgrade():
            self._allowance = MAX_HEAD
            super().on_headers_complete()

    def on_body(self, body: bytes) -> None:
        self._allowance = MAX_HEAD
        self._active_at = min(time.monotonic(), self._active_at + len(body) / BODY_BYTES_A_SECOND)
        super().on_body(body)

    def on_message_complete(self) -> None:
        if not self.parser.should_upgrade():
            self._allowance, self._awaits_request = MAX_HEAD, False
            super().on_message_complete()

    @staticmethod
    def check_all(connections: Iterable[object]) -> None:
        """Call about once a second."""
        now, keyless = time.monotonic(), []
        for each in guarded(connections):
            each._check_deadlines(now)
            if each._unsent and b"authorization" not in dict(each.headers or ()):
                keyless.append(each)
        allowance = MAX_KEYLESS_UNSENT
        for each in sorted(keyless, key=lambda each: each._unsent):
            if (allowance := allowance - each._unsent) < 0:
                each._drop()

    def _check_deadlines(self, now: float) -> None:
        unsent = self.transport.get_write_buffer_size()
        if not 0 < self._unsent <= unsent:  # Heartbeats pile up even for a reader that has stopped.
            self._moved_at = now
        self._unsent = unsent
        if now - self._moved_at > STALL_S:
            self._drop()
        elif self._awaits_request and now - self._active_at > REQUEST_S:
            if not self._has_had_request:
                self.transport.close()  # A browser opens connections that it may never use.
            else:
                self._refuse(408, "too_slow", f"A request must arrive within {REQUEST_S:g} s.")

    def shutdown(self) -> None:
        if self.flow.write_paused or self._awaits_request:
            self._drop()  # It would delay the shutdown, and no command of its was accepted.
        else:
            super().shutdown()

    def _drop_quietest(self) -> None:
        """Drop the connections that have been quiet longest. Streams have limits of their own."""
        spare = [each for each in guarded(self.connections) if not each._is_streaming()]
        for each in nsmallest(1 + self.max_connections // 10, spare, lambda c: c._active_at):
            each._drop()

    def _is_streaming(self) -> bool:
        return self._is_replying() and not self.flow.write_paused

    def _is_replying(self) -> bool:
        return bool(self.cycle and self.cycle.response_started and not self.cycle.response_complete)

    def _drop(self) -> None:
        self.connections.discard(self)
        self._silence()
        self.transport.abort()

    def _refuse(self, status: int, code: str, message: str) -> None:
        if not (self.transport.is_closing() or self._is_replying()):
            body = encode(ErrorBody(code, message))
            head = (
                f"HTTP/1.1 {status} {HTTPStatus(status).phrase}\r\nconnection: close\r\n"
                f"content-type: application/json\r\ncontent-length: {len(body)}\r\n\r\n"
            )
            self.transport.write(head.encode() + body)
        self._silence()
        self.transport.close()

    def _silence(self) -> None:
        """Tell the app at once that nobody is there, so that it writes to no closed socket."""
        if self.cycle:
            self.cycle.disconnected = True
            self.cycle.message_event.set()


def guarded(connections: Iterable[object]) -> list[GuardedProtocol]:
    return [each for each in connections if isinstance(each, GuardedProtocol)]
