"""`contest print`."""

import tempfile
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from cyclopts import Parameter

from contest.cli.common import JsonFlag, print_json
from contest.cli.document_io import Lang, Teams, is_an_id, team_numbers, warn
from contest.cli.prepare import check_range, read_and_warn
from contest.cli.tables import show, table
from contest.files.faults import PlacedError, counted
from contest.printouts.order import MOST_SLIPS_PER_PAGE, Order, PageKind

if TYPE_CHECKING:
    from contest.printouts.pack import Pack


def print_pack(
    contest: str,
    /,
    *,
    out: Path = Path("pack"),
    lang: Lang = "en",
    only: Annotated[tuple[PageKind, ...], Parameter(consume_multiple=True, negative="")] = (),
    teams: Teams = None,
    room: Annotated[tuple[str, ...], Parameter(consume_multiple=True, negative="")] = (),
    address: str | None = None,
    stacked: Annotated[bool, Parameter(negative="")] = False,
    problems: Annotated[tuple[int, ...], Parameter(consume_multiple=True, negative="")] = (),
    slips_per_page: int | None = None,
    json: JsonFlag = False,
) -> None:
    """Write the print pack: a guide, a kit for each team, and each desk's papers.

    Parameters
    ----------
    contest
        A contest file, or a created contest's id. Only the id gives desk cards, late teams and
        corrected answers.
    out
        The folder to write into.
    only
        Only these kinds of page. With --teams, the default is those teams' own pages.
    room
        Only these rooms' folders.
    address
        Where desk cards send phones. The default is this machine's network address, with the
        scheme and port that `serve` last used.
    stacked
        Order the slips for a guillotine, which cuts 20 pages at a time.
    problems
        Only these problems' slips, in the order of the swappers' boxes.
    slips_per_page
        Make every slip of one size, so that all pages are cut along the same lines.
    """
    from contest.hosting.addresses import card_address

    if out.is_file() or out.suffix.lower() == ".pdf":
        raise PlacedError(out, "the pack is several files. Name a folder")
    if slips_per_page is not None:
        check_range("--slips-per-page", slips_per_page, 1, MOST_SLIPS_PER_PAGE)
    address = card_address() if address is None else address
    numbers = team_numbers(teams)
    order = Order(
        "pack",
        lang,
        "pdf",
        only,
        numbers,
        address,
        stacked,
        rooms=room,
        problems=problems,
        slips_per_page=slips_per_page,
    )
    pack = _created(contest, order) if is_an_id(contest) else _planned(Path(contest), order)
    pages, warnings = _write(pack, out)
    warn(warnings)
    if json:
        files = [{"name": name, "pages": count} for name, count in pages.items()]
        print_json({"files": files, "pages": sum(pages.values()), "warnings": warnings})
        return
    show(*table(("Pages", "File"), [(count, out / name) for name, count in pages.items()], right=1))
    instead = [name for name in pages if pack.is_instead_of_kits(name)]
    total = sum(count for name, count in pages.items() if name not in instead)
    show(f"{counted(total, 'page')}. Print them on one side, at actual size.")
    if instead:
        show(f"That leaves out {', '.join(instead)}: print either these or the kits.")
    if pack.address:
        show(f"The desk cards point to {pack.address}.")


def _planned(file: Path, order: Order) -> "Pack":
    from contest.printouts.pack import Pack
    from contest.referee.offline import OfflineReferee

    files = read_and_warn(file)
    return Pack(OfflineReferee(files.setup).state, order, read_file=files.pdf)


def _created(contest_id: str, order: Order) -> "Pack":
    from contest.hosting.environment import redis_url
    from contest.printouts.pack import Pack
    from contest.referee.folding import load
    from contest.store.blocking import BlockingStore
    from contest.store.credentials import current_keys
    from contest.store.printed import note_printed

    with redis_url() as url, BlockingStore(url) as blocking:
        store, run = blocking.store, blocking.run
        state = run(load(store.log(contest_id), contest_id))
        keys = current_keys(run(store.secret(contest_id)), state)
        pack = Pack(state, order, keys, lambda digest: run(store.files(contest_id).get(digest)))
        run(note_printed(store, contest_id, order.teams or state.teams))
        return pack


def _write(pack: "Pack", folder: Path) -> tuple[dict[str, int], list[str]]:
    """The files appear together, once all are made. Returns their page counts, and warnings."""
    from rich.console import Console
    from rich.progress import track

    from contest.printouts.pack import GUIDE

    folder.mkdir(parents=True, exist_ok=True)
    pages, warnings, console = {}, list(pack.warnings), Console(stderr=True)
    with tempfile.TemporaryDirectory(prefix=".", dir=folder) as drafts:
        quiet = not console.is_terminal
        for document in track(pack, "Typesetting", console=console, transient=True, disable=quiet):
            draft = Path(drafts, document.name)
            draft.parent.mkdir(exist_ok=True)
            draft.touch(0o600 if draft.name.startswith("desks") else 0o666)  # They hold keys.
            draft.write_bytes(document.content)
            pages[document.name] = document.pages
            warnings += document.warnings
        for name in pages:
            (folder / name).parent.mkdir(exist_ok=True)
        for name in pages:
            Path(drafts, name).replace(folder / name)
    found = (*folder.glob("*.pdf"), *folder.glob("room-*/*.pdf"))
    others = {path.relative_to(folder).as_posix() for path in found} - pages.keys()
    sentences = list(map(str, dict.fromkeys(warnings)))
    if stale := ", ".join(sorted(filter(pack.outdates, others))):
        sentences.append(f"{folder} also holds {stale} from an earlier pack. Delete them.")
    return dict(sorted(pages.items(), key=lambda file: file[0] != GUIDE)), sentences
