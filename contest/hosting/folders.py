"""Where this user's data and installed programs are kept."""

import os
from pathlib import Path


def data_folder() -> Path:
    """The same from any working directory, so that no contest seems to vanish."""
    if named := os.environ.get("CONTEST_DATA"):
        return Path(named).expanduser().resolve()
    return _user_folder("XDG_DATA_HOME", ".local/share")


def cache_folder() -> Path:
    return _user_folder("XDG_CACHE_HOME", ".cache")


def _user_folder(variable: str, default: str) -> Path:
    return Path(os.environ.get(variable) or Path.home() / default) / "maso-contest"
