"""Puts a backup or an exported log into a Redis, so that play can go on."""

from collections.abc import Callable
from itertools import tee
from pathlib import Path
from typing import NamedTuple

from msgspec import Struct

from contest.errors import BadInputError, BrokenLogError
from contest.events.events import Phase
from contest.history.reading import Reading
from contest.hosting.backups import file
from contest.hosting.backups.folder import survey
from contest.hosting.disk import as_unicode
from contest.projections.state import State
from contest.store.contests import Store
from contest.store.notes import note_backup_folder


class Saved(NamedTuple):
    """A file that has been verified to its end. An export has no header."""

    path: Path
    header: file.Header | None
    lines: list[bytes]
    state: State


class Restored(Struct, frozen=True):
    contest: str
    file: str
    seq: int
    head: str
    phase: Phase
    remaining_ms: int
    same_keys: bool


def read_saved(path: Path, head: str | None = None) -> Saved:
    """The very lines that were verified are kept, so a file that changes meanwhile does no harm."""
    with file.opened(path) as (header, lines):
        lines, copy = tee(lines)
        state = Reading(lines, head).finish()
        kept = list(copy)
    if header and (header.contest, header.head) != (state.setup.id, state.head):
        cause = f"the backup should end at seq {header.seq}, in the hash that its header names"
        raise BrokenLogError(min(state.seq, header.seq) + 1, cause)
    return Saved(path, header, kept, state)


def choose_saved(
    source: Path,
    contest_id: str | None = None,
    head: str | None = None,
    warn: Callable[[str], None] = lambda _: None,
) -> Saved:
    """A file, or the newest good backup in a folder. Each that is passed over gets a warning."""
    if not source.is_dir():
        saved = read_saved(source, head)
        if contest_id not in (None, saved.state.setup.id):
            raise BadInputError(f"{source} holds {saved.state.setup.id!r}, not {contest_id!r}.")
        return saved
    backups, unreadable = survey(source)
    for path in unreadable:
        warn(f"{path} is passed over: it is damaged, or of a newer format.")
    ids = sorted({header.contest for _, header in backups})
    if contest_id is None and len(ids) > 1:
        raise BadInputError(f"{source} holds {', '.join(ids)}. Choose one with --contest.")
    paths = [path for path, header in backups if contest_id in (None, header.contest)]
    if not paths:
        of = f" of {contest_id!r}" if contest_id else ""
        raise BadInputError(f"{source} holds no backup{of} that can be read.")
    for path in paths[:-1]:
        try:
            return read_saved(path, head)
        except (BrokenLogError, BadInputError, OSError) as error:
            warn(f"{path} is passed over. {error}")
    return read_saved(paths[-1], head)


async def restore_saved(store: Store, saved: Saved, resume_clock: bool = False) -> Restored:
    """Nothing is added to the log. Its time is this machine's, but never before the file's."""
    _, header, lines, state = saved
    now = await store.time_ms()
    saved_at = max(state.time, header.time if header else 0)
    skew_ms = saved_at - now if resume_clock else max(0, saved_at - now)
    secret, members = (header.secret, header.members) if header else (None, None)
    await store.load(state.setup.id, lines, secret, members, skew_ms)
    if header:
        await note_backup_folder(store, state.setup.id, saved.path.resolve().parent)
    return Restored(
        contest=state.setup.id,
        file=as_unicode(saved.path),
        seq=state.seq,
        head=state.hash,
        phase=state.clock.phase,
        remaining_ms=state.clock.remaining_at(now + skew_ms),
        same_keys=header is not None,
    )
