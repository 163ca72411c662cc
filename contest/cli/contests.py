"""`contest create`, `keys` and `export`: a contest in the store."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING

from contest.cli.common import JsonFlag, print_json, with_store
from contest.cli.prepare import as_json, read_and_warn, summary
from contest.errors import UnknownContestError
from contest.events.setup import CONTEST_ID

if TYPE_CHECKING:
    from contest.store.contests import Store


def create(file: Path, /, *, json: JsonFlag = False) -> None:
    """Check a contest's files, then record the contest.

    Parameters
    ----------
    file
        The contest file. Its id must be new.
    """
    files = read_and_warn(file)
    with_store(lambda store: store.create(files.setup, files.members))
    if json:
        print_json(as_json(files))
    else:
        print(summary(files.setup))
        print(f"Created. `contest keys {files.setup.id}` shows its keys.")


def keys(id: str, /, *, json: JsonFlag = False) -> None:
    """Show the current key of the chief and of each desk.

    Parameters
    ----------
    id
        The contest's id.
    """
    from contest.referee.folding import load
    from contest.store.credentials import current_keys

    async def fetch(store: "Store") -> dict[str, str]:
        return current_keys(await store.secret(id), await load(store.log(id), id))

    found = with_store(fetch)
    if json:
        print_json(found)
        return
    width = max(map(len, found))
    for desk, key in found.items():
        print(f"{desk:<{width}}  {key}")


def export(id: str, /) -> None:
    """Print a contest's log as JSON Lines, byte for byte as it is stored.

    Parameters
    ----------
    id
        The contest's id.
    """
    from contest.referee.log import pages

    async def copy(store: "Store") -> None:
        found = False
        # Not verified on the way: a damaged log is the one that most needs to be got out.
        async for page in pages(store.log(id)):
            sys.stdout.buffer.writelines(line + b"\n" for line in page)
            found = True
        if not found:
            raise UnknownContestError(id[:100])

    if not CONTEST_ID.fullmatch(id):
        raise UnknownContestError(id[:100])
    with_store(copy)
    sys.stdout.buffer.flush()
