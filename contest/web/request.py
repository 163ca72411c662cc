"""A request to one contest, and what a handler may ask of it."""

from dataclasses import dataclass
from enum import Enum
from typing import TypeVar

import msgspec
from starlette.requests import Request

from contest.errors import BadInputError, ForbiddenError
from contest.events.limits import MAX_NAME
from contest.events.setup import CHIEF
from contest.projections.state import State
from contest.store.credentials import Sender
from contest.web.replies import HttpError
from contest.web.service import OpenContest, Service

MAX_BODY = 128 * 1024
MAX_ADDRESS = 45  # A proxy may pass on any text as the address.

T = TypeVar("T")


class Who(Enum):
    ANYONE = "anyone"
    KEYED = "the chief and the desks"
    CHIEF = "the chief"


@dataclass(slots=True)
class ContestRequest:
    request: Request
    service: Service
    contest: OpenContest
    sender: Sender | None

    @property
    def state(self) -> State:
        return self.contest.referee.state

    @property
    def by(self) -> str:
        """Whose key it is. Raises 401 where there is none."""
        if self.sender is None:
            raise unauthorized()
        return self.sender.desk

    @property
    def is_chief(self) -> bool:
        return self.sender is not None and self.sender.desk == CHIEF

    @property
    def wants_stream(self) -> bool:
        accepted = self.request.headers.get("accept", "").lower()
        return "text/event-stream" in accepted and self.request.method == "GET"

    @property
    def address(self) -> str:
        return address_of(self.request)

    def key_holds(self) -> bool:
        return self.sender is None or self.sender.is_current(self.state)

    def require(self, who: Who) -> None:
        if not self.key_holds() or (self.sender is None and who is not Who.ANYONE):
            raise unauthorized()
        if who is Who.CHIEF and not self.is_chief:
            raise ForbiddenError("Only the chief may do this.")

    def query(self, shape: type[T]) -> T:
        given = self.request.query_params
        if len(given) < len(given.multi_items()):
            raise BadInputError("Malformed query: a parameter is given twice.")
        try:
            return msgspec.convert(dict(given), shape, strict=False)
        except msgspec.ValidationError as error:
            raise BadInputError(f"Malformed query: {str(error)[:MAX_NAME]}") from None

    async def body(self) -> bytes:
        """Can be read once. Raises 413."""
        declared = header_of(self.request, b"content-length")
        size, body, receive = int(declared or 0), b"", self.request.receive
        while size <= MAX_BODY:
            message = await receive()
            if message["type"] != "http.request":
                raise BadInputError("The request was cut short.")
            body += bytes(message.get("body", b""))
            size = len(body)
            if size <= MAX_BODY and not message.get("more_body"):
                return body
        raise HttpError(413, "too_large", f"A body may have at most {MAX_BODY} bytes.")

    async def json(self, shape: type[T]) -> T:
        try:
            return msgspec.json.decode(await self.body(), type=shape)
        except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
            raise BadInputError(f"Malformed body: {str(error)[:MAX_NAME]}") from None

    def team(self) -> int:
        """The team that the path names. Raises 404."""
        text = self.request.path_params["team"]
        if text.isascii() and text.isdigit() and len(text) < 10 and int(text) in self.state.teams:
            return int(text)
        raise HttpError(404, "unknown_team", "There is no such team.")


def header_of(request: Request, name: bytes) -> str | None:
    """Quicker than `request.headers`, which copies them all."""
    for found, value in request.scope["headers"]:
        if found == name:
            return str(value, "latin-1")
    return None


def key_of_request(request: Request) -> str | None:
    """None with no `Authorization` header, and "" with one that holds no bearer key."""
    header = header_of(request, b"authorization")
    return None if header is None else bearer_key(header)


def bearer_key(authorization: str) -> str:
    scheme, _, key = authorization.partition(" ")
    return key.strip() if scheme.lower() == "bearer" else ""


def address_of(request: Request) -> str:
    return request.client.host[:MAX_ADDRESS] if request.client else ""


def unauthorized() -> HttpError:
    return HttpError(401, "unauthorized", "This needs a valid key. Ask the chief for your link.")
