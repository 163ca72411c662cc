"""Writes a site into a folder, in place of an earlier one and of nothing else."""

from collections.abc import Mapping
from pathlib import Path

from contest.files.faults import PlacedError
from contest.files.output import write_file
from contest.publishing.site import LOG, VERIFIER

_MARK = b'<meta name="generator" content="MaSo contest">'


def check_folder(folder: Path) -> None:
    index = folder / "index.html"
    is_ours = index.is_file() and _MARK in index.read_bytes()
    if folder.exists() and not is_ours and (folder.is_file() or any(folder.iterdir())):
        raise PlacedError(folder, "this holds other files. Name a new folder, or an earlier site")


def write_site(folder: Path, files: Mapping[str, bytes]) -> None:
    """The index comes first, so that an interrupted run can be repeated."""
    folder.mkdir(parents=True, exist_ok=True)
    for name, content in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        write_file(folder / name, content)
    teams = (path for path in folder.glob("teams/*.html") if path.stem.isdecimal())
    for path in (folder / LOG, folder / VERIFIER, folder / "verify.js", *teams):
        if path.relative_to(folder).as_posix() not in files:
            path.unlink(missing_ok=True)
