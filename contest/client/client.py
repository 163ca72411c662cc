"""One contest on one server, as one key sees it."""

import math
import random
import re
import time
import uuid
from collections.abc import Generator, Iterable, Mapping
from contextlib import suppress
from typing import Any, Self, TypeVar
from urllib.parse import quote

import httpx
import msgspec

from contest.client.stream import messages
from contest.errors import BadInputError, ContestError
from contest.referee.outcome import Outcome, Outcomes

TIMEOUT_S = 15.0
"""Three heartbeats: a stream that is silent for longer is dead."""
FIRST_PAUSE_S = 0.05
LONGEST_PAUSE_S = 2.0

T = TypeVar("T")

_LINK = re.compile(r"(?P<url>.+)/c/(?P<id>[^/]+)/(?:desk|chief|hall)(?:\?[^#]*)?(?:#(?P<key>.*))?")


class RejectedError(ContestError):
    """The server will not take the request, and asking again will not help. Nothing is recorded."""

    def __init__(self, status: int, code: str, message: str) -> None:
        super().__init__(message)
        self.status = status
        self.code = code


class NoAnswerError(ContestError):
    """Patience ran out. What was sent may or may not be recorded: send a command again with
    `command_id`, or pass a batch's `commands`, which have their ids, to `send_all` again."""

    def __init__(self, cause: str, command_id: str | None = None) -> None:
        super().__init__(f"The server gave no answer: {cause}")
        self.command_id = command_id
        self.commands: list[dict[str, object]] = []


class _Failure(msgspec.Struct):
    code: str
    message: str


class _Retries:
    """Pauses that grow, with jitter so that a hall's phones do not all come back at once."""

    def __init__(self, patience_s: float) -> None:
        self._deadline = time.monotonic() + patience_s
        self._pause_s = FIRST_PAUSE_S

    def pause(self, cause: object) -> None:
        left_s = self._deadline - time.monotonic()
        if left_s <= 0:
            raise NoAnswerError(str(cause) or type(cause).__name__)
        time.sleep(min(left_s, self._pause_s * random.uniform(0.5, 1)))
        self._pause_s = min(LONGEST_PAUSE_S, 2 * self._pause_s)


class Client:
    """Sends commands and reads views. A request is tried again for `patience_s` seconds."""

    def __init__(
        self, url: str, contest_id: str, key: str | None = None, *, patience_s: float = 60.0
    ) -> None:
        self._patience_s = patience_s
        if key is not None and not re.fullmatch(r"[!-~]+", key := key.strip()):
            raise BadInputError("That is not a key. `contest keys` lists them.")
        with suppress(httpx.InvalidURL):
            base = httpx.URL(f"{url.rstrip('/')}/api/contests/{quote(contest_id, safe='')}/")
            if base.scheme in ("http", "https") and base.host:
                self._http = httpx.Client(
                    base_url=base,
                    headers={"Authorization": f"Bearer {key}"} if key else None,
                    timeout=TIMEOUT_S,
                    # A hall's server is on the local network, where a school's proxy cannot go.
                    trust_env=base.scheme == "https",
                )
                return
        raise BadInputError("A server's address looks like http://192.168.1.5:8000.")

    @classmethod
    def from_link(cls, link: str, *, patience_s: float = 60.0) -> Self:
        """From a page's link, as on a desk card: `http://host:8000/c/ID/desk#KEY`."""
        if not (match := _LINK.fullmatch(link.strip())):
            raise BadInputError("A link looks like http://192.168.1.5:8000/c/ID/desk#KEY.")
        return cls(match["url"], match["id"], match["key"] or None, patience_s=patience_s)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._http.close()

    def send(self, type: str, *, effect: str | None = None, **fields: object) -> Outcome:
        """Have a command judged, once, however often it must be sent. A refusal is an outcome.

        With the `effect` of the chief's preview, it is rejected unless it would still do the same.
        """
        return self._post_command(type, fields, {"effect": effect} if effect else {})

    def send_all(
        self, commands: Iterable[Mapping[str, object]], *, atomic: bool = False
    ) -> list[Outcome]:
        """As `send` for up to 500 commands in order, in one request. Each has its `type`.

        If any command of an atomic batch is refused, none is recorded and every `seq` is None.
        """
        with_ids = [_with_id(command) for command in commands]
        try:
            judged = self._post("batches", {"commands": with_ids, "atomic": atomic}, {}, Outcomes)
        except NoAnswerError as error:
            error.commands = with_ids
            raise
        return list(judged.outcomes)

    def preview(self, type: str, **fields: object) -> Outcome:
        """The outcome that the command would get now. Nothing is recorded."""
        return self._post_command(type, fields, {"preview": "true"})

    def get(self, view: str, **query: str | int) -> dict[str, Any]:
        """A view by its path, such as `standings` or `teams/7`."""
        request = self._http.build_request("GET", view.lstrip("/"), params=query or None)
        return self._answer(request, dict[str, Any], _Retries(self._patience_s))

    def follow(self, view: str, **query: str | int) -> Generator[dict[str, Any], None, None]:
        """A view now and after each change; or for `events`, each record exactly once.

        It reconnects for as long as the caller goes on reading.
        """
        headers = {"Accept": "text/event-stream"}
        retries = _Retries(math.inf)
        while True:
            with (
                suppress(httpx.RequestError),
                self._http.stream(
                    "GET", view.lstrip("/"), params=query or None, headers=headers
                ) as reply,
            ):
                if not _is_temporary(reply):
                    _require_a_stream(reply)
                    for message in messages(reply.iter_bytes()):
                        retries = _Retries(math.inf)
                        if message:
                            headers |= {"Last-Event-ID": message.id} if message.id else {}
                            yield msgspec.json.decode(message.data)
            retries.pause("the stream ended")

    def _post_command(
        self, type: str, fields: Mapping[str, object], query: dict[str, str]
    ) -> Outcome:
        command = _with_id({"type": type, **fields})
        try:
            return self._post("commands", command, query, Outcome)
        except NoAnswerError as error:
            error.command_id = str(command["id"])
            raise

    def _post(self, path: str, body: object, query: dict[str, str], shape: type[T]) -> T:
        try:
            content = msgspec.json.encode(body)
        except (TypeError, UnicodeError) as error:
            raise BadInputError(f"Malformed command: {error}") from None
        headers = {"Content-Type": "application/json"}
        request = self._http.build_request(
            "POST", path, params=query or None, content=content, headers=headers
        )
        return self._answer(request, shape, _Retries(self._patience_s))

    def _answer(self, request: httpx.Request, shape: type[T], retries: _Retries) -> T:
        while True:
            try:
                reply = self._http.send(request)
            except httpx.RequestError as error:
                retries.pause(error)
                continue
            if _is_temporary(reply):
                retries.pause(_rejection(reply))
                continue
            if reply.status_code == 200 or (reply.status_code == 409 and request.method == "POST"):
                with suppress(msgspec.DecodeError):
                    return msgspec.json.decode(reply.content, type=shape)
            raise _rejection(reply)


def _with_id(command: Mapping[str, object]) -> dict[str, object]:
    return {"id": uuid.uuid4().hex, **command}


def _is_temporary(reply: httpx.Response) -> bool:
    return reply.status_code in (408, 429) or reply.is_server_error


def _require_a_stream(reply: httpx.Response) -> None:
    if not reply.headers.get("content-type", "").startswith("text/event-stream"):
        reply.read()
        raise _rejection(reply)


def _rejection(reply: httpx.Response) -> RejectedError:
    try:
        failure = msgspec.json.decode(reply.content, type=_Failure)
    except msgspec.DecodeError:
        message = f"The reply (status {reply.status_code}) is not of the kind that was asked for."
        failure = _Failure("unexpected_reply", message)
    return RejectedError(reply.status_code, failure.code, failure.message)
