"""Makes the one file that answers an order."""

import io
from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple
from zipfile import ZipFile

from contest.attachments.diplomas import DiplomaDesign
from contest.audit.reader import LogReader
from contest.printouts.after.diplomas import diplomas
from contest.printouts.after.formats import formatted
from contest.printouts.after.results import results_report
from contest.printouts.after.site_history import SiteHistory
from contest.printouts.after.statistics import statistics_report
from contest.printouts.after.take_home import take_home
from contest.printouts.document import Document, FileReader
from contest.printouts.order import Order
from contest.printouts.pack import Pack
from contest.printouts.selection import checked_scope
from contest.projections.state import State
from contest.projections.world_views import require_scores
from contest.store.credentials import current_keys
from contest.words import Words

Progress = Callable[[int, int], None]
"""Is told how many files are done, and of how many."""


class OutsideTheLog(NamedTuple):
    secret: bytes
    members: Mapping[int, str]
    read_file: FileReader


def make_document(
    order: Order, lines: Iterable[bytes], outside: OutsideTheLog, progress: Progress
) -> tuple[Document, State]:
    """`lines` are a contest's log, not yet verified. The state is the one that was printed."""
    site = SiteHistory(lines) if order.kind in ("statistics", "take-home") else None
    state = site.state if site else LogReader(lines).finish()
    setup = state.setup
    if order.kind != "pack":
        require_scores(state)
    words, members = Words(order.lang, setup.game), {setup.id: outside.members}
    scope = checked_scope([state], order.site, order.room)
    if site and order.kind == "statistics":
        document = formatted(statistics_report([site], words), order.format, words)
    elif site:
        document = take_home([site], members, words, order.teams, scope=scope)
    elif order.kind == "results":
        report = results_report([state], words, order.category, scope)
        document = formatted(report, order.format, words)
    elif order.kind == "diplomas":
        stored = outside.read_file(setup.diplomas) if setup.diplomas else None
        designs = {setup.id: DiplomaDesign.decode(stored)}
        document = diplomas(
            [state],
            members,
            words,
            order.teams,
            order.top,
            designs,
            order.each_pupil,
            scope,
            order.website,
        )
    else:
        pack = Pack(state, order, current_keys(outside.secret, state), outside.read_file)
        document = _bundled(pack, progress)
    return document, state


def _bundled(pack: Pack, progress: Progress) -> Document:
    if len(pack) == 1:
        (only,) = pack
        warnings = tuple(dict.fromkeys(pack.warnings + only.warnings))
        return only._replace(name=only.name.rpartition("/")[2], warnings=warnings)
    out, found = io.BytesIO(), dict.fromkeys(pack.warnings)
    with ZipFile(out, "w") as archive:
        for done, document in enumerate(pack, 1):
            archive.writestr(document.name, document.content)
            found |= dict.fromkeys(document.warnings)
            progress(done, len(pack))
    return Document("pack.zip", out.getvalue(), warnings=tuple(found))
