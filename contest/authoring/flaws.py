"""What the checks of a game find, and where in its file."""

import inspect
from collections.abc import Callable
from typing import Literal, NamedTuple

Kind = Literal[
    "cannot be loaded",
    "fails",
    "is not deterministic",
    "changes its input",
    "changes a withdrawn team",
    "leaks a secret",
    "lacks words",
    "is too slow",
]


class Flaw(NamedTuple):
    kind: Kind
    place: str
    detail: str


def place_of(function: Callable[..., object]) -> str:
    """Such as `round(), /home/eva/stamps/stamps.py, line 94`."""
    code = getattr(inspect.unwrap(function), "__code__", None)
    where = f", {code.co_filename}, line {code.co_firstlineno}" if code else ""
    return f"{function.__name__}(){where}"
