"""A route, declared once for the router, the key check and the OpenAPI description."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route
from starlette.types import Receive, Scope, Send

from contest.errors import GameError
from contest.store.alarms import Alarm, give_notice
from contest.store.log import ReplacedError
from contest.web.auth import authorise, slow_a_flood, too_fast
from contest.web.request import ContestRequest, Who
from contest.web.service import Service
from contest.web.single_flight import SingleFlight

PREFIX = "/api/contests/{id}"
MULTIPART = "multipart/form-data"


@dataclass(frozen=True)
class Endpoint:
    """A route under `PREFIX`. The handler's docstring describes it."""

    method: str
    path: str
    who: Who
    handler: Callable[[ContestRequest], Awaitable[Response]]
    gives: Any  # The type of the JSON reply, or a media type.
    takes: Any = None  # The type of the JSON body.
    query: Any = None  # A struct of the query's parameters.
    streams: bool = False
    catches_up: bool = True  # False if the handler does so itself, or must answer without Redis.

    def route(self, service: Service) -> Route:
        return Route(PREFIX + self.path, _EndpointApp(self, service), methods=[self.method])


@dataclass(frozen=True)
class _EndpointApp:
    """An ASGI app, to which Starlette adds no wrappers of its own, as it would to a function."""

    endpoint: Endpoint
    service: Service

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        endpoint, http = self.endpoint, Request(scope, receive, send)
        try:
            request = await authorise(http, self.service, endpoint.who, endpoint.catches_up)
        except ReplacedError:
            request = await authorise(http, self.service, endpoint.who, endpoint.catches_up)
        try:
            response = await endpoint.handler(request)
        except GameError as error:
            alarm = Alarm.of("move_failed", failure=error.cause)
            await give_notice(self.service.store, request.contest.id, alarm)
            raise
        await response(scope, receive, send)


@dataclass(frozen=True)
class RootEndpoint:
    """A route with no open contest, such as a page. A POST checks the admin key itself."""

    path: str
    handler: Callable[[Request, Service], Awaitable[Response]]
    gives: Any
    method: str = "GET"
    takes: Any = None
    query: Any = None
    is_shared: bool = False  # One reply serves all who ask at once. For a handler that asks Redis.

    def route(self, service: Service) -> Route:
        flight = SingleFlight[Response]()

        async def respond(http: Request) -> Response:
            # A desk loads its page with no key, so outside the API a flood is only slowed.
            if await slow_a_flood(http, service) and self.path.startswith("/api/"):
                raise too_fast()
            run = partial(self.handler, http, service)
            return await (flight.share(run) if self.is_shared else run())

        return Route(self.path, respond, methods=[self.method])
