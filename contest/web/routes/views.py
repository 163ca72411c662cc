"""The views that dashboards fetch or follow."""

from starlette.responses import Response

from contest.errors import ForbiddenError
from contest.projections import views
from contest.projections.public import public_clock, public_standings
from contest.web.endpoint import Endpoint
from contest.web.feed import View
from contest.web.request import ContestRequest, Who
from contest.web.sse import show


def clock_change_key(view: views.ClockView) -> object:
    """What changes only with the phase or the end. A display counts down by itself."""
    return view.seq, view.phase, view.elapsed_ms + view.remaining_ms


def whole(view: object) -> object:
    return view


async def get_clock(request: ContestRequest) -> Response:
    """The phase and the time left."""
    render = views.clock_view if request.sender else public_clock
    return show(request, View(("clock", bool(request.sender)), render, clock_change_key))


async def get_standings(request: ContestRequest) -> Response:
    """Ranks and scores. Others than the chief get them only as the contest's `[hall]` allows."""
    if request.is_chief:
        view = View("standings", lambda state, _: views.standings_view(state), tells_seq=True)
        return show(request, view)
    if request.state.setup.hall.standings == "hidden":
        request.require(Who.CHIEF)
    return show(request, View("public standings", public_standings, tells_seq=True))


async def get_setup(request: ContestRequest) -> Response:
    """Who the key is, with the teams, pieces, desks and rules."""
    by = request.by
    return show(request, View(("setup", by), lambda state, _: views.setup_view(state, by), whole))


async def get_team(request: ContestRequest) -> Response:
    """What a team holds. Its score and sheets are for its drawer and the chief."""
    team, by = request.team(), request.by
    return show(
        request, View(("team", team, by), lambda state, _: views.team_view(state, team, by))
    )


async def get_desk(request: ContestRequest) -> Response:
    """A desk's queue, turn and latest entries, for that desk and the chief."""
    desk = request.desk()
    if not request.is_chief and request.by != desk:
        raise ForbiddenError("This is another desk's view.")
    return show(
        request, View(("desk", desk), lambda state, time: views.desk_view(state, desk, time))
    )


async def get_review(request: ContestRequest) -> Response:
    """What the chief must look at before finalising."""
    return show(request, View("review", lambda state, _: views.review_view(state)))


ENDPOINTS = [
    Endpoint("GET", "/clock", Who.ANYONE, get_clock, views.ClockView, streams=True),
    Endpoint("GET", "/standings", Who.ANYONE, get_standings, views.StandingsView, streams=True),
    Endpoint("GET", "/setup", Who.KEYED, get_setup, views.SetupView, streams=True),
    Endpoint("GET", "/teams/{team}", Who.KEYED, get_team, views.TeamView, streams=True),
    Endpoint("GET", "/desks/{desk}", Who.KEYED, get_desk, views.DeskView, streams=True),
    Endpoint("GET", "/review", Who.CHIEF, get_review, views.ReviewView, streams=True),
]
