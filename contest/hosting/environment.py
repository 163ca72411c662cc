"""The settings that come from environment variables. Nothing is read at import."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from contest.errors import BadInputError
from contest.hosting.folders import data_folder

SUPERVISED = "CONTEST_SUPERVISED"
"""Set by `serve` for its children. It names the listening socket's file descriptor."""

BACKUPS = "CONTEST_BACKUPS"


def is_supervised() -> bool:
    return SUPERVISED in os.environ


def is_posix() -> bool:
    return hasattr(os, "fork")


def needs_posix(what: str) -> str:
    return (
        f"{what} cannot run on Windows. Run `contest` inside WSL 2 (`wsl --install`). Or set "
        "CONTEST_REDIS_URL to a Redis elsewhere: then all works but the worker, and "
        "`contest backup` makes the backups."
    )


def require_posix(what: str) -> None:
    if not is_posix():
        raise BadInputError(needs_posix(what))


def outside_redis_url() -> str | None:
    return os.environ.get("CONTEST_REDIS_URL") or os.environ.get("REDIS_URL") or None


def jobs_url(redis_url: str) -> str:
    """rq has no Cluster support, so it may have a Redis of its own."""
    return os.environ.get("CONTEST_JOBS_URL") or redis_url


def backup_folder(flag: Path | None = None) -> Path | None:
    named = flag or os.environ.get(BACKUPS)
    return Path(named).expanduser().resolve() if named else None


def backup_seconds() -> int:
    return max(1, whole_number("CONTEST_BACKUP_SECONDS", 30))


def verify_seconds() -> int:
    return max(1, whole_number("CONTEST_VERIFY_SECONDS", 60))


def whole_number(variable: str, default: int) -> int:
    text = os.environ.get(variable, "").strip()
    if text and not (text.isascii() and text.isdigit() and len(text) < 10):
        raise BadInputError(f"{variable} must be a whole number, not {text!r}.")
    return int(text) if text else default


@contextmanager
def redis_url() -> Iterator[str]:
    """The Redis to use: the one that is named, or else the embedded one, running meanwhile."""
    if url := outside_redis_url():
        yield url
        return
    require_posix("The embedded Redis")
    from contest.hosting.embedded import EmbeddedRedis

    with EmbeddedRedis(data_folder(), starts=not is_supervised()) as embedded:
        yield embedded.url
