"""HTTP with bounds that uvicorn lacks: on a request's head, on a slow sender, on a reader that has
stopped, and on the number of connections."""

import asyncio
import time
from collections.abc import Iterable
from heapq import nsmallest

from uvicorn.protocols.http.httptools_impl import STATUS_LINE, HttpToolsProtocol

from contest.web.replies import ErrorBody, encode
from contest.web.settings import MAX_CONNECTIONS

MAX_HEAD = 32 * 1024
MAX_PIPELINED = 256
REQUEST_S = 20.0
STALL_S = 20.0


class GuardedProtocol(HttpToolsProtocol):
    max_connections = MAX_CONNECTIONS

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._active_at = self._moved_at = time.monotonic()
        self._awaits_request = True  # Or the rest of one.
        self._allowance = MAX_HEAD  # Bytes that may yet come with no progress to show for them.
        self._unsent = 0
        self._is_parsing = self._has_had_request = False
        if len(self.connections) > self.max_connections:
            self._make_room()

    def data_received(self, data: bytes) -> None:
        self.note_arrival(is_whole=False)
        self._is_parsing = True
        while len(data) > self._allowance:
            part, data, self._allowance = data[: self._allowance], data[self._allowance :], 0
            super().data_received(part)
            if not self._allowance:
                self._refuse(431, "too_large", f"Headers may have at most {MAX_HEAD} bytes.")
            if self.transport.is_closing():
                return
        self._allowance -= len(data)
        super().data_received(data)

    def note_arrival(self, *, is_whole: bool) -> None:
        """A request's time runs from its first byte, or for the first from the connection."""
        if not self._awaits_request:
            self._active_at = time.monotonic()
        self._awaits_request, self._has_had_request = not is_whole, True

    def is_between_requests(self) -> bool:
        """Whether all that the parser was fed has been answered, and the answers are being read."""
        is_answered = self.cycle is None or self.cycle.response_complete
        return is_answered and not (self._is_parsing or self.flow.write_paused)

    def on_message_begin(self) -> None:
        self._is_parsing = self._awaits_request = True
        super().on_message_begin()

    def on_headers_complete(self) -> None:
        if len(self.pipeline) >= MAX_PIPELINED:
            self._drop()
            raise OverflowError  # Stops the parser.
        self._allowance = MAX_HEAD
        super().on_headers_complete()

    def on_body(self, body: bytes) -> None:
        self._allowance = MAX_HEAD
        super().on_body(body)

    def on_message_complete(self) -> None:
        self._allowance = MAX_HEAD
        self._is_parsing = self._awaits_request = False
        super().on_message_complete()

    def send_400_response(self, msg: str) -> None:
        self._refuse(400, "malformed", "This is not an HTTP request.")

    def check_deadlines(self, now: float) -> None:
        """Call about once a second."""
        unsent = self.transport.get_write_buffer_size()
        if not unsent or unsent != self._unsent:
            self._unsent, self._moved_at = unsent, now
        if now - self._moved_at > STALL_S:
            self._drop()
        elif self._awaits_request and now - self._active_at > REQUEST_S:
            if not self._has_had_request:
                self.transport.close()  # A browser opens connections that it may never use.
            else:
                self._refuse(408, "too_slow", f"A request must arrive within {REQUEST_S:g} s.")

    def shutdown(self) -> None:
        if self.flow.write_paused or self._awaits_request:
            self._drop()  # It would hold up the stop, and has been promised nothing.
        else:
            super().shutdown()

    def _make_room(self) -> None:
        """Drop the connections that have been quiet longest. Streams have caps of their own."""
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
            head = b"content-type: application/json\r\ncontent-length: %d\r\nconnection: close"
            self.transport.write(STATUS_LINE[status] + head % len(body) + b"\r\n\r\n" + body)
        self._silence()
        self.transport.close()

    def _silence(self) -> None:
        """Tell the app at once that nobody is there, so that it writes to no closed socket."""
        if self.cycle:
            self.cycle.disconnected = True
            self.cycle.message_event.set()


def guarded(connections: Iterable[object]) -> list[GuardedProtocol]:
    return [each for each in connections if isinstance(each, GuardedProtocol)]
