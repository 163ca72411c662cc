"""Writing a file whole or not at all, and never over what it was made from."""

import os
import secrets
import shutil
from collections.abc import Iterable
from pathlib import Path

from contest.files.faults import PlacedError


def check_output(path: Path, inputs: Iterable[Path] = ()) -> None:
    """Refuse a path that `write_file` would refuse, before any slow work is done."""
    if path.is_dir():
        raise PlacedError(path, "this is a folder. Name a file")
    if not path.parent.is_dir():
        raise PlacedError(path, f"there is no folder {path.parent}")
    if path.is_file() and any(source.exists() and path.samefile(source) for source in inputs):
        raise PlacedError(path, "this file is an input, and would be overwritten. Name another")


def write_file(path: Path, content: bytes | Iterable[bytes], inputs: Iterable[Path] = ()) -> None:
    """A reader sees the old file or the new one, even after a crash."""
    check_output(path, inputs)
    chunks = [content] if isinstance(content, bytes) else content
    try:
        if path.exists() and not path.is_file():  # A pipe or a device must not be replaced.
            with path.open("wb") as stream:
                stream.writelines(chunks)
        else:
            _replace(path.resolve(), chunks)
    except BrokenPipeError:
        raise
    except OSError as error:
        raise PlacedError(path, f"cannot be written ({error.strerror or error})") from None


def _replace(path: Path, chunks: Iterable[bytes]) -> None:
    draft = path.with_name(f".{secrets.token_hex(8)}.part")
    try:
        with draft.open("xb") as file:
            if path.exists():
                shutil.copymode(path, draft)
            file.writelines(chunks)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
