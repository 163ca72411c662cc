"""The one stream that each of the hall display, the console and a lead's page follows."""

from typing import Any

from msgspec.structs import replace
from starlette.responses import Response

from contest.errors import ForbiddenError
from contest.projections.public import HallView, hall_view, hall_world
from contest.projections.screens import (
    ConsoleView,
    LeadView,
    console_view,
    lead_view,
)
from contest.projections.state import State
from contest.web.endpoint import Endpoint
from contest.web.feed import View, without_seq
from contest.web.request import ContestRequest, Who
from contest.web.routes.reveal import position_of
from contest.web.routes.views import RoomQuery, clock_change_key
from contest.web.sse import show

RESYNC_MS = 30_000
"""A quiet stream still tells the time this often, so that no countdown drifts."""


class HallQuery(RoomQuery):
    world: bool = False


def _change_key(view: Any) -> object:
    return replace(view, clock=(clock_change_key(view.clock), view.clock.time // RESYNC_MS))


async def get_hall(request: ContestRequest) -> Response:
    """The clocks, the standings and the prize-giving, as the public may see them, whoever asks.
    `world=true` adds a game's world: that of `room`, where each room has its own."""
    query = request.query(HallQuery)
    room = query.room if query.room and query.room in request.state.worlds else ""

    async def render(*_: object) -> HallView:
        position = await position_of(request)
        state, time = request.state, request.contest.referee.now()
        view = hall_view(state, time, position)
        return replace(view, world=hall_world(state, room, time)) if query.world else view

    return show(request, View(("hall", query.world, room), render, _change_key))


async def get_console(request: ContestRequest) -> Response:
    """The clock, the standings, the review list and the desks together."""
    return show(request, View("console", console_view, _change_key))


async def get_room(request: ContestRequest) -> Response:
    """A room's clock and the state of its desks. A lead gets its own, and the chief names one."""
    asked = request.query(RoomQuery).room

    def render(state: State, time: int) -> LeadView:
        own = state.layout.room_of(request.by)
        if own and asked not in (None, own):
            raise ForbiddenError("This is another room's view.")
        return lead_view(state, time, request.room(own or asked or ""))

    view = View(("room", request.by, asked), render, lambda v: _change_key(without_seq(v)))
    return show(request, view)


ENDPOINTS = [
    Endpoint("GET", "/hall", Who.ANYONE, get_hall, HallView, query=HallQuery, streams=True),
    Endpoint("GET", "/console", Who.CHIEF, get_console, ConsoleView, streams=True),
    Endpoint("GET", "/room", Who.LEAD, get_room, LeadView, query=RoomQuery, streams=True),
]
