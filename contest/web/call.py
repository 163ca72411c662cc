"""A request to one contest, with its key checked."""

from dataclasses import dataclass
from enum import Enum
from typing import TypeVar

import msgspec
from starlette.requests import ClientDisconnect, Request

from contest.errors import BadInputError, ForbiddenError
from contest.events.setup import CHIEF
from contest.projections.state import State
from contest.store.keys import Sender, sender_of
from contest.web.replies import HttpError
from contest.web.service import OpenContest, Service

MAX_BODY = 64 * 1024

T = TypeVar("T")


class Who(Enum):
    ANYONE = "anyone"
    KEYED = "the chief and the desks"
    CHIEF = "the chief"


@dataclass(slots=True)
class Call:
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
            raise _unauthorized()
        return self.sender.desk

    @property
    def is_chief(self) -> bool:
        return self.sender is not None and self.sender.desk == CHIEF

    @property
    def wants_stream(self) -> bool:
        return "text/event-stream" in self.request.headers.get("accept", "")

    def key_holds(self) -> bool:
        return self.sender is None or self.sender.is_current(self.state)

    def require(self, who: Who) -> None:
        if not self.key_holds() or (self.sender is None and who is not Who.ANYONE):
            raise _unauthorized()
        if who is Who.CHIEF and not self.is_chief:
            raise ForbiddenError("Only the chief may do this.")

    def query(self, shape: type[T]) -> T:
        try:
            return msgspec.convert(dict(self.request.query_params), shape, strict=False)
        except msgspec.ValidationError as error:
            raise BadInputError(f"Malformed query: {str(error)[:200]}") from None

    async def body(self) -> bytes:
        body = b""
        try:
            async for chunk in self.request.stream():
                body += chunk
                if len(body) > MAX_BODY:
                    raise HttpError(413, "too_large", f"A body may have at most {MAX_BODY} bytes.")
        except ClientDisconnect:
            raise BadInputError("The request was cut short.") from None
        return body

    def team(self) -> int:
        """The team that the path names. Raises 404."""
        text = self.request.path_params["team"]
        if text.isascii() and text.isdigit() and len(text) < 10 and int(text) in self.state.teams:
            return int(text)
        raise HttpError(404, "unknown_team", "There is no such team.")


async def admit(request: Request, service: Service, who: Who, catch_up: bool) -> Call:
    contest = await service.contest(request.path_params["id"])
    call = Call(request, service, contest, _sender(request, contest))
    call.require(who)
    if catch_up:
        # A read shows every outcome given so far, by any process.
        await contest.referee.refresh()
        call.require(who)
    return call


def _sender(request: Request, contest: OpenContest) -> Sender | None:
    header = request.headers.get("authorization")
    if header is None:
        return None
    scheme, _, key = header.partition(" ")
    if scheme.lower() == "bearer" and (sender := sender_of(contest.secret, key.strip())):
        return sender
    raise _unauthorized()


def _unauthorized() -> HttpError:
    return HttpError(401, "unauthorized", "This needs a valid key. Ask the chief for your link.")
