"""The job that makes a document for the console. Running it twice makes one document."""

import time
from contextlib import closing, suppress
from functools import partial
from itertools import chain

import msgspec
import structlog
from msgspec.structs import replace

from contest.audit.source import live_pages
from contest.errors import ContestError, LogUnavailableError
from contest.hosting import environment
from contest.printouts.make_document import OutsideTheLog, make_document
from contest.printouts.order import Order
from contest.printouts.outdated import fingerprint
from contest.store.blocking import BlockingStore
from contest.store.documents import DocumentGoneError, DocumentStatus, DocumentStore
from contest.store.printed import note_printed
from workers import exports

logger = structlog.get_logger()


def make(contest_id: str, job: str) -> None:
    with (
        environment.redis_url() as url,
        DocumentStore(environment.jobs_url(url), contest_id) as documents,
        suppress(DocumentGoneError),  # It expired, or the names were erased.
    ):
        status = documents.status(job)
        if status.state == "done":
            return
        try:
            status = replace(status, state="running", message="", code="")
            status = _made(url, contest_id, documents, status)
        except LogUnavailableError:  # Its own words may name Redis's address.
            status = _failed(status, "The log could not be reached.", "log_unavailable")
        except ContestError as error:
            status = _failed(status, str(error), error.reason or "document_failed", **error.values)
        documents.update(status)
        logger.info("document", contest=contest_id, job=job, kind=status.kind, state=status.state)


def _failed(
    status: DocumentStatus, message: str, code: str, /, **values: str | int
) -> DocumentStatus:
    return replace(status, state="failed", message=message, code=code, values=values)


def _made(
    url: str, contest_id: str, documents: DocumentStore, status: DocumentStatus
) -> DocumentStatus:
    def progress(done: int, total: int) -> None:
        nonlocal status
        status = replace(status, done=done, total=total)
        documents.update(status)

    progress(0, 1)
    order = msgspec.json.decode(documents.order(status.job), type=Order)
    with BlockingStore(url) as blocking, closing(live_pages(url, contest_id)) as pages:
        store, run = blocking.store, blocking.run
        outside = OutsideTheLog(
            run(store.secret(contest_id)),
            run(store.members(contest_id)),
            lambda digest: run(store.files(contest_id).get(digest)),
        )
        made_at = time.time_ns() // 1_000_000
        is_export = order.kind in exports.KINDS
        make = partial(exports.make_export, blocking) if is_export else make_document
        document, state = make(order, chain.from_iterable(pages), outside, progress)
        if order.kind == "pack":
            run(note_printed(store, contest_id, order.teams or state.teams))
    documents.store(status.job, document.content)
    return replace(
        status,
        state="done",
        done=status.total,
        name=f"{contest_id}-{document.name}",
        size=len(document.content),
        warnings=tuple(map(str, document.warnings)),
        warning_details=tuple(notice._asdict() for notice in document.warnings),
        made_at=made_at,
        seq=state.seq,
        practice=state.practice,
        fingerprint=fingerprint(state, order.kind, outside.members),
    )
