"""Where the console sends what the chief means, and reads the pupils' names for its forms."""

from collections import Counter

import structlog
from msgspec import Struct
from starlette.responses import Response

from contest.events.commands import type_of
from contest.rulings.plan import Ruling
from contest.rulings.submit import (
    RulingOutcome,
    parse_ruling,
    preview_ruling,
    record_ruling,
)
from contest.web.endpoint import Endpoint
from contest.web.replies import json_reply
from contest.web.request import ContestRequest, Who
from contest.web.routes.commands import CommandQuery

logger = structlog.get_logger()


class MembersView(Struct, frozen=True):
    members: dict[int, str]


async def post_ruling(request: ContestRequest) -> Response:
    """Work out a ruling's commands, and record them all or none. A plain command is a ruling too.

    With `preview`, nothing is recorded. With a preview's `effect`, only if it still holds.
    """
    assert request.sender
    query, referee = request.query(CommandQuery), request.contest.referee
    ruling = parse_ruling(request.state.game, await request.body())
    if query.preview:
        outcome = await preview_ruling(referee, ruling)
        request.require(Who.CHIEF)
    else:
        store, generation = request.service.store, request.sender.generation
        outcome = await record_ruling(referee, store, ruling, query.effect, generation)
        results = Counter(each.code or "ok" for each in outcome.outcomes)
        request.service.metrics.commands.update(results if outcome.recorded else {})
        logger.info(
            type_of(ruling),
            contest=request.contest.id,
            desk=request.by,
            command_id=ruling.id,
            seq=outcome.outcomes[-1].seq if outcome.outcomes else None,
            outcomes=dict(results),
        )
    return json_reply(outcome, 200 if outcome.ok else 409)


async def get_members(request: ContestRequest) -> Response:
    """The pupils' names, by team. They are not in the log."""
    return json_reply(MembersView(await request.service.store.members(request.contest.id)))


ENDPOINTS = [
    Endpoint("POST", "/rulings", Who.CHIEF, post_ruling, RulingOutcome, Ruling, CommandQuery),
    Endpoint("GET", "/members", Who.CHIEF, get_members, MembersView),
]
