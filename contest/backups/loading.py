"""The one way in which a saved contest goes into a Redis, for a restore and a repair alike."""

from dataclasses import dataclass, field
from pathlib import Path

from contest.events.record import hash_of
from contest.store.backups import RestorePoint, note_backup_folder, note_restore
from contest.store.contests import Store
from contest.store.keys import Key


@dataclass
class Contents:
    """All that Redis keeps of one contest. The lines are verified. No secret means new keys."""

    lines: list[bytes] = field(default_factory=list)
    secret: bytes | None = None
    members: dict[int, str] = field(default_factory=dict)
    members_in_files: dict[str, str] = field(default_factory=dict)
    files: dict[str, bytes] = field(default_factory=dict)
    skew_ms: int = 0
    folders: set[Path] = field(default_factory=set)


async def load_contest(
    store: Store, contest_id: str, contents: Contents, saved_at: int, now: int
) -> RestorePoint:
    """`saved_at` is the log's time when it was saved, and `now` is Redis's time."""
    lines, skew_ms = contents.lines, contents.skew_ms
    await store.load(contest_id, lines, contents.secret, contents.members, skew_ms, contents.files)
    point = RestorePoint(len(lines), hash_of(lines[-1]), saved_at, now + skew_ms)
    await note_restore(store, contest_id, point)
    for team, checksum in contents.members_in_files.items():
        await store.notes(contest_id, Key.MEMBERS_IN_FILES).set(team, checksum)
    for folder in contents.folders:
        await note_backup_folder(store, folder, contest_id)
    return point
