"""The job that makes a document for the console. Running it twice makes one document."""

from contextlib import closing, suppress
from itertools import chain

import msgspec
import structlog
from msgspec.structs import replace

from contest.errors import ContestError, LogUnavailableError
from contest.history.source import live_pages
from contest.hosting import environment
from contest.printouts.make_document import make_document
from contest.printouts.order import Order
from contest.store.blocking import BlockingStore
from contest.store.documents import DocumentGoneError, DocumentStatus, DocumentStore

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
            status = _made(url, contest_id, documents, replace(status, state="running", message=""))
        except LogUnavailableError:  # Its own words may name Redis's address.
            status = replace(status, state="failed", message="The log could not be reached.")
        except ContestError as error:
            status = replace(status, state="failed", message=str(error))
        documents.update(status)
        logger.info("document", contest=contest_id, job=job, kind=status.kind, state=status.state)


def _made(
    url: str, contest_id: str, documents: DocumentStore, status: DocumentStatus
) -> DocumentStatus:
    def progress(done: int, total: int) -> None:
        nonlocal status
        status = replace(status, done=done, total=total)
        documents.update(status)

    progress(0, 1)
    order = msgspec.json.decode(documents.order(status.job), type=Order)
    with BlockingStore(url) as blocking:
        secret = blocking.run(blocking.store.secret(contest_id))
        members = blocking.run(blocking.store.members(contest_id))
    with closing(live_pages(url, contest_id)) as pages:
        document = make_document(order, chain.from_iterable(pages), secret, members, progress)
    documents.store(status.job, document.content)
    return replace(
        status,
        state="done",
        done=status.total,
        name=f"{contest_id}-{document.name}",
        size=len(document.content),
        warnings=document.warnings,
    )
