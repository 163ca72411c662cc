"""What a desk's page needs beyond the common views: one stream, and the means to work offline."""

from itertools import islice
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace
from starlette.responses import Response

from contest.errors import ForbiddenError
from contest.events.limits import Id
from contest.events.record import GENESIS, hash_of
from contest.projections import views
from contest.projections.state import State
from contest.referee.log import read_known
from contest.web.endpoint import Endpoint
from contest.web.feed import View
from contest.web.replies import json_reply
from contest.web.request import ContestRequest, Who
from contest.web.routes.pages import site
from contest.web.routes.views import clock_change_key
from contest.web.sse import show

MAX_OWN_TEAMS = 500
MAX_RECEIPTS = 500


class StationView(Struct, frozen=True):
    """A desk's view and the clock, with marks that say when to look again at something else.

    `origin` tells this contest from another of the same id. `roster` changes with the set-up
    view, `rebuilds` when the log has lost records, and `pages` with the pages' version.
    """

    origin: str
    roster: str
    rebuilds: int
    pages: str
    clock: views.ClockView
    desk: views.DeskView


class OwnTeams(Struct, frozen=True):
    teams: list[views.TeamView]


class ReceiptsWanted(Struct, forbid_unknown_fields=True):
    ids: Annotated[list[Id], Meta(max_length=MAX_RECEIPTS)]


class Receipts(Struct, frozen=True):
    """For each id in turn, the `seq` of its record, or null if the log lacks it."""

    seqs: list[int | None]


async def get_station(call: ContestRequest) -> Response:
    """All that a desk follows, as one view."""
    desk, referee = _desk(call), call.contest.referee
    first = await read_known(referee.log, GENESIS, 1)
    origin = hash_of(first[0])[:16]

    def render(state: State, time: int) -> StationView:
        marks = (origin, state.roster, referee.rebuilds, site().version)
        return StationView(
            *marks, views.clock_view(state, time), views.desk_view(state, desk, time)
        )

    return show(call, View(("station", desk, origin), render, _change_key))


def _change_key(view: StationView) -> object:
    return view.roster, view.rebuilds, clock_change_key(view.clock), replace(view.desk, seq=0)


async def get_own_teams(call: ContestRequest) -> Response:
    """The views of a swapper's or drawer's first 500 teams, to keep for when it is offline."""
    desk, state = _desk(call), call.state
    own = (
        views.team_view(state, number, desk)
        for number, team in state.teams.items()
        if desk in (team.registration.swapper, team.registration.drawer)
    )
    return json_reply(OwnTeams(list(islice(own, MAX_OWN_TEAMS))))


async def post_receipts(call: ContestRequest) -> Response:
    """Which of these commands the log holds. After a restore, a desk resends the others."""
    _desk(call)
    wanted = await call.json(ReceiptsWanted)
    return json_reply(Receipts([call.state.seq_of_id.get(each) for each in wanted.ids]))


def _desk(call: ContestRequest) -> str:
    if call.is_chief:
        raise ForbiddenError("This is for a desk's key.")
    return call.by


ENDPOINTS = [
    Endpoint("GET", "/station", Who.KEYED, get_station, StationView, streams=True),
    Endpoint("GET", "/station/teams", Who.KEYED, get_own_teams, OwnTeams),
    Endpoint("POST", "/station/receipts", Who.KEYED, post_receipts, Receipts, ReceiptsWanted),
]
