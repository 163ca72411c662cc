"""The prize-giving: the chief steps it, and anyone sees as much as has been revealed."""

from msgspec import Struct
from msgspec.structs import asdict
from starlette.responses import Response

from contest.events.events import Phase
from contest.projections.public import is_published
from contest.projections.reveal import (
    NOT_BEGUN,
    Position,
    RevealSteps,
    RevealView,
    reveal_steps,
    reveal_view,
)
from contest.projections.scope import sites_of
from contest.projections.standings import standings_of
from contest.projections.state import State
from contest.store.reveal import read_position, write_position
from contest.web.endpoint import Endpoint
from contest.web.feed import View
from contest.web.replies import HttpError, json_reply
from contest.web.request import ContestRequest, Who
from contest.web.sse import show
from contest.words import Words
from contest.words.collation import sort_key


class ControlsQuery(Struct, frozen=True):
    lang: str = "en"


class RevealControls(RevealSteps, frozen=True):
    """`public` says whether anyone can read the final standings."""

    categories: list[str]
    rooms: list[str]
    public: bool
    sites: list[str]


async def position_of(request: ContestRequest) -> Position:
    """Read `request.state` only afterwards: the contest may be reopened while Redis answers."""
    clock = request.state.clock
    if clock.phase is not Phase.FINAL:
        return NOT_BEGUN
    position = await read_position(request.service.store, request.state)
    return position if request.state.clock == clock else NOT_BEGUN


async def get_reveal(request: ContestRequest) -> Response:
    """The places that the chief has revealed, with the latest winners' moves."""

    async def render(*_: object) -> RevealView:
        position = await position_of(request)
        return reveal_view(request.state, position)

    return show(request, View("reveal", render, lambda view: view))


async def post_reveal(request: ContestRequest) -> Response:
    """Move the prize-giving to a position. Sending the same one twice is one step."""
    position, state = await request.json(Position), request.state
    if state.clock.phase is not Phase.FINAL:
        raise HttpError(409, "wrong_phase", "Finalise the contest before the prize-giving.")
    if position.category not in (None, *_categories(state)):
        raise HttpError(422, "unknown_category", "No team is in that category.")
    if position.room not in (None, *state.layout.rooms):
        raise HttpError(422, "unknown_room", "There is no such room.", room=position.room)
    if position.site not in (None, *sites_of(state)):
        raise HttpError(422, "no_such_site", "There is no such site.")
    await write_position(request.service.store, state, position)
    request.contest.feeds.refresh()
    position = await position_of(request)
    return json_reply(reveal_view(request.state, position))


async def get_controls(request: ContestRequest) -> Response:
    """What a clicker needs: the positions one step on and one step back, and whom to call."""
    in_order = sort_key(Words(request.query(ControlsQuery).lang))
    position = await position_of(request)
    state = request.state
    controls = RevealControls(
        **asdict(reveal_steps(state, position)),
        categories=sorted(_categories(state), key=in_order),
        rooms=sorted(filter(None, state.layout.rooms), key=in_order),
        public=is_published(state, position),
        sites=sorted(sites_of(state), key=in_order),
    )
    return json_reply(controls)


def _categories(state: State) -> set[str]:
    return {row.category for row in standings_of(state)} - {""}


ENDPOINTS = [
    Endpoint("GET", "/reveal", Who.ANYONE, get_reveal, RevealView, streams=True),
    Endpoint("POST", "/reveal", Who.CHIEF, post_reveal, RevealView, Position),
    Endpoint(
        "GET", "/reveal/controls", Who.CHIEF, get_controls, RevealControls, query=ControlsQuery
    ),
]
