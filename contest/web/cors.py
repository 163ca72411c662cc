"""Which pages on other origins may use the API: any may read what needs no key, and those that the
operator lists may also send one."""

import re
from collections.abc import Sequence

from starlette.middleware.cors import CORSMiddleware
from starlette.types import ASGIApp, Receive, Scope, Send

from contest.errors import BadInputError

_OPEN_PATHS = ("/api/", "/healthz", "/openapi.json")
_ORIGIN = re.compile(r"https?://([a-z0-9._-]+|\[[0-9a-f:]+\])(:[0-9]{1,5})?")


class CrossOrigin:
    def __init__(self, app: ASGIApp, origins: Sequence[str]) -> None:
        self._app = app
        self._origins = {origin.encode() for origin in origins}
        self._for_anyone = CORSMiddleware(app, ["*"], ["GET"], expose_headers=["Retry-After"])
        self._for_listed = CORSMiddleware(
            app,
            origins,
            ["GET", "POST", "PUT"],
            ["Authorization", "Idempotency-Key", "Last-Event-ID"],
            expose_headers=["Retry-After", "Content-Disposition"],
        )

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        app, headers = self._app, dict(scope.get("headers", ()))
        if b"origin" in headers and scope["path"].startswith(_OPEN_PATHS):
            if headers[b"origin"] in self._origins:
                app = self._for_listed
            elif b"authorization" not in headers and scope["method"] != "POST":
                app = self._for_anyone
        await app(scope, receive, send)


def parse_origins(text: str) -> tuple[str, ...]:
    """The value of `CONTEST_ORIGINS`, with each origin as a browser would send it."""
    origins = []
    for given in text.replace(",", " ").split():
        origin = given.lower().removesuffix("/")
        if not _ORIGIN.fullmatch(origin):
            raise BadInputError(
                f"CONTEST_ORIGINS holds {given!r}, which is not an origin. Write each one in full "
                "and with no path, as in https://board.example.org or http://localhost:5173."
            )
        origins.append(origin.removesuffix(":443" if origin.startswith("https:") else ":80"))
    return tuple(origins)
