"""The data of the console's plots."""

from msgspec import Struct
from starlette.responses import Response

from contest.events.limits import TeamNumber
from contest.history.plots import PlotsView, plots_of
from contest.web.endpoint import Endpoint
from contest.web.history_cache import history_of
from contest.web.replies import json_reply
from contest.web.request import ContestRequest, Who


class PlotsQuery(Struct, forbid_unknown_fields=True):
    team: TeamNumber | None = None


async def get_plots(call: ContestRequest) -> Response:
    """Scores over time for the leaders and `team`, solves per problem and load per desk."""
    team = call.query(PlotsQuery).team
    async with history_of(call) as history:
        seq = history.seq_at(None, call.contest.referee.now())
        return json_reply(
            await plots_of(await history.state_at(seq), history.between(1, seq), team)
        )


ENDPOINTS = [Endpoint("GET", "/plots", Who.CHIEF, get_plots, PlotsView, query=PlotsQuery)]
