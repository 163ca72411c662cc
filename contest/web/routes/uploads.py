"""Setting a contest up over HTTP. The worker reads what is uploaded, so no desk waits for it."""

import hmac
from collections.abc import AsyncGenerator
from contextlib import aclosing
from functools import cache
from typing import Any

import msgspec
from msgspec import Struct
from starlette.requests import Request
from starlette.responses import Response, StreamingResponse

from contest.errors import ContestError
from contest.files.limits import MAX_UPLOAD_BYTES
from contest.plugin.installed import DEFAULT_GAME, installed_games
from contest.store.admin_key import is_admin_key
from contest.store.calls import call_worker
from contest.store.heartbeat import is_worker_alive
from contest.store.keys import QueueName
from contest.store.printed import printed_teams
from contest.uploads.answer import Call, UploadAnswer, UploadQuery
from contest.uploads.current import current_settings
from contest.uploads.starters import GameStarter, starter_of
from contest.web.auth import too_fast
from contest.web.endpoint import MULTIPART, Endpoint, RootEndpoint
from contest.web.replies import HttpError, JsonReply, as_http_error, encode, json_reply
from contest.web.request import ContestRequest, Who, body_of, key_of_request, query_of
from contest.web.service import Service

_STATUSES = {
    "": 200,
    "unauthorized": 401,
    "contest_exists": 409,
    "preview_outdated": 409,
    "faulty_files": 422,
    "log_unavailable": 503,
}


class Preparation(Struct, frozen=True):
    """`settings` are the contest file's values, if it is stored. `unprinted` are the teams that
    no pack has been made for."""

    settings: dict[str, Any] | None
    unprinted: list[int]
    has_practised: bool


async def post_contest(http: Request, service: Service) -> Response:
    """Create a contest, with the server's admin key. It gives 201.

    Each part named `files` is `contest.toml` or a file that it names. A repeat with the same
    random `Idempotency-Key` header gets the same keys, where any other gets 409.
    """
    key = key_of_request(http) or ""
    if not await is_admin_key(service.store, key):
        raise HttpError(401, "unauthorized", "This needs the key that `contest admin-key` prints.")
    attempt = http.headers.get("idempotency-key", "").encode()
    secret = hmac.digest(key.encode(), attempt, "sha256") if len(attempt) >= 16 else None
    call = Call("create", query_of(http, UploadQuery), _content_type(http), secret=secret)
    return await _ask_worker(http, service, call)


async def put_files(request: ContestRequest) -> Response:
    """Record what changed in the files, all of it or none. The body is as for a new contest."""
    assert request.sender
    query, generation = request.query(UploadQuery), request.sender.generation
    call = Call("update", query, _content_type(request.http), request.contest.id, None, generation)
    return await _ask_worker(request.http, request.service, call)


async def post_erase_names(request: ContestRequest) -> Response:
    """Erase the pupils' names for good. `warnings` name the copies that could not be reached."""
    call = Call("erase_names", UploadQuery(), contest=request.contest.id)
    return await _ask_worker(request.http, request.service, call)


async def get_preparation(request: ContestRequest) -> Response:
    """What the console's set-up form and its list of things to do start from."""
    state, store = request.state, request.service.store
    playing = {number for number, team in state.teams.items() if not team.withdrawn}
    unprinted = sorted(playing - await printed_teams(store, state.setup.id))
    settings = await current_settings(store, state.setup.id)
    return json_reply(Preparation(settings, unprinted, bool(state.practices)))


async def get_games(_request: Request, _service: Service) -> Response:
    """The installed games, each with sample lists and settings to start from."""
    return JsonReply(_games(), 200)


@cache
def _games() -> bytes:
    games = sorted(
        installed_games(), key=lambda game: (game.name != DEFAULT_GAME, not game.has_moves)
    )
    return encode([starter_of(game) for game in games])


def _content_type(http: Request) -> str:
    if not (found := http.headers.get("content-type", "")).startswith(MULTIPART):
        raise HttpError(400, "malformed", f"The body must be {MULTIPART}.")
    return found


async def _ask_worker(http: Request, service: Service, call: Call) -> Response:
    if not await is_worker_alive(service.store):
        raise HttpError(503, "no_worker", "No worker is running. `contest serve` runs one.")
    answers = _answers(http, service, call)
    await anext(answers)  # The body must be in before a reply begins.
    if "text/event-stream" in http.headers.get("accept", ""):
        headers = {"Cache-Control": "no-store", "X-Accel-Buffering": "no"}
        return StreamingResponse(_frames(answers), 200, headers, "text/event-stream")
    *_, last = [answer async for answer in answers if answer]
    answer = msgspec.json.decode(last, type=UploadAnswer)
    return JsonReply(last, 201 if answer.keys else _STATUSES[answer.code])


async def _answers(http: Request, service: Service, call: Call) -> AsyncGenerator[bytes]:
    """Each upload is held in memory, so only a few are let in."""
    if service.uploads.locked():
        raise too_fast()
    async with service.uploads:
        body = await body_of(http, MAX_UPLOAD_BYTES)
        yield b""
        queue = QueueName.DOCUMENTS if call.query.forecast else QueueName.UPLOADS
        replies = call_worker(service.settings.jobs_url, queue, encode(call), body)
        async with aclosing(replies):
            async for reply in replies:
                yield reply


async def _frames(answers: AsyncGenerator[bytes]) -> AsyncGenerator[bytes]:
    try:
        async with aclosing(answers):
            async for answer in answers:
                yield b"data: %b\n\n" % answer if answer else b": heartbeat\n\n"
    except ContestError as error:
        failure = as_http_error(error)
        yield b"data: %b\n\n" % encode(UploadAnswer(failure.code, str(failure)))


ENDPOINTS = [
    RootEndpoint("/api/contests", post_contest, UploadAnswer, "POST", MULTIPART, UploadQuery),
    RootEndpoint("/api/games", get_games, list[GameStarter]),
    Endpoint("PUT", "/files", Who.CHIEF, put_files, UploadAnswer, MULTIPART, UploadQuery, True),
    Endpoint("POST", "/erase-names", Who.CHIEF, post_erase_names, UploadAnswer),
    Endpoint("GET", "/preparation", Who.CHIEF, get_preparation, Preparation),
]
