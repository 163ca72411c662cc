"""A request to one contest, and what a handler may ask of it."""

from collections.abc import Container
from dataclasses import dataclass
from enum import StrEnum
from typing import TypeVar

import msgspec
from starlette.requests import Request

from contest.errors import BadInputError, ForbiddenError
from contest.events.limits import MAX_NAME
from contest.events.setup import CHIEF, DESK_ROLES, Role
from contest.projections.state import State
from contest.store.credentials import Sender
from contest.web.replies import HttpError
from contest.web.service import OpenContest, Service

MAX_BODY = 128 * 1024
MAX_ADDRESS = 45  # A proxy may pass on any text as the address.

T = TypeVar("T")


class Who(StrEnum):
    ANYONE = "anyone"
    ANY_KEY = "the chief, the desks and the rooms' leads"
    KEYED = "the chief and the desks"
    DESK = "a desk"
    LEAD = "the chief and the rooms' leads"
    CHIEF = "the chief"


_ROLES = {
    Who.ANYONE: set(Role),
    Who.ANY_KEY: set(Role),
    Who.KEYED: {Role.CHIEF, *DESK_ROLES},
    Who.DESK: set(DESK_ROLES),
    Who.LEAD: {Role.CHIEF, Role.LEAD},
    Who.CHIEF: {Role.CHIEF},
}


@dataclass(slots=True)
class ContestRequest:
    http: Request
    service: Service
    contest: OpenContest
    sender: Sender | None
    queued_at: float | None = None  # When a keyless read began to wait for its turn.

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
        accepted = self.http.headers.get("accept", "").lower()
        return "text/event-stream" in accepted and self.http.method == "GET"

    @property
    def address(self) -> str:
        return address_of(self.http)

    def key_holds(self) -> bool:
        return self.sender is None or self.sender.is_current(self.contest.referee.state)

    def require(self, who: Who) -> None:
        if not self.key_holds() or (self.sender is None and who is not Who.ANYONE):
            raise unauthorized()
        if self.sender and self.sender.desk.partition("-")[0] not in _ROLES[who]:
            raise ForbiddenError(f"Only {who} may do this.")

    def query(self, shape: type[T]) -> T:
        return query_of(self.http, shape)

    async def body(self, limit: int = MAX_BODY) -> bytes:
        return await body_of(self.http, limit)

    async def json(self, shape: type[T], limit: int = MAX_BODY) -> T:
        try:
            return msgspec.json.decode(await self.body(limit), type=shape)
        except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
            raise BadInputError(f"Malformed body: {str(error)[:MAX_NAME]}") from None

    def team(self) -> int:
        """The team that the path names. Raises 404."""
        return self._number("team", self.state.teams)

    def problem(self) -> int:
        """The problem that the path names. Raises 404."""
        return self._number("problem", self.state.problems)

    def desk(self) -> str:
        """The desk that the path names. Raises 404."""
        if self.state.has_desk(desk := self.http.path_params["desk"]):
            return str(desk)
        raise HttpError(404, "unknown_desk", "There is no such desk.")

    def may_see_desk(self, desk: str) -> bool:
        """Whether the key is the chief's, that desk's, or that of its room's lead."""
        return self.by in (CHIEF, desk, self.state.layout.lead_of(desk))

    def own_room(self) -> str | None:
        """None for the chief. Raises 401 once the key's room or desk is gone."""
        room = self.state.layout.room_of(self.by)
        if room is None and not self.is_chief:
            raise unauthorized()
        return room

    def room(self, name: str) -> str:
        """The name, if it is that of a room. Raises 404."""
        if name and name in self.state.layout.rooms:
            return name
        raise HttpError(404, "unknown_room", "There is no such room.")

    def _number(self, name: str, known: Container[int]) -> int:
        text = self.http.path_params[name]
        if text.isascii() and text.isdigit() and len(text) < 10 and int(text) in known:
            return int(text)
        raise HttpError(404, f"unknown_{name}", f"There is no such {name}.")


def query_of(http: Request, shape: type[T]) -> T:
    given = dict(http.query_params) if http.scope["query_string"] else {}
    if given and len(given) < len(http.query_params.multi_items()):
        raise BadInputError("Malformed query: a parameter is given twice.")
    try:
        return msgspec.convert(given, shape, strict=False)
    except msgspec.ValidationError as error:
        raise BadInputError(f"Malformed query: {str(error)[:MAX_NAME]}") from None


async def body_of(http: Request, limit: int) -> bytes:
    """Can be read once. Raises 413."""
    declared = header_of(http, b"content-length") or ""
    size, body = int(declared.lstrip("0") or 0), bytearray()
    while size <= limit:
        message = await http.receive()
        if message["type"] != "http.request":
            raise BadInputError("The request was cut short.")
        body += message.get("body", b"")
        size = len(body)
        if size <= limit and not message.get("more_body"):
            return bytes(body)
    raise HttpError(413, "too_large", f"A body may have at most {limit} bytes.")


def header_of(request: Request, name: bytes) -> str | None:
    """Quicker than `request.headers`, which copies them all."""
    for found, value in request.scope["headers"]:
        if found == name:
            return str(value, "latin-1")
    return None


def key_of_request(request: Request) -> str | None:
    """None with no `Authorization` header, and "" with one that holds no bearer key."""
    if (header := header_of(request, b"authorization")) is None:
        return None
    scheme, _, key = header.partition(" ")
    return key.strip() if scheme.lower() == "bearer" else ""


def address_of(request: Request) -> str:
    return request.client.host[:MAX_ADDRESS] if request.client else ""


def unauthorized() -> HttpError:
    return HttpError(401, "unauthorized", "This needs a valid key. Ask the chief for your link.")
