"""The ASGI app."""

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import Response

from contest.errors import ContestError
from contest.web.auth import slow_a_flood
from contest.web.cors import CrossOrigin
from contest.web.routes import all_endpoints
from contest.web.service import Service


def create_app(service: Service) -> Starlette:
    async def reply_to_failure(request: Request, error: Exception) -> Response:
        reply = service.failure_reply(error)
        if isinstance(error, HTTPException):  # No route took it, so nothing has counted it.
            await slow_a_flood(request, service)
            if error.status_code == 405:
                reply.headers["Allow"] = _methods_at(request)
        return reply

    app = Starlette(
        routes=[endpoint.route(service) for endpoint in all_endpoints()],
        middleware=[Middleware(CrossOrigin, service.settings.origins)],
        exception_handlers=dict.fromkeys(
            (ContestError, HTTPException, Exception), reply_to_failure
        ),
        lifespan=lambda _: service.running(),
    )
    app.router.redirect_slashes = False
    return app


def _methods_at(request: Request) -> str:
    """Starlette names only those of the first route that has the path."""
    routes = [route for route in request.app.routes if route.path == request.scope["route"].path]
    return ", ".join(sorted({method for route in routes for method in route.methods}))
