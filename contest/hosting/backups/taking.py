"""Takes a backup of a live contest."""

from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from contest.errors import BadInputError, UnknownContestError
from contest.events.record import GENESIS, Head
from contest.hosting.backups.file import FORMAT, Header
from contest.hosting.backups.folder import is_present, path_for, save
from contest.referee.codec import verified
from contest.referee.log import PAGE, DivergedError, Log, pages
from contest.store.contests import Store
from contest.store.notes import note_backup_folder


class Taken(NamedTuple):
    path: Path
    header: Header
    lines: list[bytes]


async def take_backup(store: Store, contest_id: str, folder: Path) -> Taken:
    """The log is verified on the way, so that a faulty one never displaces a good backup."""
    secret, log = await store.secret(contest_id), store.log(contest_id)
    lines, head, time = await _read(log)
    if not lines:
        raise UnknownContestError(contest_id)
    header = Header(FORMAT, contest_id, *head, time, secret, await store.members(contest_id))
    path = path_for(folder, header)
    await note_backup_folder(store, contest_id, folder)
    try:
        if not is_present(folder):
            raise BadInputError(
                f"The backup folder {folder} is gone. Plug the stick back in. For a new one, run "
                f"`contest backup {contest_id} --backups {folder}` once."
            )
        save(path, header, lines)
        if header.members and not await store.members(contest_id):
            save(path, replace(header, members={}), lines)  # They were erased meanwhile.
    except OSError as error:
        raise BadInputError(f"No backup can be written to {folder}: {error.strerror}.") from None
    return Taken(path, header, lines)


async def _read(log: Log) -> tuple[list[bytes], Head, int]:
    lines: list[bytes] = []
    head, time = GENESIS, 0
    async for page in pages(log):
        *_, last = verified(page, head)
        head, time = Head(last.seq, last.hash), last.time
        lines += page
        if len(page) < PAGE:  # Do not chase a busy log for ever.
            break
    with suppress(DivergedError):
        await log.append(head, [], 0)  # Writes nothing, and brings the log's time.
    return lines, head, max(time, log.now())
