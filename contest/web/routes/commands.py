"""Where stations and the chief post commands."""

import structlog
from msgspec import Struct
from starlette.responses import Response

from contest.events.commands import Command, type_of
from contest.referee.codec import parse_command
from contest.referee.outcome import Outcome
from contest.web.endpoint import Endpoint
from contest.web.replies import json_reply
from contest.web.request import ContestRequest, Who
from contest.web.service import Service

logger = structlog.get_logger()


class CommandQuery(Struct, forbid_unknown_fields=True):
    """A mistyped `preview` must not record the command."""

    preview: bool = False


async def post_command(call: ContestRequest) -> Response:
    """Judge a command and record it. With `preview`, judge it and record nothing."""
    assert call.sender
    by, generation = call.sender
    command = parse_command(await call.body())
    referee = call.contest.referee
    if call.request.scope["query_string"] and call.query(CommandQuery).preview:
        outcome = await referee.preview(by, command)
        call.require(Who.KEYED)
    else:
        outcome = await referee.submit(by, command, generation)
        note_outcome(call.service, call.contest.id, by, command, outcome)
    return outcome_reply(outcome)


def outcome_reply(outcome: Outcome) -> Response:
    return json_reply(outcome, 200 if outcome.ok else 409)


def note_outcome(
    service: Service, contest_id: str, by: str, command: Command, outcome: Outcome
) -> None:
    result = outcome.code or "ok"
    service.metrics.commands[result] += 1
    logger.info(
        type_of(command),
        contest=contest_id,
        desk=by,
        command_id=command.id,
        seq=outcome.seq,
        outcome=result,
    )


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
