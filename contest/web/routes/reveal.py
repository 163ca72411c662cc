"""The prize-giving: the chief steps it, and anyone sees as much as has been revealed."""

from msgspec import Struct
from starlette.responses import Response

from contest.events.events import Phase
from contest.projections.reveal import Place, places_below
from contest.store.reveal import NOT_BEGUN, Position, read_position, write_position
from contest.web.endpoint import Endpoint
from contest.web.feed import View
from contest.web.replies import HttpError, json_reply
from contest.web.request import ContestRequest, Who
from contest.web.sse import show


class RevealView(Struct, frozen=True):
    """`places` are those revealed so far, best first. Ranks up to `top` are still secret."""

    phase: Phase
    top: int | None
    table: bool
    places: list[Place]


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


async def get_reveal(call: ContestRequest) -> Response:
    """The places that the chief has revealed, with the latest winners' moves."""

    async def render(*_: object) -> RevealView:
        return _view(call, await _position(call))

    return show(call, View("reveal", render, lambda view: view))


async def post_reveal(call: ContestRequest) -> Response:
    """Move the prize-giving to a position. Sending the same one twice is one step."""
    position = await call.json(Position)
    if call.state.clock.phase is not Phase.FINAL:
        raise HttpError(409, "wrong_phase", "Finalise the contest before the prize-giving.")
    await write_position(call.service.store, call.state, position)
    call.contest.feeds.refresh()
    return json_reply(_view(call, await _position(call)))


ENDPOINTS = [
    Endpoint("GET", "/reveal", Who.ANYONE, get_reveal, RevealView, streams=True),
    Endpoint("POST", "/reveal", Who.CHIEF, post_reveal, RevealView, Position),
]
