"""The views that dashboards fetch or follow.

The set-up can change under an open stream, so each view checks who may see it whenever it is
rendered.
"""

from msgspec import Struct
from msgspec.structs import replace
from starlette.responses import Response

from contest.errors import ForbiddenError
from contest.events.limits import Label
from contest.events.setup import Role, role_of
from contest.projections import views
from contest.projections.public import public_clock, public_standings
from contest.projections.state import State
from contest.web.endpoint import Endpoint
from contest.web.feed import View
from contest.web.request import ContestRequest, Who, unauthorized
from contest.web.routes.reveal import position_of
from contest.web.sse import show


class RoomQuery(Struct):
    room: Label | None = None


def clock_change_key(view: views.ClockView) -> object:
    """What changes only with a phase or an end. A display counts down by itself."""
    ends = [(each.room, each.phase, each.elapsed_ms + each.remaining_ms) for each in view.rooms]
    return view.seq, view.phase, view.practice, ends or view.elapsed_ms + view.remaining_ms


def whole(view: object) -> object:
    return view


async def get_clock(request: ContestRequest) -> Response:
    """The phase and the time left: the contest's with every room's, or one `room`'s alone."""
    room = request.query(RoomQuery).room
    clock = views.clock_view if request.sender else public_clock

    def render(state: State, time: int) -> views.ClockView:
        return clock(state, time, request.room(room) if room else None)

    return show(request, View((clock, room), render, clock_change_key))


async def get_standings(request: ContestRequest) -> Response:
    """Ranks and scores. Others than the chief get them only as the contest's `[hall]` allows."""
    if request.is_chief:
        view = View("standings", lambda state, _: views.standings_view(state), tells_seq=True)
        return show(request, view)

    async def render(*_: object) -> views.StandingsView:
        position = await position_of(request)
        if standings := public_standings(request.state, request.contest.referee.now(), position):
            return standings
        raise ForbiddenError("The standings are hidden.") if request.sender else unauthorized()

    return show(request, View("public standings", render, tells_seq=True))


async def get_setup(request: ContestRequest) -> Response:
    """Who the key is, with the teams, problems, rooms, desks and rules."""
    by = request.by
    return show(request, View(("setup", by), lambda state, _: views.setup_view(state, by), whole))


async def get_team(request: ContestRequest) -> Response:
    """What a team holds. Its score and board are for its drawer and the chief."""
    key, by = ("team", request.team(), request.by), request.by
    view = View(key, lambda state, time: views.team_view(state, request.team(), by, time))
    return show(request, view)


async def get_desk(request: ContestRequest) -> Response:
    """A desk's queue, turn and latest entries, for that desk and the chief. Its room's lead gets
    no entries, which would tell of answers and scores."""

    def render(state: State, time: int) -> views.DeskView:
        if not request.may_see_desk(request.desk()):
            raise ForbiddenError("This is another desk's view.")
        view = views.desk_view(state, request.desk(), time)
        return replace(view, entries=[]) if role_of(request.by) is Role.LEAD else view

    return show(request, View(("desk", request.desk(), request.by), render))


async def get_review(request: ContestRequest) -> Response:
    """What the chief must look at before finalising."""
    return show(request, View("review", lambda state, _: views.review_view(state)))


async def get_unchecked(request: ContestRequest) -> Response:
    """What has not been compared with the paper since it last changed. A drawer gets its own
    teams', and the chief all."""
    by = request.by
    if role_of(by) not in (Role.CHIEF, Role.DRAWER):
        raise ForbiddenError("Only the chief and the drawers may do this.")
    return show(request, View(("unchecked", by), lambda state, _: views.unchecked_view(state, by)))


async def get_checks(request: ContestRequest) -> Response:
    """Every standing check of one problem."""
    key = ("checks", request.problem())
    return show(request, View(key, lambda state, _: views.checks_view(state, request.problem())))


ENDPOINTS = [
    Endpoint(
        "GET", "/clock", Who.ANYONE, get_clock, views.ClockView, None, RoomQuery, streams=True
    ),
    Endpoint("GET", "/standings", Who.ANYONE, get_standings, views.StandingsView, streams=True),
    Endpoint("GET", "/setup", Who.ANY_KEY, get_setup, views.SetupView, streams=True),
    Endpoint("GET", "/teams/{team}", Who.KEYED, get_team, views.TeamView, streams=True),
    Endpoint("GET", "/desks/{desk}", Who.ANY_KEY, get_desk, views.DeskView, streams=True),
    Endpoint("GET", "/review", Who.CHIEF, get_review, views.ReviewView, streams=True),
    Endpoint("GET", "/unchecked", Who.KEYED, get_unchecked, views.UncheckedView, streams=True),
    Endpoint(
        "GET", "/problems/{problem}/checks", Who.CHIEF, get_checks, views.ChecksView, streams=True
    ),
]
