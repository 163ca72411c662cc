"""A folder of backups, which may be on a USB stick that is pulled out at any moment."""

import os
import re
import time
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

import psutil

from contest.backups import file
from contest.backups.file import Header
from contest.errors import BadInputError, ContestError
from contest.events.record import Head, hash_of
from contest.hosting.disk import UNFINISHED, as_unicode, written_whole

KEPT = 10
SUFFIX = ".backup.gz"
ABANDONED_S = 900
MOUNT_FOLDERS = ("/media", "/run/media", "/mnt", "/Volumes")
FSTAB = Path("/etc/fstab")

MARK = "contest-backups.txt"
"""Without it the folder is a bare mount point, and a backup there would be on the wrong disk."""

_ABOUT = """Backups of a MaSo contest. To go on from them: contest restore THIS-FOLDER
They hold the desks' keys and the pupils' names, so keep them private.
The worker writes here only while this file exists.
"""


class Backup(NamedTuple):
    path: Path
    header: Header


def prepare(folder: Path) -> None:
    """Make the folder and mark it, unless it would be on the disk beneath a missing stick."""
    if is_present(folder):
        return
    if not folder.parent.exists() or _awaits_a_mount(folder):
        raise missing(folder)
    try:
        folder.mkdir(mode=0o700, exist_ok=True)
        (folder / MARK).write_text(_ABOUT, encoding="utf-8")
    except OSError as error:
        raise unwritable(folder, error) from None


def _awaits_a_mount(folder: Path) -> bool:
    """Whether it lies where drives are mounted, and none is mounted there now."""
    places = list(MOUNT_FOLDERS)
    with suppress(OSError):
        places += re.findall(r"(?m)^\s*[^#\s]+\s+(/\S*)", FSTAB.read_text(errors="replace"))
    above = [Path(place) for place in places if folder.is_relative_to(place)]
    mounts = [Path(mount.mountpoint) for mount in psutil.disk_partitions(all=True)]
    own_mount = max(filter(folder.is_relative_to, mounts), default=folder)
    return any(not own_mount.is_relative_to(place) for place in above)


def missing(folder: Path) -> BadInputError:
    return BadInputError(
        f"The backup folder {folder} is not there. Plug the stick in. If it is a new stick, or no "
        f"stick at all, make that folder with an empty file named {MARK} in it.",
        reason="backup_folder_missing",
        folder=as_unicode(folder),
    )


def unwritable(folder: Path, error: OSError) -> BadInputError:
    cause = "it is a file" if isinstance(error, FileExistsError) else str(error.strerror)
    return BadInputError(
        f"No backup can be written to {folder}: {cause}.",
        reason="backup_unwritable",
        folder=as_unicode(folder),
    )


def is_present(folder: Path) -> bool:
    return os.path.exists(folder / MARK)  # noqa: PTH110 (`Path.exists` raises if the stick fails)


def path_for(folder: Path, header: Header) -> Path:
    """Another history, or the same with other keys, gets another name."""
    history = sha256(header.hash.encode() + header.secret).hexdigest()[:12]
    return folder / f"{header.contest}.{header.seq:08}.{history}{SUFFIX}"


def save(
    path: Path, header: Header, lines: Iterable[bytes], files: Mapping[str, bytes] | None = None
) -> None:
    """Whole or not at all, readable by its owner alone, and on the disk when this returns."""
    with written_whole(path) as stored:
        file.write(stored, header, lines, files or {})


def survey(folder: Path) -> tuple[list[Backup], list[Path]]:
    """The backups in a folder, newest first, and the files whose header cannot be read."""
    found, unreadable = [], []
    for path in sorted(folder.iterdir()):
        # macOS leaves a "._" file beside each file on a stick, and unpacks one that is opened.
        if path.name.endswith((SUFFIX, ".backup")) and not path.name.startswith("."):
            try:
                with file.opened(path) as (header, *_):
                    if header:
                        found.append(Backup(path, header))
                    else:
                        unreadable.append(path)
            except FileNotFoundError:
                continue  # The worker has just rotated it away.
            except (ContestError, OSError):
                unreadable.append(path)
    found.sort(key=lambda backup: (backup.header.time, backup.header.seq), reverse=True)
    return found, unreadable


def backups_in(folders: Iterable[Path]) -> list[Backup]:
    """Those in the folders that can be read now."""
    found = []
    for folder in sorted(folders):
        with suppress(OSError):
            found += survey(folder)[0]
    return found


def holds(lines: Sequence[bytes], head: Head) -> bool:
    """Whether a log has this record, and so all before it."""
    return 0 < head.seq <= len(lines) and hash_of(lines[head.seq - 1]) == head.hash


def unfinished_files(folder: Path, contest_id: str) -> list[Path]:
    return sorted(folder.glob(f".{contest_id}.*{UNFINISHED}"))


def rotate(folder: Path, newest: Header, lines: Sequence[bytes]) -> None:
    """Delete old backups, but only those of which the newest holds everything."""
    contained = [
        (header.seq, path)
        for path, header in survey(folder)[0]
        if header.secret == newest.secret
        and holds(lines, header.head)
        and path == path_for(folder, header)  # A backup that somebody renamed is never deleted.
    ]
    for _, path in sorted(contained)[:-KEPT]:
        path.unlink(missing_ok=True)
    for path in unfinished_files(folder, newest.contest):
        with suppress(FileNotFoundError):
            if time.time() - path.stat().st_mtime > ABANDONED_S:
                path.unlink()
