"""A route, declared once for the router, the key check and the OpenAPI description."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from contest.web.call import Call, Who, admit
from contest.web.service import Service

PREFIX = "/api/contests/{id}"


@dataclass(frozen=True)
class Endpoint:
    """A route under `PREFIX`. The handler's docstring describes it."""

    method: str
    path: str
    who: Who
    handler: Callable[[Call], Awaitable[Response]]
    gives: Any  # The type of the JSON reply, or a media type.
    takes: Any = None  # The type of the JSON body.
    query: Any = None  # A struct of the query's parameters.
    streams: bool = False
    catches_up: bool = True  # False for a GET that must answer while Redis does not.

    def route(self, service: Service) -> Route:
        catches_up = self.catches_up and self.method == "GET"

        async def respond(request: Request) -> Response:
            return await self.handler(await admit(request, service, self.who, catches_up))

        return Route(PREFIX + self.path, respond, methods=[self.method])


@dataclass(frozen=True)
class RootEndpoint:
    """A GET that needs no key and no open contest: a page, or the server's health."""

    path: str
    handler: Callable[[Request, Service], Awaitable[Response]]
    gives: Any

    def route(self, service: Service) -> Route:
        async def respond(request: Request) -> Response:
            return await self.handler(request, service)

        return Route(self.path, respond, methods=["GET"])
