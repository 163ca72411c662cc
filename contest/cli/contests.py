"""`contest create`, `list`, `keys`, `export` and `delete`: the contests in the store."""

import shlex
import sys
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec import Struct

from contest.cli.common import JsonFlag, print_json, with_store
from contest.cli.confirm import YesFlag, confirmed
from contest.cli.prepare import as_json, read_and_warn, summary
from contest.cli.tables import show, table
from contest.errors import BadInputError, BrokenLogError, NewerFormatError, UnknownContestError
from contest.events.setup import CONTEST_ID
from contest.files.faults import counted
from contest.hosting.disk import as_unicode
from contest.hosting.environment import jobs_url, redis_url
from contest.projections.layout import Layout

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
    if with_store(lambda store: store.exists(files.setup.id)):
        cure = f"To record what changed in its files, use `contest update {file}`."
        raise BadInputError(f"The contest {files.setup.id!r} already exists. {cure}")
    with_store(lambda store: store.create(files.setup, files.members, files.stored()))
    if json:
        print_json(as_json(files))
    else:
        print(summary(files.setup))
        print(f"Created. `contest keys {files.setup.id}` shows its keys.")


class StoredContest(Struct, frozen=True):
    """For a log that cannot be read, `phase` is "unreadable" and `title` says why."""

    id: str
    title: str
    phase: str
    practice: bool = False
    teams: int | None = None
    records: int | None = None
    changed: str | None = None  # When its last record was made, in this machine's time.


def list_contests(*, json: JsonFlag = False) -> None:
    """Show the stored contests."""

    async def fetch(store: "Store") -> list[StoredContest]:
        return [await _look_at(store, id) for id in await store.ids()]

    found = with_store(fetch)
    if json:
        print_json({"contests": found})
    elif not found:
        show("No contest is stored. `contest create FILE` makes one.")
    else:
        rows = [(c.id, _phase(c), c.teams, c.records, c.changed, c.title) for c in found]
        show(*table(("Id", "Phase", "Teams", "Records", "Last change", "Title"), rows))


async def _look_at(store: "Store", id: str) -> StoredContest:
    from contest.referee.folding import load

    try:
        state = await load(store.log(id), id)
    except (BrokenLogError, NewerFormatError) as error:
        return StoredContest(id, str(error), "unreadable")
    teams = sum(not team.withdrawn for team in state.teams.values())
    changed = datetime.fromtimestamp(state.time / 1000).astimezone().strftime("%Y-%m-%d %H:%M")
    phase = state.clock.phase
    return StoredContest(id, state.setup.title, phase, state.practice, teams, state.seq, changed)


def _phase(contest: StoredContest) -> str:
    return f"{contest.phase} (practice)" if contest.practice else contest.phase


def delete(
    id: str,
    /,
    *,
    backups: Path | None = None,
    yes: YesFlag = False,
    json: JsonFlag = False,
) -> int:
    """Write a backup of a contest, ask, and remove the contest. Its desk cards stop working.

    Parameters
    ----------
    id
        The contest's id.
    backups
        The folder for the backup. Default: CONTEST_BACKUPS, or else the data folder.
    """
    from contest.backups.deleting import back_up_before_deleting, delete_contest
    from contest.store.blocking import run_on_store
    from contest.store.documents import DocumentStore

    with redis_url() as url:
        backup = run_on_store(url, lambda store: back_up_before_deleting(store, id, backups))
        contest = run_on_store(url, lambda store: _look_at(store, id))
        size = f"{counted(contest.teams or 0, 'team')}, {counted(contest.records or 0, 'record')}"
        about = f"{contest.title} ({id}): {_phase(contest)}, {size}."
        show(about, f"It is backed up in {backup}", file=sys.stderr if json else sys.stdout)
        if is_deleted := yes or confirmed("Delete it?"):
            backup = run_on_store(url, lambda store: delete_contest(store, id, backup))
            with DocumentStore(jobs_url(url), id) as documents:
                documents.clear()
    if json:
        print_json({"deleted": is_deleted, "backup": as_unicode(backup)})
    elif is_deleted:
        show(f"Deleted. To bring it back: contest restore {shlex.quote(str(backup))}")
        show(f"The backup holds the pupils' names. To erase them: contest erase-names {id}")
    else:
        show("Nothing was deleted.")
    return int(not is_deleted)


def keys(id: str, /, *, json: JsonFlag = False) -> None:
    """Show the current key of the chief and of each desk.

    Parameters
    ----------
    id
        The contest's id.
    """
    from contest.referee.folding import load
    from contest.store.credentials import current_keys

    async def fetch(store: "Store") -> tuple[dict[str, str], Layout]:
        secret, state = await store.secret(id), await load(store.log(id), id)
        return current_keys(secret, state), state.layout

    found, layout = with_store(fetch)
    if json:
        print_json(found)
        return
    width = max(map(len, found))
    for desk, key in found.items():
        print(f"{desk:<{width}}  {key}" + f"  {layout.as_known(desk)}" * bool(layout.room_of(desk)))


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
