"""`contest print`."""

import tempfile
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from cyclopts import Parameter

from contest.cli.common import JsonFlag, print_json, with_store
from contest.cli.document_io import Lang, Teams, is_an_id, team_numbers, warn
from contest.cli.prepare import read_and_warn
from contest.cli.tables import show, table
from contest.files.faults import PlacedError, counted
from contest.printouts.order import Order, PageKind
from contest.projections.state import State

if TYPE_CHECKING:
    from contest.printouts.pack import Pack
    from contest.store.contests import Store

SERVER_PORT = 8000


def print_pack(
    contest: str,
    /,
    *,
    out: Path = Path("pack"),
    lang: Lang = "en",
    only: Annotated[tuple[PageKind, ...], Parameter(consume_multiple=True, negative="")] = (),
    teams: Teams = None,
    address: str | None = None,
    stacked: Annotated[bool, Parameter(negative="")] = False,
    json: JsonFlag = False,
) -> None:
    """Write the print pack: an A4 PDF for each stack of paper.

    Parameters
    ----------
    contest
        A contest file, or a created contest's id. Only the id gives desk cards, late teams and
        corrected answers.
    out
        The folder to write into.
    only
        Only these kinds of page. With --teams, the default is those teams' own pages.
    address
        Where desk cards send phones. The default is this machine's network address, port 8000.
    stacked
        Order the slips for a guillotine, which cuts 20 pages at a time.
    """
    from contest.printouts.pack import Pack

    if out.is_file() or out.suffix.lower() == ".pdf":
        raise PlacedError(out, "the pack is several files. Name a folder")
    numbers = team_numbers(teams)
    state, keys = _created(contest) if is_an_id(contest) else (_planned(Path(contest)), None)
    address = _own_address() if address is None else address
    order = Order("pack", lang, pages=only, teams=numbers, address=address, stacked=stacked)
    pack = Pack(state, order, keys)
    pages, warnings = _write(pack, out)
    warn(warnings)
    if json:
        files = [{"name": name, "pages": count} for name, count in pages.items()]
        print_json({"files": files, "pages": sum(pages.values()), "warnings": warnings})
        return
    show(*table(("Pages", "File"), [(count, out / name) for name, count in pages.items()], right=1))
    show(f"{counted(sum(pages.values()), 'page')}. Print them on one side, at actual size.")
    if pack.address:
        show(f"The desk cards point to {pack.address}.")


def _planned(file: Path) -> State:
    from contest.referee.offline import OfflineReferee

    return OfflineReferee(read_and_warn(file).setup).state


def _created(contest_id: str) -> tuple[State, dict[str, str]]:
    from contest.referee.folding import load
    from contest.store.credentials import current_keys

    async def fetch(store: "Store") -> tuple[State, dict[str, str]]:
        state = await load(store.log(contest_id), contest_id)
        return state, current_keys(await store.secret(contest_id), state)

    return with_store(fetch)


def _own_address() -> str:
    from contest.hosting.addresses import hall_addresses

    host = next((address.host for address in hall_addresses()), "127.0.0.1")
    return f"http://{host}:{SERVER_PORT}"


def _write(pack: "Pack", folder: Path) -> tuple[dict[str, int], list[str]]:
    """The files appear together, once all are made. Returns their page counts, and warnings."""
    from rich.console import Console
    from rich.progress import track

    folder.mkdir(parents=True, exist_ok=True)
    pages, warnings, console = {}, list(pack.warnings), Console(stderr=True)
    with tempfile.TemporaryDirectory(prefix=".", dir=folder) as drafts:
        quiet = not console.is_terminal
        for document in track(pack, "Typesetting", console=console, transient=True, disable=quiet):
            draft = Path(drafts, document.name)
            draft.touch(0o600 if document.name.startswith("desks") else 0o666)  # They hold keys.
            draft.write_bytes(document.content)
            pages[document.name] = document.pages
            warnings += document.warnings
        for name in pages:
            Path(drafts, name).replace(folder / name)
    stale = [
        p.name for p in sorted(folder.iterdir()) if p.name not in pages and pack.outdates(p.name)
    ]
    if stale:
        warnings.append(
            f"{folder} also holds {', '.join(stale)} from an earlier pack. Delete them."
        )
    return pages, list(dict.fromkeys(warnings))
