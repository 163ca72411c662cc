"""A game's world, for the projector and for a team's drawer."""

from starlette.responses import Response

from contest.errors import ForbiddenError
from contest.events.setup import CHIEF
from contest.projections.state import State
from contest.projections.world_views import WorldView, world_view
from contest.web.endpoint import Endpoint
from contest.web.feed import View
from contest.web.replies import HttpError
from contest.web.request import ContestRequest, Who
from contest.web.routes.views import RoomQuery, whole
from contest.web.sse import show


def require_a_world(state: State) -> None:
    if not state.worlds:
        raise HttpError(404, "not_in_this_game", "This contest's game has no world.")


async def get_world(request: ContestRequest) -> Response:
    """The projector's picture, whoever asks. Where each room has its own world, it is that of
    `room`, or else of the first."""
    asked = request.query(RoomQuery).room

    def render(state: State, time: int) -> WorldView:
        require_a_world(state)
        room = request.room(asked) if asked else next(iter(state.layout.rooms))
        return world_view(state, room, "public", time)

    return show(request, View(("world", asked), render, whole))


async def get_team_world(request: ContestRequest) -> Response:
    """The world as one team sees it, for its drawer and the chief."""
    number, by = request.team(), request.by

    def render(state: State, time: int) -> WorldView:
        require_a_world(state)
        team = state.teams[request.team()].registration
        if by not in (CHIEF, team.drawer):
            raise ForbiddenError("Only the team's drawer and the chief may see this.")
        return world_view(state, team.room, number, time)

    return show(request, View(("team's world", number, by), render, whole))


ENDPOINTS = [
    Endpoint("GET", "/world", Who.ANYONE, get_world, WorldView, query=RoomQuery, streams=True),
    Endpoint("GET", "/teams/{team}/world", Who.KEYED, get_team_world, WorldView, streams=True),
]
