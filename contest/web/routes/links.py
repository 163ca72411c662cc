"""A desk's link, for the chief to show to a volunteer's phone."""

from typing import Annotated

import segno
from msgspec import Meta, Struct
from starlette.responses import Response

from contest.printouts.address import link_of
from contest.store.credentials import current_keys
from contest.web.endpoint import Endpoint
from contest.web.replies import HttpError, json_reply
from contest.web.request import ContestRequest, Who

Address = Annotated[str, Meta(max_length=200, pattern=r"^https?://[A-Za-z0-9.:_\[\]-]+/?(?!\n)$")]


class LinkQuery(Struct):
    address: Address | None = None


class Link(Struct):
    """`qr` holds the link's QR code as rows of 0 and 1, with no quiet zone."""

    desk: str
    url: str
    qr: list[str]


async def get_link(request: ContestRequest) -> Response:
    """The current link of a desk, a lead or the chief, at `address` or this request's own."""
    desk, address = request.http.path_params["desk"], request.query(LinkQuery).address
    key = current_keys(request.contest.secret, request.state).get(desk)
    if key is None:
        raise HttpError(404, "unknown_desk", "There is no such desk.")
    base = (address or str(request.http.base_url)[:200]).rstrip("/")
    url = link_of(base, request.contest.id, desk, key)
    matrix = segno.make_qr(url, error="m").matrix
    return json_reply(Link(desk, url, ["".join(map(str, row)) for row in matrix]))


ENDPOINTS = [Endpoint("GET", "/desks/{desk}/link", Who.CHIEF, get_link, Link, query=LinkQuery)]
