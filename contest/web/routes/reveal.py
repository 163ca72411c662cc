"""The prize-giving: the chief steps it, and anyone sees as much as has been revealed."""

import asyncio
import time
from collections.abc import AsyncGenerator
from weakref import WeakKeyDictionary

from msgspec import Struct
from starlette.responses import Response

from contest.events.events import Phase
from contest.projections.reveal import Place, places_below
from contest.referee.live import Referee
from contest.store.reveal import NOT_BEGUN, Position, read_position, write_position
from contest.web.endpoint import Endpoint
from contest.web.replies import HttpError, encode, json_reply
from contest.web.request import ContestRequest, Who
from contest.web.sse import EventStream

POLL_S = 0.2
IDLE_POLL_S = 1.0


class RevealView(Struct, frozen=True):
    """`places` are those revealed so far, best first. Ranks up to `top` are still secret."""

    phase: Phase
    top: int | None
    table: bool
    places: list[Place]


class _Watch:
    """All of a contest's followers in this process share one look at Redis, and one encoding."""

    def __init__(self) -> None:
        self._lock = asyncio.Lock()
        self._looked = 0.0
        self._shown: object = None
        self._frame = b""

    async def frame(self, call: ContestRequest, since: float) -> bytes:
        """The value as of `since` or later."""
        async with self._lock:
            if self._looked < since:
                looked, position = time.monotonic(), await _position(call)
                if (shown := (position, call.state.clock)) != self._shown:
                    self._shown = shown
                    self._frame = b"data: %b\n\n" % encode(_view(call, position))
                self._looked = looked
        return self._frame


_watches: WeakKeyDictionary[Referee, _Watch] = WeakKeyDictionary()


async def _position(call: ContestRequest) -> Position:
    clock = call.state.clock
    if clock.phase is not Phase.FINAL:
        return NOT_BEGUN
    position = await read_position(call.service.store, call.state)
    return position if call.state.clock == clock else NOT_BEGUN


def _view(call: ContestRequest, position: Position) -> RevealView:
    top, table = position.top, position.table
    places = [] if top is None else places_below(call.state, top, table=table)
    return RevealView(call.state.clock.phase, top, table, places)


async def _frames(call: ContestRequest) -> AsyncGenerator[bytes]:
    watch = _watches.setdefault(call.contest.referee, _Watch())
    sent, since = b"", time.monotonic()
    while True:
        frame = await watch.frame(call, since)
        yield b"" if frame == sent else frame
        sent, since = frame, time.monotonic()
        await asyncio.sleep(POLL_S if call.state.clock.phase is Phase.FINAL else IDLE_POLL_S)


async def get_reveal(call: ContestRequest) -> Response:
    """The places that the chief has revealed, with the latest winners' moves."""
    if call.wants_stream:
        return EventStream(call, _frames(call))
    return json_reply(_view(call, await _position(call)))


async def post_reveal(call: ContestRequest) -> Response:
    """Move the prize-giving to a position. Sending the same one twice is one step."""
    position = await call.json(Position)
    if call.state.clock.phase is not Phase.FINAL:
        raise HttpError(409, "wrong_phase", "Finalise the contest before the prize-giving.")
    await write_position(call.service.store, call.state, position)
    return json_reply(_view(call, await _position(call)))


ENDPOINTS = [
    Endpoint("GET", "/reveal", Who.ANYONE, get_reveal, RevealView, streams=True),
    Endpoint("POST", "/reveal", Who.CHIEF, post_reveal, RevealView, Position),
]
