"""Mends the embedded Redis's files. All work is done on a copy, and the original is kept.

What Redis can still read is verified, set beside the backups, and loaded into a fresh Redis.
"""

import shutil
import subprocess
import tempfile
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from contest.backups.folder import Backup, backups_in, holds
from contest.backups.histories import longest_of_each, shared_length
from contest.backups.loading import Contents, load_contest
from contest.errors import BrokenLogError, ContestError, LogUnavailableError
from contest.hosting.binary import redis_server, writer_of
from contest.hosting.embedded import DamagedFilesError, EmbeddedRedis
from contest.referee.codec import last_record, verified
from contest.referee.log import pages
from contest.store import backups as remembered
from contest.store.blocking import run_on_store
from contest.store.contests import Store
from contest.store.keys import Key

FILES = Path("redis", "appendonlydir")
CHECK_TIMEOUT_S = 300

Say = Callable[[str], None]


@dataclass
class _SavedContest(Contents):
    fault: str | None = None


@dataclass
class _SavedStore:
    contests: dict[str, _SavedContest] = field(default_factory=dict)
    folders: list[Path] = field(default_factory=list)
    set_aside: dict[str, str] = field(default_factory=dict)


def repair_files(data: Path, backups: Path | None, say: Say, agree: Callable[[], bool]) -> bool:
    """Tell what is wrong and what can be saved, and mend it if `agree` says so.

    Returns whether the files are sound in the end.
    """
    if not (data / FILES).exists():
        say(f"There is nothing to repair: {data} holds no Redis files.")
        return True
    original = EmbeddedRedis(data)
    with (
        original.stopped(),
        tempfile.TemporaryDirectory(prefix="repair-", dir=data) as scratch,
    ):
        copy, mended = Path(scratch, "copy"), Path(scratch, "mended")
        shutil.copytree(data / FILES, copy / FILES)
        try:
            saved = _examine(copy, backups, say)
        # The files did not cause this failure, so they are not replaced.
        except LogUnavailableError as error:
            cause = str(error).replace(str(copy), str(data))
            raise LogUnavailableError(f"Nothing was changed. {cause}") from None
        if saved is None:
            say("There is nothing to repair: Redis starts, and every log verifies.")
            return True
        if not saved.contests:
            say("No contest can be saved, so nothing was changed. Name a folder of backups with")
            say("--backups, or set CONTEST_DATA to a new folder to begin again.")
            return False
        kept = [f"{name} to seq {len(each.lines)}" for name, each in saved.contests.items()]
        say(f"The repair keeps {', '.join(kept)}.")
        if not agree():
            say("Nothing was changed. To repair it, run this again with --yes.")
            return False
        with EmbeddedRedis(mended) as redis:
            run_on_store(redis.url, lambda store: _load(store, saved))
        say(f"Repaired. The original is kept in {original.replace_files(mended / FILES)}.")
        say("Start `contest serve`. Desks resend what is missing; the chief repeats later rulings.")
        return True


def _examine(copy: Path, folder: Path | None, say: Say) -> _SavedStore | None:
    """All that can be saved, or None if nothing is wrong."""
    saved = _salvage(copy)
    is_damaged = saved is None
    if saved is None:
        say("The append-only file is damaged. What follows the damage cannot be read.")
        _cut_at_damage(copy / FILES)
        saved = _salvage(copy) or _SavedStore()
    for name, contest in saved.contests.items():
        say(f"{name}: {contest.fault or f'Redis holds it to seq {len(contest.lines)}.'}")
    backups = backups_in({*saved.folders, *filter(None, [folder])})
    backups = [backup for backup in backups if backup.header.hash not in saved.set_aside]
    if is_damaged:  # Whole contests may lie beyond the damage. Deleted ones stay deleted.
        for name in {header.contest for _, header in backups} - {*saved.set_aside.values()}:
            saved.contests.setdefault(name, _SavedContest())
    # A file that has merely lost its tail loads and verifies. Only a backup shows the loss.
    for name, contest in saved.contests.items():
        own = [backup for backup in backups if backup.header.contest == name]
        is_damaged |= _add_from(own, contest, say) or contest.fault is not None
    saved.contests = {name: each for name, each in saved.contests.items() if each.lines}
    return saved if is_damaged else None


def _salvage(data: Path) -> _SavedStore | None:
    """None if Redis will not start on these files."""

    async def read_all(store: Store) -> _SavedStore:
        contests = {name: await _read(store, name) for name in await store.ids()}
        folders = await remembered.backup_folders(store)
        return _SavedStore(contests, folders, await remembered.set_aside_heads(store))

    try:
        with EmbeddedRedis(data) as redis:
            return run_on_store(redis.url, read_all)
    except DamagedFilesError:
        return None


async def _read(store: Store, contest_id: str) -> _SavedContest:
    contest, lines = _SavedContest(), []
    try:
        async for page in pages(store.log(contest_id)):
            lines += page
    except BrokenLogError as error:
        contest.fault = str(error)
    try:
        for line, _ in zip(lines, verified(lines), strict=True):
            contest.lines.append(line)
    except BrokenLogError as error:
        contest.fault = str(error)
    try:
        contest.secret = await store.secret(contest_id)
        contest.skew_ms = await store.skew_ms(contest_id)
        contest.folders = {*await remembered.backup_folders(store, contest_id)}
        contest.members = await store.members(contest_id)
        contest.members_in_files = await store.notes(contest_id, Key.MEMBERS_IN_FILES).read()
        contest.files = await store.files(contest_id).all()
    except (ContestError, ValueError):
        contest.fault = contest.fault or "Its keys, pupils' names or PDFs are damaged."
    return contest


def _cut_at_damage(files: Path) -> None:
    program = redis_server(writer_of(files))
    for manifest in files.glob("*.manifest"):
        # One program is both the server and the checker. It goes by the name that it is called by.
        name = program.name.replace("server", "check-aof")
        with suppress(subprocess.TimeoutExpired):
            subprocess.run(
                [name, "--fix", str(manifest)],
                executable=program,
                input=b"y\n",
                capture_output=True,
                timeout=CHECK_TIMEOUT_S,
                check=False,
            )


def _add_from(backups: list[Backup], contest: _SavedContest, say: Say) -> bool:
    """A backup is used only if it agrees with all that was saved, and has something to add."""
    if not contest.fault:
        backups = [each for each in backups if not holds(contest.lines, each.header.head)]
    fitting = [
        saved
        for saved in longest_of_each(backups, say)
        if shared_length(contest.lines, saved.lines) in (len(contest.lines), len(saved.lines))
    ]
    if len(fitting) > 1:
        say(f"{backups[0].header.contest}: its backups differ. `contest restore` shows how.")
    if len(fitting) != 1 or (header := fitting[0].header) is None:
        return False
    [(path, _, files, lines, _)] = fitting
    if contest.secret is None or (contest.members and len(lines) > len(contest.lines)):
        contest.members, contest.members_in_files = header.members, header.members_in_files
    contest.secret = contest.secret or header.secret
    contest.lines += lines[len(contest.lines) :]
    contest.files = files | contest.files
    contest.folders.add(path.parent)
    say(f"{header.contest}: the backup {path} holds it to seq {header.seq}.")
    return True


async def _load(store: Store, saved: _SavedStore) -> None:
    for name, each in saved.contests.items():
        await load_contest(store, name, each, last_record(each.lines).time, await store.time_ms())
    for folder in saved.folders:
        await remembered.note_backup_folder(store, folder)
    for head, name in saved.set_aside.items():
        await remembered.set_aside(store, name, [head])
