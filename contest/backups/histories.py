"""Which backup holds the most, and does any hold records that the log lacks?

Times of day cannot tell: a laptop that comes back with an old log writes the newest backup. Hashes
can. A log holds a backup if it has the backup's last record, and two logs that do not hold one
another are two histories.
"""

import shlex
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from itertools import tee
from pathlib import Path
from typing import NamedTuple

from contest.audit.reader import LogReader
from contest.backups import file
from contest.backups.folder import Backup, backups_in, holds
from contest.errors import BadInputError, BrokenLogError
from contest.events.record import hash_of
from contest.projections.state import State
from contest.referee.codec import last_record
from contest.referee.log import Log, pages
from contest.store.backups import backup_folders, set_aside_heads
from contest.store.contests import Store

BACKUP_AHEAD = "backup_ahead"

Warn = Callable[[str], None]


class Saved(NamedTuple):
    """A file that has been verified to its end. An export has no header."""

    path: Path
    header: file.Header | None
    files: dict[str, bytes]
    lines: list[bytes]
    state: State


class BackupComparison(NamedTuple):
    """`ahead` tells of records that the log lacks, and names the command that settles it."""

    ahead: list[str]
    remarks: list[str]


def read_saved(path: Path, head: str | None = None) -> Saved:
    """The very lines that were verified are kept, so a file that changes meanwhile does no harm."""
    with file.opened(path) as (header, files, lines):
        named = dict(files)
        lines, copy = tee(lines)
        state = LogReader(lines, head).finish()
        kept = list(copy)
    if header and (header.contest, header.head) != (state.setup.id, state.head):
        cause = f"the backup should end at seq {header.seq}, in the hash that its header names"
        raise BrokenLogError(min(state.seq, header.seq) + 1, cause)
    return Saved(path, header, named, kept, state)


def shared_length(one: Sequence[bytes], other: Sequence[bytes]) -> int:
    pairs = enumerate(zip(one, other, strict=False))
    return next((count for count, (a, b) in pairs if a != b), min(len(one), len(other)))


def longest_of_each(backups: Iterable[Backup], warn: Warn) -> list[Saved]:
    """The longest good backup of each history, longest first."""
    found: list[Saved] = []
    for path, header in sorted(backups, key=lambda b: (b.header.seq, b.header.time), reverse=True):
        if not any(holds(saved.lines, header.head) for saved in found):
            try:
                found.append(read_saved(path))
            except FileNotFoundError:
                continue  # The worker has just rotated it away.
            except (BrokenLogError, BadInputError, OSError) as error:
                warn(f"{path} is passed over. {error}")
    return found


async def read_log(log: Log) -> list[bytes]:
    return [line async for page in pages(log) for line in page]


async def compare_all(store: Store, folder: Path | None) -> BackupComparison:
    """Every stored contest beside its backups, in this folder and in all that were used."""
    backups = backups_in({*await backup_folders(store), *filter(None, [folder])})
    stored, set_aside = await store.ids(), await set_aside_heads(store)
    found = BackupComparison([], [])
    for contest_id in sorted({header.contest for _, header in backups}):
        if contest_id in stored:
            with suppress(BrokenLogError):  # That failure is reported elsewhere.
                ahead, remarks = await compare(store, contest_id, backups)
                found.ahead.extend(ahead)
                found.remarks.extend(remarks)
        elif contest_id not in set_aside.values():
            source = next(path.parent for path, header in backups if header.contest == contest_id)
            command = restore_command(source, "--contest", contest_id)
            found.remarks.append(
                f"{contest_id} is in the backups but not here. To load it: {command}"
            )
    return found


async def compare(store: Store, contest_id: str, backups: Iterable[Backup]) -> BackupComparison:
    lacking, found = await backups_beyond(store, contest_id, backups), BackupComparison([], [])
    lines = await read_log(store.log(contest_id)) if lacking else []
    for saved in longest_of_each(lacking, found.remarks.append):
        if shared_length(lines, saved.lines):
            found.ahead.append(tell_apart(lines, saved))
        elif contest_id not in (await set_aside_heads(store)).values():
            found.remarks.append(f"{saved.path} is of another contest that had the same id.")
    return found


async def backups_beyond(store: Store, contest_id: str, backups: Iterable[Backup]) -> list[Backup]:
    """Those of this contest that its log does not hold, unless they were set aside."""
    log, set_aside = store.log(contest_id), await set_aside_heads(store)
    return [
        Backup(path, header)
        for path, header in backups
        if header.contest == contest_id and header.hash not in set_aside
        if [header.hash] != list(map(hash_of, await log.read(header.seq - 1, 1)))
    ]


def tell_apart(lines: Sequence[bytes], saved: Saved) -> str:
    """How the log differs from a backup that has records of its own, and the ways on."""
    contest_id, shared = saved.state.setup.id, shared_length(lines, saved.lines)
    if shared == len(lines):
        problem, flags = f"The log of {contest_id} is behind its backup.", []
    else:
        parting = f"differ from seq {shared + 1} on, and cannot be merged"
        problem, flags = f"The log of {contest_id} and its backup {parting}.", ["--replace"]
    return "\n".join(
        [
            problem,
            f"  This machine has it {extent(lines)}.",
            f"  The backup has it {extent(saved.lines)}.",
            f"To go on from the backup: {restore_command(saved.path, *flags)}",
            f"To do without the backup's records: {restore_command(saved.path, '--keep')}",
        ]
    )


def extent(lines: Sequence[bytes]) -> str:
    last = last_record(lines)
    time = datetime.fromtimestamp(last.time / 1000, UTC).astimezone()
    return f"to seq {last.seq}, recorded on {time:%Y-%m-%d at %H:%M:%S}"


def restore_command(source: Path, *flags: str) -> str:
    return shlex.join(["contest", "restore", str(source), *flags])
