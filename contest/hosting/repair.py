"""Mends the embedded Redis's files. All work is done on a copy, and the original is kept.

What Redis can still read is verified, set beside the backups, and loaded into a fresh Redis.
"""

import asyncio
import shutil
import subprocess
import tempfile
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from contest.errors import BrokenLogError, ContestError, LogUnavailableError
from contest.hosting.backups.file import Header
from contest.hosting.backups.folder import survey
from contest.hosting.backups.restoring import read_saved
from contest.hosting.binary import redis_server, writer_of
from contest.hosting.embedded import DamagedFilesError, EmbeddedRedis
from contest.referee.codec import verified
from contest.referee.log import pages
from contest.store.contests import Store
from contest.store.notes import backup_folders, note_backup_folder

FILES = Path("redis", "appendonlydir")
CHECK_TIMEOUT_S = 300

Say = Callable[[str], None]


@dataclass
class _Salvage:
    lines: list[bytes] = field(default_factory=list)
    secret: bytes | None = None
    members: dict[int, str] = field(default_factory=dict)
    skew_ms: int = 0
    folders: list[Path] = field(default_factory=list)
    fault: str | None = None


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
            contests = _examine(copy, backups, say)
        except LogUnavailableError as error:  # Not the files' fault, so they must stay.
            cause = str(error).replace(str(copy), str(data))
            raise LogUnavailableError(f"Nothing was changed. {cause}") from None
        if contests is None:
            say("There is nothing to repair: Redis starts, and every log verifies.")
            return True
        if not contests:
            say("No contest can be saved, so nothing was changed. Name a folder of backups with")
            say("--backups, or set CONTEST_DATA to a new folder to begin again.")
            return False
        kept = [f"{name} to seq {len(salvage.lines)}" for name, salvage in contests.items()]
        say(f"The repair keeps {', '.join(kept)}.")
        if not agree():
            say("Nothing was changed. To repair it, run this again with --yes.")
            return False
        with EmbeddedRedis(mended) as redis:
            asyncio.run(_load(redis.url, contests))
        say(f"Repaired. The original is kept in {original.replace_files(mended / FILES)}.")
        say("Start `contest serve`. Desks resend what is missing; the chief repeats later rulings.")
        return True


def _examine(copy: Path, backups: Path | None, say: Say) -> dict[str, _Salvage] | None:
    """All that can be saved, or None if nothing is wrong."""
    contests = _salvage(copy)
    will_not_start = contests is None
    if contests is None:
        say("The append-only file is damaged. What follows the damage cannot be read.")
        _cut_at_damage(copy / FILES)
        contests = _salvage(copy) or {}
    for contest_id, salvage in contests.items():
        say(f"{contest_id}: {salvage.fault or f'Redis holds it to seq {len(salvage.lines)}.'}")
    known = {folder for salvage in contests.values() for folder in salvage.folders}
    found = _backups_in(sorted({*known, *filter(None, [backups])}), say)
    # A file that has merely lost its tail loads and verifies. Only a backup shows the loss.
    added = [
        _add_from(path, header, contests.setdefault(header.contest, _Salvage()), say)
        for path, header in found
        if will_not_start or header.contest in contests
    ]
    if not (will_not_start or any(added) or any(each.fault for each in contests.values())):
        return None
    return {name: salvage for name, salvage in contests.items() if salvage.lines}


def _salvage(data: Path) -> dict[str, _Salvage] | None:
    """None if Redis will not start on these files."""

    async def read_all(url: str) -> dict[str, _Salvage]:
        async with Store.at(url) as store:
            return {name: await _read(store, name) for name in await store.ids()}

    try:
        with EmbeddedRedis(data) as redis:
            return asyncio.run(read_all(redis.url))
    except DamagedFilesError:
        return None


async def _read(store: Store, contest_id: str) -> _Salvage:
    salvage = _Salvage()
    lines = [line async for page in pages(store.log(contest_id)) for line in page]
    try:
        for line, _ in zip(lines, verified(lines), strict=True):
            salvage.lines.append(line)
    except BrokenLogError as error:
        salvage.fault = str(error)
    try:
        salvage.secret = await store.secret(contest_id)
        salvage.skew_ms = await store.skew_ms(contest_id)
        salvage.folders = await backup_folders(store, contest_id)
        salvage.members = await store.members(contest_id)
    except (ContestError, ValueError):
        salvage.fault = salvage.fault or "Its keys or its pupils' names are damaged."
    return salvage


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


def _backups_in(folders: Iterable[Path], say: Say) -> list[tuple[Path, Header]]:
    """Newest first."""
    found = []
    for folder in folders:
        try:
            found += survey(folder)[0]
        except OSError as error:
            say(f"The backups in {folder} cannot be read: {error.strerror}.")
    return sorted(found, key=lambda backup: backup[1].time, reverse=True)


def _add_from(path: Path, header: Header, salvage: _Salvage, say: Say) -> bool:
    """A backup is used only where it agrees with all that was saved, and holds more."""
    saved = len(salvage.lines)
    if header.seq <= saved and salvage.secret:
        return False
    try:
        lines = read_saved(path).lines
    except (ContestError, OSError) as error:
        say(f"{path} is passed over. {error}")
        return False
    shared = min(saved, len(lines))
    if lines[:shared] != salvage.lines[:shared]:
        return False
    if salvage.secret is None:
        salvage.secret, salvage.members = header.secret, header.members
    salvage.lines += lines[saved:]
    salvage.folders.append(path.parent)
    say(f"{header.contest}: the backup {path} holds it to seq {header.seq}.")
    return True


async def _load(url: str, contests: dict[str, _Salvage]) -> None:
    async with Store.at(url) as store:
        for name, salvage in contests.items():
            await store.load(name, salvage.lines, salvage.secret, salvage.members, salvage.skew_ms)
            for folder in salvage.folders:
                await note_backup_folder(store, name, folder)
