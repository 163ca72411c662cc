"""Where stations and the chief post commands."""

import structlog
from msgspec import Struct
from starlette.responses import Response

from contest.events.commands import Command, type_of
from contest.referee.codec import parse_command
from contest.referee.outcome import Outcome
from contest.web.auth import charge_log_space
from contest.web.endpoint import Endpoint
from contest.web.replies import json_reply
from contest.web.request import ContestRequest, Who

logger = structlog.get_logger()


class CommandQuery(Struct, forbid_unknown_fields=True):
    """A mistyped `preview` must not record the command."""

    preview: bool = False


async def post_command(request: ContestRequest) -> Response:
    """Judge a command and record it. With `preview`, judge it and record nothing."""
    assert request.sender
    by, generation = request.sender
    command = parse_command(await request.body())
    referee = request.contest.referee
    if request.query(CommandQuery).preview:
        outcome = await referee.preview(by, command)
        request.require(Who.KEYED)
    else:
        outcome = await referee.submit(by, command, generation)
        charge_log_space(request)
        result = outcome.code or "ok"
        request.service.metrics.commands[result] += 1
        logger.info(
            type_of(command),
            contest=request.contest.id,
            desk=by,
            command_id=command.id,
            seq=outcome.seq,
            outcome=result,
        )
    return json_reply(outcome, 200 if outcome.ok else 409)


ENDPOINTS = [
    Endpoint(
        "POST",
        "/commands",
        Who.KEYED,
        post_command,
        Outcome,
        Command,
        CommandQuery,
        catches_up=False,
    )
]
