"""What the commands share: the `--json` flag, printing, and the way to the store."""

import sys
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, TypeVar

import msgspec
from cyclopts import Parameter

from contest.hosting.environment import redis_url

if TYPE_CHECKING:
    from contest.store.contests import Store

T = TypeVar("T")

FileOrInput = Annotated[Path, Parameter(allow_leading_hyphen=True)]
JsonFlag = Annotated[bool, Parameter(negative="", help="Print one JSON value and nothing else.")]


def print_json(value: object) -> None:
    """As bytes, so that the output is the same in any locale."""
    sys.stdout.flush()
    sys.stdout.buffer.write(msgspec.json.encode(value) + b"\n")
    sys.stdout.buffer.flush()


def plain(text: str) -> str:
    """Users' text with its control characters made harmless to a terminal."""
    return "".join(mark if mark.isprintable() else " " for mark in text)


def with_store(action: Callable[["Store"], Awaitable[T]]) -> T:
    """Run `action` on the Redis that is named, or else on the embedded one."""
    from contest.store.blocking import run_on_store

    with redis_url() as url:
        return run_on_store(url, action)
