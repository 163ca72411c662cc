"""The short way for an ordinary command: from the socket to the referee and back, with no task,
middleware or router between. That halves its cost.

It gives outcomes and 503s alone. Whatever else is due, be it for a bad key, a preview or a repeated
id, is left to the route, which is then fed the same bytes.
"""

import re
import time
from functools import lru_cache, partial
from typing import NamedTuple

from httptools import HttpParserError, HttpParserUpgrade, HttpRequestParser
from starlette.responses import Response
from uvicorn.protocols.http.httptools_impl import STATUS_LINE

from contest.errors import ContestError, LogUnavailableError
from contest.events.commands import Command
from contest.referee.codec import parse_command
from contest.referee.live import Verdict
from contest.referee.outcome import Outcome
from contest.web.auth import admit_at_once
from contest.web.protocol import GuardedProtocol
from contest.web.request import bearer_key
from contest.web.routes.commands import note_outcome, outcome_reply
from contest.web.service import Service

SHORT_HEAD = 2048
SHORT_BODY = 8192  # Small enough to be read before its key is checked.
HEADS_KEPT = 4096

_REQUEST_LINE = re.compile(rb"POST /api/contests/([a-z0-9-]+)/commands HTTP/1\.1\r\n")


class ExpressProtocol(GuardedProtocol):
    service: Service
    _unread = b""  # The start of a command, or what arrives while one is with the referee.
    _is_judging = False
    _answered_at: float | None = None  # If the latest request went the short way.
    _is_stopping = False

    def data_received(self, data: bytes) -> None:
        data, self._unread = self._unread + data, b""
        if self._is_judging:
            self._unread = data
            self.flow.pause_reading()
        elif not (self.is_between_requests() and self._take(data)):
            self._leave_to_the_route(data)

    def _take(self, request: bytes) -> bool:
        head, blank_line, body = request.partition(b"\r\n\r\n")
        plain = _plain_command(head) if blank_line and len(head) <= SHORT_HEAD else None
        if plain is None or len(body) > plain.length:
            return False
        contest_id, key, length = plain
        self._unset_keepalive_if_required()
        self.note_arrival(is_whole=len(body) == length)
        if len(body) < length:
            self._unread = request
            return True
        try:
            command = parse_command(body)
            if (admitted := admit_at_once(self.service, contest_id, key)) is None:
                return False
            referee, (by, generation) = admitted
            answer = partial(self._answer, request, contest_id, by, command)
            referee.hand_in(by, command, generation, answer)
        except ContestError:
            return False
        self._is_judging = True
        return True

    def _answer(
        self, request: bytes, contest_id: str, by: str, command: Command, verdict: Verdict
    ) -> None:
        reply = None
        if type(verdict) is Outcome:
            reply = self._bytes_of(outcome_reply(verdict))
            note_outcome(self.service, contest_id, by, command, verdict)
        elif isinstance(verdict, LogUnavailableError):
            reply = self._bytes_of(self.service.failure_reply(verdict))
        # A batch's replies are all made before any is sent: Python runs slowly after a system call.
        self.loop.call_soon(self._send, request, reply)

    def _bytes_of(self, reply: Response) -> bytes:
        headers = map(b": ".join, self.server_state.default_headers + reply.raw_headers)
        return STATUS_LINE[reply.status_code] + b"\r\n".join(headers) + b"\r\n\r\n" + reply.body

    def _send(self, request: bytes, reply: bytes | None) -> None:
        self._is_judging, self._answered_at = False, time.monotonic()
        if reply is None:
            self._leave_to_the_route(request)
        elif not self.transport.is_closing():
            self.transport.write(reply)
        if self._is_stopping:
            super().shutdown()
        elif self._unread:
            self.flow.resume_reading()
            self.data_received(b"")

    def _leave_to_the_route(self, data: bytes) -> None:
        self._answered_at = None
        if not self.transport.is_closing():
            super().data_received(data)

    def check_deadlines(self, now: float) -> None:
        super().check_deadlines(now)
        is_idle = not (self._is_judging or self._unread)
        if is_idle and self._answered_at and now - self._answered_at > self.timeout_keep_alive:
            self.transport.close()

    def shutdown(self) -> None:
        self._is_stopping = True
        if not self._is_judging:
            super().shutdown()


class _PlainCommand(NamedTuple):
    contest_id: str
    key: str
    length: int  # Of its body.


class _Headers(dict[bytes, bytes]):
    def on_header(self, name: bytes, value: bytes) -> None:
        self.setdefault(name.lower(), value.rstrip(b" \t"))


@lru_cache(HEADS_KEPT)
def _plain_command(head: bytes) -> _PlainCommand | None:
    """What the head of a command says, if there is nothing unusual about it. A desk's heads
    differ in little but the body's length, so most are known already."""
    if not (line := _REQUEST_LINE.match(head)):
        return None
    parser = HttpRequestParser(headers := _Headers())
    try:
        parser.feed_data(head + b"\r\n\r\n")
    except (HttpParserError, HttpParserUpgrade):
        return None
    length = int(headers.get(b"content-length", b"0"))  # The parser allows no chunks beside it.
    if b"expect" in headers or not parser.should_keep_alive() or not 0 < length <= SHORT_BODY:
        return None
    key = bearer_key(headers.get(b"authorization", b"").decode("latin-1"))
    return _PlainCommand(line[1].decode(), key, length)
