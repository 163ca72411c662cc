"""Erases pupils' names from every place that this machine can reach."""

from collections.abc import Iterable
from pathlib import Path

from msgspec import Struct

from contest.backups import file
from contest.backups.folder import backups_in, is_present, save, survey, unfinished_files
from contest.errors import ContestError, LogUnavailableError
from contest.hosting import environment
from contest.hosting.folders import data_folder
from contest.store.backups import backup_folders, set_aside_heads
from contest.store.blocking import run_on_store
from contest.store.contests import Store
from contest.store.documents import DocumentStore
from contest.store.erasing import rewrite_files

KEPT_ORIGINALS = "damaged-*"


class Erasure(Struct):
    """`left_to_provider` names each Redis that forbids a rewrite of its files."""

    erased: list[str] = []
    not_reached: list[str] = []
    left_to_provider: list[str] = []


def erase_names(url: str, contest_id: str, folders: Iterable[Path]) -> Erasure:
    known = run_on_store(url, lambda store: _erase_members(store, contest_id))
    jobs_url = environment.jobs_url(url)
    with DocumentStore(jobs_url, contest_id) as documents:
        documents.clear()
    erasure = Erasure(["Redis: the names, and the documents that the console had made"])
    for each, name in {jobs_url: "the jobs' Redis", url: "Redis"}.items():
        try:
            if run_on_store(each, rewrite_files):
                erasure.erased.append(f"the files of {name}, which were written anew")
            else:
                erasure.left_to_provider.append(name)
        except LogUnavailableError as error:
            cause = str(error.__cause__ or error).rstrip(".")
            erasure.not_reached.append(f"the files of {name} ({cause}): run BGREWRITEAOF there")
    for folder in sorted({*known, *folders}):
        _erase_from_backups(folder, contest_id, erasure)
    if not environment.outside_redis_url():
        _tidy_data_folder(data_folder(), erasure)
    return erasure


async def _erase_members(store: Store, contest_id: str) -> list[Path]:
    """Returns the folders that may hold them too."""
    was_deleted = contest_id in (await set_aside_heads(store)).values()
    if not was_deleted or await store.exists(contest_id):
        await store.erase_members(contest_id)
    every = await backup_folders(store)
    if was_deleted:  # An older version forgot a contest's folders as it deleted it.
        return every
    holding = [path.parent for path, header in backups_in(every) if header.contest == contest_id]
    return [*await backup_folders(store, contest_id), *holding]


def _erase_from_backups(folder: Path, contest_id: str, erasure: Erasure) -> None:
    try:
        backups, unreadable = survey(folder)
        for path in unfinished_files(folder, contest_id):
            path.unlink(missing_ok=True)
    except OSError as error:
        erasure.not_reached.append(f"{folder} ({error.strerror}): plug it in and run this again")
        return
    ours = [(path, header) for path, header in backups if header.contest == contest_id]
    if not ours and not is_present(folder):
        erasure.not_reached.append(f"{folder} (no backups are there): is the stick plugged in?")
        return
    failed = [path for path in unreadable if path.name.startswith(f"{contest_id}.")]
    clean = 0
    for path, header in ours:
        try:
            if header != header.without_names():
                _rewrite_backup(path, header)
            clean += 1
        except FileNotFoundError:
            continue  # The worker has just rotated it away.
        except (ContestError, OSError):
            failed.append(path)
    erasure.erased.append(f"{folder}: {clean} of its backups, which can still be restored")
    erasure.not_reached += [f"{path} (damaged or read-only): delete it" for path in failed]


def _rewrite_backup(path: Path, header: file.Header) -> None:
    with file.opened(path) as (_, files, lines):
        named, kept = dict(files), list(lines)  # Windows cannot replace a file that is open.
    save(path, header.without_names(), kept, named)


def _tidy_data_folder(data: Path, erasure: Erasure) -> None:
    for leftover in (data / "redis").glob("temp-*"):  # Of a Redis that was killed as it wrote.
        leftover.unlink(missing_ok=True)
    erasure.not_reached += [
        f"{original} (old files of Redis): delete it once you no longer need it"
        for original in sorted(data.glob(KEPT_ORIGINALS))
    ]
