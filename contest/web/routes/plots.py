"""The data of the console's plots."""

from msgspec import Struct
from starlette.responses import Response

from contest.events.limits import Label, TeamNumber
from contest.history.plots import PlotsView, plots_of
from contest.web.endpoint import Endpoint
from contest.web.history_cache import history_of
from contest.web.replies import json_reply
from contest.web.request import ContestRequest, Who


class PlotsQuery(Struct, forbid_unknown_fields=True):
    team: TeamNumber | None = None
    room: Label | None = None


async def get_plots(request: ContestRequest) -> Response:
    """Scores over time for the leaders and `team`, solves per problem and load per desk.

    With `room`, they are that room's alone.
    """
    query = request.query(PlotsQuery)
    async with history_of(request) as history:
        seq = history.seq_at(None, request.contest.referee.now())
        state, steps = await history.state_at(seq), history.between(1, seq)
        return json_reply(await plots_of(state, steps, query.team, query.room))


ENDPOINTS = [Endpoint("GET", "/plots", Who.CHIEF, get_plots, PlotsView, query=PlotsQuery)]
