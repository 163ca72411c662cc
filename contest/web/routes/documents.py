"""Slow documents: the chief orders one, a worker makes it, and any web process serves it."""

import asyncio
from collections.abc import Callable, Iterator
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import asdict, replace
from rq import Queue
from rq.job import JobStatus
from starlette.responses import Response, StreamingResponse

from contest.printouts.address import checked_address
from contest.printouts.order import Order
from contest.printouts.selection import check_teams
from contest.store.connection import reaching_redis
from contest.store.documents import LIFE_S, DocumentGoneError, DocumentStatus, DocumentStore
from contest.store.jobs import job_queue
from contest.store.notes import is_worker_alive
from contest.web.endpoint import Endpoint
from contest.web.replies import HttpError, encode, json_reply
from contest.web.request import ContestRequest, Who

JOB = "workers.documents.make"
TIMEOUT_S = 1800

_MEDIA_TYPES = {
    "pdf": "application/pdf",
    "zip": "application/zip",
    "csv": "text/csv",
    "html": "text/html",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}
_UNDER_WAY = (JobStatus.QUEUED, JobStatus.STARTED)

T = TypeVar("T")


class DocumentView(DocumentStatus, frozen=True, kw_only=True):
    """`done` and `total` count a pack's files. With no worker, a queued document waits."""

    has_worker: bool


class DocumentsView(Struct, frozen=True):
    documents: list[DocumentView]


async def post_document(call: ContestRequest) -> Response:
    """Order a document. Desk cards point to this request's own origin, unless it names another."""
    order = await call.json(Order)
    check_teams([call.state], order.teams)
    if order.kind == "pack":
        order = replace(order, address=checked_address(order.address or str(call.request.base_url)))
    contest_id = call.contest.id

    def start(shelf: DocumentStore, queue: Queue) -> DocumentStatus:
        status = shelf.add(order.kind, encode(order))
        queue.enqueue_call(
            JOB,
            (contest_id, status.job),
            job_id=status.job,
            timeout=TIMEOUT_S,
            ttl=LIFE_S,
            result_ttl=LIFE_S,
            failure_ttl=LIFE_S,
        )
        return status

    (view,) = await _views(call, [await _at_shelf(call, start)])
    return json_reply(view)


async def get_documents(call: ContestRequest) -> Response:
    """The documents of the last hour, newest first."""
    found = await _at_shelf(
        call, lambda shelf, queue: [_status(shelf, queue, each.job) for each in shelf.statuses()]
    )
    return json_reply(DocumentsView(await _views(call, found)))


async def get_document(call: ContestRequest) -> Response:
    """How far a document is."""
    (view,) = await _views(call, [await _named(call)])
    return json_reply(view)


async def get_file(call: ContestRequest) -> Response:
    """A document that is done. Before that, 409."""
    status = await _named(call)
    if status.state != "done":
        raise HttpError(409, "not_ready", status.message or "The document is not ready yet.")
    headers = {
        "Content-Disposition": f'attachment; filename="{status.name}"',
        "Content-Length": str(status.size),
        "Cache-Control": "no-store",
        "X-Content-Type-Options": "nosniff",
    }
    media_type = _MEDIA_TYPES[status.name.rpartition(".")[2]]
    return StreamingResponse(_chunks(call, status), headers=headers, media_type=media_type)


def _chunks(call: ContestRequest, status: DocumentStatus) -> Iterator[bytes]:
    with job_queue(call.service.settings.jobs_url).connection as redis:
        yield from DocumentStore(redis, call.contest.id).chunks(status)


async def _named(call: ContestRequest) -> DocumentStatus:
    job = call.request.path_params["job"]
    return await _at_shelf(call, lambda shelf, queue: _status(shelf, queue, job))


def _status(shelf: DocumentStore, queue: Queue, job: str) -> DocumentStatus:
    """A job that was killed cannot say so itself."""
    status = shelf.status(job)
    if status.state in ("done", "failed"):
        return status
    if (found := queue.fetch_job(job)) and found.get_status(refresh=False) in _UNDER_WAY:
        return status
    if (status := shelf.status(job)).state in ("done", "failed"):  # It has just ended.
        return status
    return replace(status, state="failed", message="The worker stopped while making it. Try again.")


async def _views(call: ContestRequest, statuses: list[DocumentStatus]) -> list[DocumentView]:
    has_worker = await is_worker_alive(call.service.store)
    return [DocumentView(**asdict(status), has_worker=has_worker) for status in statuses]


async def _at_shelf(call: ContestRequest, action: Callable[[DocumentStore, Queue], T]) -> T:
    """rq's client blocks, so it is kept off the loop that serves the desks."""

    def act() -> T:
        queue = job_queue(call.service.settings.jobs_url)
        with reaching_redis(), queue.connection as redis:
            return action(DocumentStore(redis, call.contest.id), queue)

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
