"""Makes the one file that answers an order."""

import io
from collections.abc import Callable, Iterable, Mapping
from zipfile import ZipFile

from contest.history.reading import Reading
from contest.printouts.after.diplomas import diplomas
from contest.printouts.after.formats import formatted
from contest.printouts.after.results import results_report
from contest.printouts.after.site_history import SiteHistory
from contest.printouts.after.statistics import statistics_report
from contest.printouts.after.take_home import take_home
from contest.printouts.document import Document
from contest.printouts.order import Order
from contest.printouts.pack import Pack
from contest.store.credentials import current_keys
from contest.words import Words

Progress = Callable[[int, int], None]
"""Is told how many files are done, and of how many."""


def make_document(
    order: Order,
    lines: Iterable[bytes],
    secret: bytes,
    members: Mapping[int, str],
    progress: Progress,
) -> Document:
    """`lines` are a contest's log, not yet verified."""
    words = Words(order.lang)
    if order.kind == "statistics":
        return formatted(statistics_report([SiteHistory(lines)], words), order.format, words)
    if order.kind == "take-home":
        return take_home(SiteHistory(lines), members, words, order.teams)
    state = Reading(lines).finish()
    if order.kind == "results":
        return formatted(results_report([state], words), order.format, words)
    if order.kind == "diplomas":
        return diplomas([state], {state.setup.id: members}, words, order.teams, order.top)
    return _bundled(Pack(state, order, current_keys(secret, state)), progress)


def _bundled(pack: Pack, progress: Progress) -> Document:
    if len(pack) == 1:
        (only,) = pack
        return only._replace(warnings=pack.warnings + only.warnings)
    out, warnings = io.BytesIO(), dict.fromkeys(pack.warnings)
    with ZipFile(out, "w") as archive:
        for done, document in enumerate(pack, 1):
            archive.writestr(document.name, document.content)
            warnings |= dict.fromkeys(document.warnings)
            progress(done, len(pack))
    return Document("pack.zip", out.getvalue(), warnings=tuple(warnings))
