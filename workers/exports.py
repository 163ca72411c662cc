"""The console's documents that are not printouts: the website, a backup and the contest's files."""

import io
from collections.abc import Iterable, Mapping
from zipfile import ZIP_DEFLATED, ZipFile

from contest.audit.reader import LogReader
from contest.backups import file
from contest.backups.taking import gather
from contest.printouts.document import Document, Notice
from contest.printouts.make_document import OutsideTheLog, Progress
from contest.printouts.order import Order
from contest.projections.state import State
from contest.publishing.site import make_site
from contest.store.blocking import BlockingStore
from contest.store.reveal import read_position
from contest.uploads.kept import kept_files

KINDS = ("site", "backup", "files")


def make_export(
    blocking: BlockingStore,
    order: Order,
    lines: Iterable[bytes],
    outside: OutsideTheLog,
    progress: Progress,
) -> tuple[Document, State]:
    store, run = blocking.store, blocking.run
    if order.kind == "site":
        site = make_site(
            lines,
            outside.members,
            lambda state: run(read_position(store, state)),
            order.lang,
            with_log=order.with_log,
            early=order.early,
            progress=progress,
        )
        texts = tuple(Notice("public_text", text) for text in site.texts)
        return Document("site.zip", _zipped(site.files), warnings=texts), site.state
    state = LogReader(lines).finish()
    if order.kind == "files":
        return Document("files.zip", _zipped(run(kept_files(store, state)))), state
    out = io.BytesIO()
    file.write(out, *run(gather(store, state.setup.id)))
    return Document("copy.backup.gz", out.getvalue()), state


def _zipped(files: Mapping[str, bytes]) -> bytes:
    out = io.BytesIO()
    with ZipFile(out, "w", ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return out.getvalue()
