"""A folder of backups, which may be on a USB stick that is pulled out at any moment."""

import time
from collections.abc import Iterable, Sequence
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from contest.errors import BadInputError, ContestError
from contest.events.record import hash_of
from contest.hosting.backups import file
from contest.hosting.backups.file import Header
from contest.hosting.disk import UNFINISHED, written_whole

KEPT = 10
SUFFIX = ".backup.gz"
ABANDONED_S = 900

MARK = "contest-backups.txt"
"""Without it the folder is a bare mount point, and a backup there would be on the wrong disk."""

_ABOUT = """Backups of a MaSo contest. To go on from the newest: contest restore THIS-FOLDER
They hold the desks' keys and the pupils' names, so keep them private.
The worker writes here only while this file exists.
"""


def prepare(folder: Path) -> None:
    try:
        folder.mkdir(mode=0o700, exist_ok=True)
        (folder / MARK).write_text(_ABOUT, encoding="utf-8")
    except OSError as error:
        cause = "it is a file" if isinstance(error, FileExistsError) else error.strerror
        raise BadInputError(f"The backup folder {folder} cannot be used: {cause}.") from None


def is_present(folder: Path) -> bool:
    return (folder / MARK).exists()


def path_for(folder: Path, header: Header) -> Path:
    """Another history, or the same with other keys, gets another name."""
    history = sha256(header.hash.encode() + header.secret).hexdigest()[:12]
    return folder / f"{header.contest}.{header.seq:08}.{history}{SUFFIX}"


def save(path: Path, header: Header, lines: Iterable[bytes]) -> None:
    """Whole or not at all, readable by its owner alone, and on the disk when this returns."""
    with written_whole(path) as stored:
        file.write(stored, header, lines)


def survey(folder: Path) -> tuple[list[tuple[Path, Header]], list[Path]]:
    """The backups in a folder, newest first, and the files whose header cannot be read."""
    found, unreadable = [], []
    for path in sorted(folder.iterdir()):
        # macOS leaves a "._" file beside each file on a stick, and unpacks one that is opened.
        if path.name.endswith((SUFFIX, ".backup")) and not path.name.startswith("."):
            try:
                with file.opened(path) as (header, _):
                    if header:
                        found.append((path, header))
                    else:
                        unreadable.append(path)
            except FileNotFoundError:
                continue  # The worker has just rotated it away.
            except (ContestError, OSError):
                unreadable.append(path)
    found.sort(key=lambda backup: (backup[1].time, backup[1].seq), reverse=True)
    return found, unreadable


def unfinished_files(folder: Path, contest_id: str) -> list[Path]:
    return sorted(folder.glob(f".{contest_id}.*{UNFINISHED}"))


def rotate(folder: Path, newest: Header, lines: Sequence[bytes]) -> None:
    """Delete old backups, but only those of which the newest holds everything."""
    contained = [
        (header.seq, path)
        for path, header in survey(folder)[0]
        if header.secret == newest.secret
        and 0 < header.seq <= len(lines)
        and hash_of(lines[header.seq - 1]) == header.hash
        and path == path_for(folder, header)  # One that somebody renamed is theirs to keep.
    ]
    for _, path in sorted(contained)[:-KEPT]:
        path.unlink(missing_ok=True)
    for path in unfinished_files(folder, newest.contest):
        with suppress(FileNotFoundError):
            if time.time() - path.stat().st_mtime > ABANDONED_S:
                path.unlink()
