"""The log itself, for the chief: as JSON Lines, or as a stream with no gap and no repeat."""

import re
from collections.abc import AsyncGenerator
from contextlib import aclosing, suppress
from typing import Annotated

from msgspec import Meta, Struct
from starlette.responses import Response, StreamingResponse
from starlette.types import Send

from contest.errors import ContestError
from contest.events.limits import MAX_NUMBER
from contest.events.record import GENESIS, Head, hash_of
from contest.referee.codec import verified
from contest.referee.live import Referee
from contest.referee.log import PAGE, read_known
from contest.web.endpoint import Endpoint
from contest.web.feed import View
from contest.web.replies import HttpError
from contest.web.request import ContestRequest, Who
from contest.web.service import OpenContest
from contest.web.sse import EventStream

JSON_LINES = "application/x-ndjson"
_CURSOR = re.compile(r"([1-9][0-9]{0,9})-([0-9a-f]{16})")
_HEAD = View("head", lambda state, _: state.hash, str)


class EventsQuery(Struct):
    after: Annotated[int, Meta(ge=0, le=MAX_NUMBER)] = 0


class _Export(StreamingResponse):
    async def stream_response(self, send: Send) -> None:
        # Left unfinished, the reply is cut off, so a part can never pass for the whole log.
        with suppress(ContestError):
            await super().stream_response(send)


async def get_events(request: ContestRequest) -> Response:
    """The records after seq `after`. A stream resumes after `Last-Event-ID`, if that is sent."""
    referee, after = request.contest.referee, request.query(EventsQuery).after
    if cursor := request.http.headers.get("last-event-id"):
        head = await _head_of_cursor(referee, cursor)
    else:
        head = await _head_at(referee, after)
    if request.wants_stream:
        return EventStream(request, _frames(request.contest, head))
    lines = _lines(referee, head, referee.state.seq)
    return _Export(lines, headers={"Cache-Control": "no-store"}, media_type=JSON_LINES)


async def _head_of_cursor(referee: Referee, cursor: str) -> Head:
    if match := _CURSOR.fullmatch(cursor):
        head = await _head_at(referee, int(match[1]))
        if head.hash.startswith(match[2]):
            return head
    raise _unknown_cursor()


async def _head_at(referee: Referee, seq: int) -> Head:
    if seq == 0:
        return GENESIS
    if found := await referee.log.read(seq - 1, 1):
        return Head(seq, hash_of(found[0]))
    raise _unknown_cursor()


def _unknown_cursor() -> HttpError:
    return HttpError(409, "unknown_cursor", "The log has no such record. Start from its beginning.")


async def _next_page(referee: Referee, head: Head, until: int) -> list[tuple[Head, bytes]]:
    lines = await read_known(referee.log, head, min(PAGE, until - head.seq))
    heads = [Head(record.seq, record.hash) for record in verified(lines, head, referee.state.game)]
    return list(zip(heads, lines, strict=True))


async def _lines(referee: Referee, head: Head, until: int) -> AsyncGenerator[bytes]:
    while head.seq < until:
        page = await _next_page(referee, head, until)
        head = page[-1][0]
        yield b"".join(line + b"\n" for _, line in page)


async def _frames(contest: OpenContest, head: Head) -> AsyncGenerator[bytes]:
    referee, rebuilds = contest.referee, contest.referee.rebuilds
    async with aclosing(contest.feeds.frames(_HEAD)) as changes:
        async for _ in changes:
            if referee.rebuilds != rebuilds:
                return
            until = referee.state.seq
            while head.seq < until:
                page = await _next_page(referee, head, until)
                head = page[-1][0]
                yield b"".join(_frame(*record) for record in page)
            yield b""


def _frame(head: Head, line: bytes) -> bytes:
    return b"id: %d-%b\ndata: %b\n\n" % (head.seq, head.hash[:16].encode(), line)


ENDPOINTS = [
    Endpoint("GET", "/events", Who.CHIEF, get_events, JSON_LINES, query=EventsQuery, streams=True)
]
