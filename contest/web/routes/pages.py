"""The pages and their files.

A page names its files under a digest of them all, so a browser may keep them for good and still
never mixes two versions.
"""

import gzip
import re
from collections.abc import Awaitable, Callable
from functools import cache
from pathlib import PurePosixPath

from starlette.requests import Request
from starlette.responses import Response

from contest.pages.single_page import allowed_inline
from contest.pages.site import MEDIA_TYPES, site
from contest.web.endpoint import RootEndpoint
from contest.web.replies import HttpError
from contest.web.service import Service

POLICY = (
    "default-src 'none'; script-src 'self'{}; style-src 'self'{}; img-src 'self' blob:; "
    "font-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'none'; require-trusted-types-for 'script'"
)
FOR_GOOD = "max-age=31536000, immutable"
FOR_THE_DAY = "max-age=43200"
ASK_EACH_TIME = "no-cache"

_VERSIONED = re.compile(r"(?:v-([0-9a-f]+)/)?(.*)", re.DOTALL)


@cache
def _packed(name: str) -> bytes:
    return gzip.compress(site().files[name], mtime=0)


@cache
def _policy(name: str) -> str:
    html = site().files[name] if name.endswith(".html") else b""
    return POLICY.format(allowed_inline(html, "script"), allowed_inline(html, "style"))


def _reply(request: Request, name: str, caching: str) -> Response:
    version, files = site()
    if name not in files:
        raise HttpError(404, "not_found", "There is no such file.")
    headers = {
        "Cache-Control": caching,
        "Content-Security-Policy": _policy(name),
        "ETag": f'W/"{version}"',
        "Referrer-Policy": "no-referrer",
        "Vary": "Accept-Encoding",
        "X-Content-Type-Options": "nosniff",
    }
    if request.headers.get("if-none-match") == headers["ETag"]:
        return Response(status_code=304, headers=headers)
    body = files[name]
    if "gzip" in request.headers.get("accept-encoding", ""):
        body, headers["Content-Encoding"] = _packed(name), "gzip"
    return Response(body, headers=headers, media_type=MEDIA_TYPES[PurePosixPath(name).suffix])


async def get_file(request: Request, _: Service) -> Response:
    """A script, style sheet or picture of the pages."""
    match = _VERSIONED.fullmatch(request.path_params["path"])
    assert match
    return _reply(request, match[2], FOR_GOOD if match[1] == site().version else ASK_EACH_TIME)


async def get_service_worker(request: Request, _: Service) -> Response:
    """Lets a desk's page load with no network. A worker must lie beside the page that it serves."""
    return _reply(request, "desk/worker.js", ASK_EACH_TIME)


def _page(
    name: str, description: str, caching: str = ASK_EACH_TIME
) -> Callable[[Request, Service], Awaitable[Response]]:
    async def get_page(request: Request, _: Service) -> Response:
        return _reply(request, f"{name}/index.html", caching)

    get_page.__doc__ = description
    return get_page


ENDPOINTS = [
    RootEndpoint("/", _page("home", "The home page."), "text/html"),
    RootEndpoint("/new", _page("setup", "Sets up a new contest."), "text/html"),
    # A desk must open with no network. It reloads itself once it hears of another version.
    RootEndpoint("/c/{id}/desk", _page("desk", "A desk's page.", FOR_THE_DAY), "text/html"),
    RootEndpoint("/c/{id}/worker.js", get_service_worker, "text/javascript"),
    RootEndpoint("/c/{id}/hall", _page("hall", "The hall display."), "text/html"),
    RootEndpoint("/c/{id}/chief", _page("chief", "The chief's console."), "text/html"),
    RootEndpoint("/c/{id}/lead", _page("lead", "A room lead's page."), "text/html"),
    RootEndpoint("/static/{path:path}", get_file, "*/*"),
]
