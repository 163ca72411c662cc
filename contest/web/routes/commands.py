"""Where stations and the chief post commands, singly or in batches."""

from collections import Counter
from typing import Annotated

import structlog
from msgspec import Meta, Raw, Struct
from starlette.responses import Response

from contest.errors import BadInputError
from contest.events.commands import Command, type_of
from contest.events.limits import MAX_BATCH, Id
from contest.referee.codec import Codec, codec_of
from contest.referee.outcome import Outcome, Outcomes
from contest.web.auth import charge, charge_calls, charge_log_space
from contest.web.endpoint import Endpoint
from contest.web.replies import json_reply
from contest.web.request import ContestRequest, Who

MAX_BATCH_BODY = 1024 * 1024

logger = structlog.get_logger()


class CommandQuery(Struct, forbid_unknown_fields=True):
    """A mistyped `preview` must not record the command."""

    preview: bool = False
    effect: Id | None = None


class CommandBatch(Struct, forbid_unknown_fields=True):
    """An atomic batch is accepted whole, or records nothing."""

    commands: Annotated[list[Command], Meta(max_length=MAX_BATCH)]
    atomic: bool = False


class _UnparsedBatch(Struct, forbid_unknown_fields=True):
    commands: Annotated[list[Raw], Meta(max_length=MAX_BATCH)]
    atomic: bool = False


async def post_command(request: ContestRequest) -> Response:
    """Judge a command and record it. With `preview`, record nothing. With the `effect` of the
    chief's preview, record it only if it would still do the same."""
    command = codec_of(request.state.game).parse_command(await request.body())
    query, referee = request.query(CommandQuery), request.contest.referee
    if query.preview:
        outcome = await referee.preview(request.by, command)
        request.require(Who.ANY_KEY)  # The key may have been replaced meanwhile.
    else:
        (outcome,) = (await _submit(request, [command], query, atomic=False)).outcomes
        _log(
            request,
            type_of(command),
            command_id=command.id,
            seq=outcome.seq,
            outcome=_result(outcome),
        )
    return json_reply(outcome, 200 if outcome.ok else 409)


async def post_batch(request: ContestRequest) -> Response:
    """Judge commands in order, each with its own record. If any is malformed or not the sender's,
    none is judged. `preview` and `effect` are as for one command."""
    query, batch = request.query(CommandQuery), await request.json(_UnparsedBatch, MAX_BATCH_BODY)
    await charge(request, len(batch.commands) - 1)  # The request itself has counted as one.
    codec = codec_of(request.state.game)
    commands = [_parse(codec, position, raw) for position, raw in enumerate(batch.commands, 1)]
    if query.preview:
        judged = await request.contest.referee.preview_all(
            request.by, commands, atomic=batch.atomic
        )
        request.require(Who.ANY_KEY)
    else:
        judged = await _submit(request, commands, query, atomic=batch.atomic)
        seqs = [outcome.seq for outcome in judged.outcomes if outcome.seq]
        _log(
            request,
            "batch",
            first_seq=min(seqs, default=None),
            last_seq=max(seqs, default=None),
            outcomes=dict(Counter(map(_result, judged.outcomes))),
        )
    return json_reply(judged, 409 if batch.atomic and not judged.ok else 200)


def _parse(codec: Codec, position: int, raw: Raw) -> Command:
    try:
        return codec.parse_command(bytes(raw))
    except BadInputError as error:
        raise BadInputError(f"Command {position}: {error}", command=position) from None


async def _submit(
    request: ContestRequest, commands: list[Command], query: CommandQuery, *, atomic: bool
) -> Outcomes:
    assert request.sender
    if query.effect:
        request.require(Who.CHIEF)
    await charge_calls(request, commands)
    judged = await request.contest.referee.submit_all(
        request.by, commands, request.sender.generation, atomic=atomic, effect=query.effect
    )
    charge_log_space(request)
    for outcome in judged.outcomes:
        request.service.metrics.commands[_result(outcome)] += 1
    return judged


def _result(outcome: Outcome) -> str:
    return outcome.code or "ok"


def _log(request: ContestRequest, event: str, **fields: object) -> None:
    logger.info(event, contest=request.contest.id, desk=request.by, **fields)


ENDPOINTS = [
    Endpoint("POST", path, Who.ANY_KEY, handler, gives, takes, CommandQuery, catches_up=False)
    for path, handler, gives, takes in (
        ("/commands", post_command, Outcome, Command),
        ("/batches", post_batch, Outcomes, CommandBatch),
    )
]
