"""Puts a backup or an exported log into a Redis, so that play can go on."""

from pathlib import Path

from msgspec import Struct

from contest.backups.folder import Backup, backups_in, holds, survey
from contest.backups.histories import (
    BACKUP_AHEAD,
    Saved,
    Warn,
    backups_beyond,
    extent,
    longest_of_each,
    read_log,
    read_saved,
    restore_command,
    tell_apart,
)
from contest.backups.loading import Contents, load_contest
from contest.backups.taking import back_up_for_safety
from contest.errors import BadInputError, BrokenLogError
from contest.events.events import Phase
from contest.events.record import hash_of
from contest.hosting.disk import as_unicode
from contest.store import backups as remembered
from contest.store.alarms import clear_alarm
from contest.store.contests import Store


class RestoredClock(Struct, frozen=True):
    room: str
    phase: Phase
    remaining_ms: int


class Restored(Struct, frozen=True):
    """`rooms` is empty for a contest with none. `replaced` is the backup of the log that gave way.
    `set_aside` are backups that were decided against, and `behind` tells of any that were not."""

    contest: str
    file: str
    seq: int
    head: str
    phase: Phase
    remaining_ms: int
    rooms: list[RestoredClock]
    practice: bool
    same_keys: bool
    replaced: str | None
    set_aside: list[str]
    behind: list[str]


def choose_saved(
    source: Path,
    contest_id: str | None = None,
    head: str | None = None,
    warn: Warn = lambda _: None,
) -> Saved:
    """A file, or the longest good backup in a folder. Each that is passed over gets a warning."""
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
    backups = [backup for backup in backups if contest_id in (None, backup.header.contest)]
    if not backups:
        of = f" of {contest_id!r}" if contest_id else ""
        raise BadInputError(f"{source} holds no backup{of} that can be read.")
    if head is not None:
        ending = [each for each in backups if each.header.hash == "".join(head.split()).lower()]
        return read_saved((ending or backups)[0].path, head)
    newest = backups[0].header
    wanted = [each for each in backups if each.header.hash not in newest.set_aside]
    if len(wanted) < len(backups):
        warn(f"{len(backups) - len(wanted)} backups are passed over, since they were set aside.")
    match longest_of_each(wanted, warn):
        case []:
            raise BrokenLogError(1, f"no backup in {source} verifies")
        case [saved]:
            return saved
        case histories:
            raise BadInputError(_choice_between(histories))


def _choice_between(histories: list[Saved]) -> str:
    lines = [f"The backups hold {len(histories)} histories, which cannot be merged. Choose one:"]
    for saved in histories:
        phase = "in practice" if saved.state.practice else saved.state.clock.phase
        lines.append(f"  {saved.state.setup.title!r}, {phase}, {extent(saved.lines)}:")
        lines.append(f"    {restore_command(saved.path)}")
    return "\n".join(lines)


async def restore_saved(
    store: Store, saved: Saved, *, resume_clock: bool = False, replace: bool = False
) -> Restored:
    """Nothing is added to the log. Its time is this machine's, but never before the file's."""
    path, header, files, lines, state = saved
    contest_id, now = state.setup.id, await store.time_ms()
    saved_at = max(state.time, header.time if header else 0)
    skew_ms = saved_at - now
    if not resume_clock:
        skew_ms = max(skew_ms, await store.skew_ms(contest_id))
    folders = {*await remembered.backup_folders(store, contest_id)}
    replaced = await _make_way(store, saved, replace) if await store.exists(contest_id) else None
    contents = Contents(lines, files=files, skew_ms=skew_ms, folders=folders)
    if replaced:
        contents.folders.add(replaced.parent)
    if header:
        contents.secret, contents.members = header.secret, header.members
        contents.members_in_files = header.members_in_files
        contents.folders.add(path.resolve().parent)
    point = await load_contest(store, contest_id, contents, saved_at, now)
    await remembered.set_aside(store, contest_id, header.set_aside if header else ())
    set_aside, behind = await _settle_other_backups(store, saved, replace)
    return Restored(
        contest=contest_id,
        file=as_unicode(path),
        seq=state.seq,
        head=state.hash,
        phase=state.clock.phase,
        remaining_ms=state.clock.remaining_at(point.time),
        rooms=[
            RestoredClock(room, clock.phase, clock.remaining_at(point.time))
            for room, clock in state.clock.rooms.items()
            if state.layout.has_rooms
        ],
        practice=state.practice,
        same_keys=header is not None,
        replaced=as_unicode(replaced) if replaced else None,
        set_aside=set_aside,
        behind=behind,
    )


async def _make_way(store: Store, saved: Saved, replace: bool) -> Path | None:
    """Delete the stored contest. Returns its backup, unless `saved` holds all of it."""
    contest_id, replaced = saved.state.setup.id, None
    log = store.log(contest_id)
    head = await log.head()
    if not (saved.header and holds(saved.lines, head) and head != saved.state.head):
        if not replace:
            raise BadInputError(_why_not(await read_log(log), saved))
        replaced, header = await back_up_for_safety(store, contest_id)
        head = header.head
    if await log.head() != head:
        raise BadInputError("The contest is being played here. Stop `contest serve` first.")
    await store.delete(contest_id)
    return replaced


def _why_not(lines: list[bytes], saved: Saved) -> str:
    exists = f"The contest {saved.state.setup.id!r} already exists"
    if holds(lines, saved.state.head):
        return f"{exists}, and holds all that {saved.path} does. To go back to that, add --replace."
    if saved.header is None:
        return f"{exists}. To put this export in its place, with new keys, add --replace."
    return f"{exists}. {tell_apart(lines, saved)}"


async def keep_own_log(store: Store, contest_id: str, folder: Path) -> list[str]:
    """Keep the stored log, and set aside every backup that has records which it lacks."""
    await store.secret(contest_id)
    await remembered.note_backup_folder(store, folder, contest_id)
    lacking = await backups_beyond(store, contest_id, await _known_backups(store))
    return await _set_aside(store, contest_id, lacking)


async def _settle_other_backups(
    store: Store, saved: Saved, goes_back: bool
) -> tuple[list[str], list[str]]:
    """To restore one history is to decide against the others. A longer backup of the same history
    may have been overlooked, so that takes --replace. Returns what was set aside, and what not."""
    contest_id = saved.state.setup.id
    held = (await remembered.set_aside_heads(store)).keys() & map(hash_of, saved.lines)
    await remembered.set_aside(store, contest_id, [], but_not=held)
    lacking = await backups_beyond(store, contest_id, await _known_backups(store))
    others = [] if goes_back else longest_of_each(lacking, lambda _: None)
    longer = [other for other in others if holds(other.lines, saved.state.head)]
    lacking = [b for b in lacking if not any(holds(each.lines, b.header.head) for each in longer)]
    behind = [as_unicode(tell_apart(saved.lines, each)) for each in longer]
    return await _set_aside(store, contest_id, lacking), behind


async def _known_backups(store: Store) -> list[Backup]:
    return backups_in(await remembered.backup_folders(store))


async def _set_aside(store: Store, contest_id: str, backups: list[Backup]) -> list[str]:
    await remembered.set_aside(store, contest_id, [header.hash for _, header in backups])
    await clear_alarm(store, contest_id, BACKUP_AHEAD)
    return [as_unicode(path) for path, _ in sorted(backups, key=lambda each: -each.header.seq)]
