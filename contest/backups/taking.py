"""Takes a backup of a live contest."""

from contextlib import suppress
from pathlib import Path

from contest.backups.file import FORMAT, Header
from contest.backups.folder import (
    Backup,
    backups_in,
    is_present,
    missing,
    path_for,
    prepare,
    rotate,
    save,
    unwritable,
)
from contest.backups.histories import BACKUP_AHEAD, compare
from contest.errors import BadInputError, UnknownContestError
from contest.events.record import GENESIS, Head
from contest.hosting import environment
from contest.hosting.folders import data_folder
from contest.referee.codec import game_of, verified
from contest.referee.log import DivergedError, Log, pages
from contest.store.alarms import clear_alarm, raise_alarm
from contest.store.backups import backup_folders, note_backup_folder, set_aside_heads
from contest.store.contests import Store
from contest.store.keys import Key


async def require_folder(store: Store, folder: Path) -> None:
    """Prepares a new folder. If a known folder lacks its marker file, its stick is unplugged, and
    the folder must not be created on the disk beneath."""
    if not is_present(folder):
        if folder in await backup_folders(store):
            raise missing(folder)
        prepare(folder)
    await note_backup_folder(store, folder)


async def back_up(store: Store, contest_id: str, folder: Path) -> Header:
    """The worker's rolling backup, which deletes the old ones that it makes needless.

    A stick that was plugged in after the start may hold more than the log, so it is compared too.
    """
    await require_folder(store, folder)
    comparison = await compare(store, contest_id, backups_in([folder]))
    (_, header), lines = await take_backup(store, contest_id, folder)
    with suppress(OSError):  # The next backup tries again.
        rotate(folder, header, lines)
    if comparison.ahead:
        await raise_alarm(store, contest_id, BACKUP_AHEAD, folder=str(folder))
    else:
        await clear_alarm(store, contest_id, BACKUP_AHEAD)
    return header


async def back_up_for_safety(store: Store, contest_id: str, flag: Path | None = None) -> Backup:
    """Before a contest is removed. With no backup folder chosen, it goes to the data folder."""
    await store.secret(contest_id)
    if folder := environment.backup_folder(flag):
        await require_folder(store, folder)
    else:
        data_folder().mkdir(mode=0o700, parents=True, exist_ok=True)
        prepare(folder := data_folder() / "backups")
    return (await take_backup(store, contest_id, folder))[0]


async def gather(store: Store, contest_id: str) -> tuple[Header, list[bytes], dict[str, bytes]]:
    """The log is verified on the way, so that a faulty one never displaces a good backup."""
    secret = await store.secret(contest_id)
    lines, head, time = await _read(store.log(contest_id))
    if not lines:
        raise UnknownContestError(contest_id)
    files = {}
    for name in await store.files(contest_id).names():
        with suppress(BadInputError):  # A damaged PDF must not cost the log its backup.
            files[name] = await store.files(contest_id).get(name)
    others = (await set_aside_heads(store)).items()
    set_aside = tuple(other for other, of in others if of == contest_id and other != head.hash)
    members = await store.members(contest_id)
    in_files = await store.notes(contest_id, Key.MEMBERS_IN_FILES).read()
    header = Header(FORMAT, contest_id, *head, time, secret, members, in_files, set_aside=set_aside)
    return header, lines, files


async def take_backup(store: Store, contest_id: str, folder: Path) -> tuple[Backup, list[bytes]]:
    header, lines, files = await gather(store, contest_id)
    path = path_for(folder, header)
    await note_backup_folder(store, folder, contest_id)
    try:
        if not is_present(folder):
            raise missing(folder)
        save(path, header, lines, files)
        if header.members and not await store.members(contest_id):
            # The pupils' names were erased meanwhile.
            save(path, header.without_names(), lines, files)
    except OSError as error:
        raise unwritable(folder, error) from None
    return Backup(path, header), lines


async def _read(log: Log) -> tuple[list[bytes], Head, int]:
    lines: list[bytes] = []
    head, time = GENESIS, 0
    async for page in pages(log):
        *_, last = verified(page, head, game_of(lines[0]) if lines else None)
        head, time = Head(last.seq, last.hash), last.time
        lines += page
    with suppress(DivergedError):
        await log.append(head, [], 0)  # Writes nothing, and brings the log's time.
    return lines, head, max(time, log.now())
