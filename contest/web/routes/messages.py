"""The announcements and calls for help that stand, and who has come."""

from msgspec import Struct
from starlette.responses import Response

from contest.projections.attendance import AttendanceView, attendance_view
from contest.projections.messages import Announcement, Call
from contest.projections.public import public_announcements
from contest.projections.screens import calls_in
from contest.projections.state import State
from contest.web.endpoint import Endpoint
from contest.web.feed import View
from contest.web.request import ContestRequest, Who
from contest.web.routes.views import RoomQuery, whole
from contest.web.sse import show


class AnnouncementsView(Struct, frozen=True):
    announcements: list[Announcement]


class CallsView(Struct, frozen=True):
    calls: list[Call]


async def get_announcements(request: ContestRequest) -> Response:
    """The announcements that stand, or those that reach one `room`. The staff's need a key."""
    asked, has_key = request.query(RoomQuery).room, request.sender is not None

    def render(state: State, time: int) -> AnnouncementsView:
        room = request.room(asked) if asked else None
        if has_key:
            return AnnouncementsView(state.messages.announced_in(room))
        return AnnouncementsView(public_announcements(state, time, room))

    return show(request, View(("announcements", asked, has_key), render, whole))


async def get_calls(request: ContestRequest) -> Response:
    """The calls for help that stand, oldest first. A lead gets its own room's."""

    def render(state: State, _: int) -> CallsView:
        return CallsView(calls_in(state, request.own_room()))

    return show(request, View(("calls", request.by), render, whole))


async def get_attendance(request: ContestRequest) -> Response:
    """The teams that are checked in or have played. A lead gets its own room's."""

    def render(state: State, _: int) -> AttendanceView:
        return attendance_view(state, request.own_room())

    return show(request, View(("attendance", request.by), render, whole))


ENDPOINTS = [
    Endpoint(
        "GET",
        "/announcements",
        Who.ANYONE,
        get_announcements,
        AnnouncementsView,
        query=RoomQuery,
        streams=True,
    ),
    Endpoint("GET", "/calls", Who.LEAD, get_calls, CallsView, streams=True),
    Endpoint("GET", "/attendance", Who.LEAD, get_attendance, AttendanceView, streams=True),
]
