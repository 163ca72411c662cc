"""The ASGI app."""

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.routing import Route, Router
from starlette.types import ASGIApp, Receive, Scope, Send

from contest.errors import ContestError
from contest.web.auth import slow_a_flood
from contest.web.cors import CrossOrigin
from contest.web.routes import all_endpoints
from contest.web.service import Service


def create_app(service: Service) -> ASGIApp:
    """A bare router: Starlette's two error middlewares would add about 5% to each command."""
    routes = [endpoint.route(service) for endpoint in all_endpoints()]
    router = Router(routes, redirect_slashes=False, lifespan=lambda _: service.running())

    async def app(scope: Scope, receive: Receive, send: Send) -> None:
        scope["app"] = router  # So it raises its 404 and 405, and does not send plain text.
        try:
            await router(scope, receive, send)
        except Exception as error:
            if scope["type"] != "http":
                raise
            reply = service.failure_reply(error)
            if isinstance(error, HTTPException):  # No route took it, so nothing has counted it.
                await slow_a_flood(Request(scope), service)
                if error.status_code == 405:
                    reply.headers["Allow"] = _methods_at(routes, scope["route"].path)
            await reply(scope, receive, send)
            if not isinstance(error, ContestError | HTTPException):
                raise  # uvicorn logs it.

    return CrossOrigin(app, service.settings.origins)


def _methods_at(routes: list[Route], path: str) -> str:
    """Starlette names only those of the first route that has the path."""
    methods = {method for route in routes if route.path == path for method in route.methods or ()}
    return ", ".join(sorted(methods))
