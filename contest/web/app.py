"""The ASGI app."""

from starlette.applications import Starlette
from starlette.exceptions import HTTPException

from contest.errors import ContestError
from contest.web.replies import reply_to_failure
from contest.web.routes import all_endpoints
from contest.web.service import Service


def create_app(service: Service) -> Starlette:
    app = Starlette(
        routes=[endpoint.route(service) for endpoint in all_endpoints()],
        exception_handlers=dict.fromkeys(
            (ContestError, HTTPException, Exception), reply_to_failure
        ),
        lifespan=lambda _: service.running(),
    )
    app.router.redirect_slashes = False
    return app
