"""Slow documents: the chief orders one, a worker makes it, and any web process serves it."""

import asyncio
from collections.abc import Callable, Iterator
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import asdict, replace
from starlette.responses import Response, StreamingResponse

from contest.printouts.address import checked_address
from contest.printouts.order import Order, page_kinds
from contest.printouts.outdated import WITH_NAMES, fingerprint
from contest.printouts.selection import check_teams, checked_scope
from contest.store.documents import DocumentGoneError, DocumentStatus, DocumentStore
from contest.store.heartbeat import is_worker_alive
from contest.web.endpoint import Endpoint
from contest.web.replies import HttpError, encode, json_reply
from contest.web.request import ContestRequest, Who

_MEDIA_TYPES = {
    "pdf": "application/pdf",
    "zip": "application/zip",
    "gz": "application/gzip",
    "csv": "text/csv",
    "html": "text/html",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}

T = TypeVar("T")


class DocumentView(DocumentStatus, frozen=True, kw_only=True):
    """`done` and `total` count a pack's files. With no worker, a queued document waits. One is
    `outdated` once something that it shows has changed."""

    has_worker: bool
    outdated: bool


class DocumentsView(Struct, frozen=True):
    """`page_kinds` are those that this contest's pack has."""

    documents: list[DocumentView]
    page_kinds: tuple[str, ...]


async def post_document(request: ContestRequest) -> Response:
    """Order a document. Desk cards point to this request's own origin, unless it names another."""
    order = await request.json(Order)
    check_teams([request.state], order.teams)
    for room in (order.room, *order.rooms):
        checked_scope([request.state], order.site, room)
    if order.kind == "pack":
        order = replace(order, address=checked_address(order.address or str(request.http.base_url)))
    status = await _in_thread(request, lambda documents: documents.add(order.kind, encode(order)))
    (view,) = await _views(request, [status])
    return json_reply(view)


async def get_documents(request: ContestRequest) -> Response:
    """The documents of the last hour, newest first."""
    found = await _in_thread(request, DocumentStore.statuses)
    return json_reply(
        DocumentsView(await _views(request, found), page_kinds(request.state.setup.game))
    )


async def get_document(request: ContestRequest) -> Response:
    """How far a document is."""
    (view,) = await _views(request, [await _named(request)])
    return json_reply(view)


async def get_file(request: ContestRequest) -> Response:
    """A document that is done. Before that, 409."""
    status = await _named(request)
    if status.state != "done":
        raise HttpError(409, "not_ready", status.message or "The document is not ready yet.")
    headers = {
        "Content-Disposition": f'attachment; filename="{status.name}"',
        "Content-Length": str(status.size),
        "Cache-Control": "no-store",
        "X-Content-Type-Options": "nosniff",
    }
    media_type = _MEDIA_TYPES[status.name.rpartition(".")[2]]
    return StreamingResponse(_chunks(request, status), headers=headers, media_type=media_type)


def _chunks(request: ContestRequest, status: DocumentStatus) -> Iterator[bytes]:
    with DocumentStore(request.service.settings.jobs_url, request.contest.id) as documents:
        yield from documents.chunks(status)


async def _named(request: ContestRequest) -> DocumentStatus:
    job = request.http.path_params["job"]
    return await _in_thread(request, lambda documents: documents.status(job))


async def _views(request: ContestRequest, statuses: list[DocumentStatus]) -> list[DocumentView]:
    has_worker = await is_worker_alive(request.service.store)
    kinds = {status.kind for status in statuses}
    members = await request.service.store.members(request.contest.id) if kinds & WITH_NAMES else {}
    now = {kind: fingerprint(request.state, kind, members) for kind in kinds}

    def is_outdated(status: DocumentStatus) -> bool:
        is_practice_over = status.practice and not request.state.practice
        return status.state == "done" and (
            is_practice_over or status.fingerprint != now[status.kind]
        )

    return [
        DocumentView(**asdict(status), has_worker=has_worker, outdated=is_outdated(status))
        for status in statuses
    ]


async def _in_thread(request: ContestRequest, action: Callable[[DocumentStore], T]) -> T:
    """rq's client blocks, so it is kept off the loop that serves the desks."""

    def act() -> T:
        with DocumentStore(request.service.settings.jobs_url, request.contest.id) as documents:
            return action(documents)

    try:
        return await asyncio.to_thread(act)
    except DocumentGoneError as error:
        raise HttpError(404, "unknown_document", str(error)) from None


ENDPOINTS = [
    Endpoint("POST", "/documents", Who.CHIEF, post_document, DocumentView, Order),
    Endpoint("GET", "/documents", Who.CHIEF, get_documents, DocumentsView),
    Endpoint("GET", "/documents/{job}", Who.CHIEF, get_document, DocumentView),
    Endpoint("GET", "/documents/{job}/file", Who.CHIEF, get_file, "*/*"),
]
