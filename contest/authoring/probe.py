"""Calls a game's functions, and watches whether they are pure."""

import re
import sys
from collections.abc import Callable, Mapping, Set
from dataclasses import fields, is_dataclass
from hashlib import sha256
from types import ModuleType
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import astuple

from contest.authoring.flaws import Flaw, Kind, place_of
from contest.errors import GameError
from contest.plugin.picture import Picture
from contest.plugin.world import WorldGame
from contest.projections.world import AnyGame, Snapshot

T = TypeVar("T")
Function = Callable[..., object]

_OPAQUE = re.compile(r"(\w+) object at 0x")
_NOT_STATE = re.compile("__.*|forms|words")


class Probe:
    def __init__(self, game: AnyGame) -> None:
        self.game = game
        self.flaws: dict[tuple[Kind, str], Flaw] = {}
        self.moment = ""

    def report(self, kind: Kind, function: Function, detail: str) -> None:
        """Only the first of a kind in a function."""
        place = place_of(function)
        self.flaws.setdefault((kind, place), Flaw(kind, place, f"{detail} ({self.moment})"))

    def call(self, function: Function, given: object, action: Callable[[], T]) -> T | None:
        """`action` has the engine call `function` on what is `given`. None if it fails."""
        try:
            return self._run(function, given, action)
        except GameError as error:
            self.report("fails", function, error.cause.partition(": ")[2])
            return None

    def _run(self, function: Function, given: object, action: Callable[[], T]) -> T:
        before, kept = _shown(given), self._kept()
        result = action()
        first = _shown(result)
        if opaque := _OPAQUE.search(first):
            detail = f"a {opaque[1]} cannot be compared with another. Make it a frozen `Struct`"
            self.report("is not deterministic", function, detail)
        elif _shown(given) != before:
            detail = "build a new value with `replace`, or an undo cannot bring the old one back"
            self.report("changes its input", function, detail)
        elif changed := [name for name, now in self._kept().items() if kept.get(name) != now]:
            detail = f"it keeps state in `{changed[0]}`, which an undo cannot take back"
            self.report("is not deterministic", function, f"{detail}. Keep it in the world")
        elif _shown(action()) != first:
            detail = "the same arguments gave two results. Use `now.chance` and `now.time`"
            self.report("is not deterministic", function, detail)
        return result

    def _kept(self) -> dict[str, str]:
        """The variables of the game's object, of its classes and of their modules."""
        classes = [each for each in type(self.game).__mro__ if each not in WorldGame.__mro__]
        homes = [("self.", self.game), *((f"{each.__name__}.", each) for each in classes)]
        homes += [("", sys.modules[each.__module__]) for each in classes]
        return {
            prefix + name: repr(value)
            for prefix, home in homes
            for name, value in vars(home).items()
            if not (callable(value) or _NOT_STATE.fullmatch(name) or type(value) is ModuleType)
        }


class Recorder(Probe):
    """It only notes each call's function and what it gave, to compare with another process."""

    def __init__(self, game: AnyGame) -> None:
        super().__init__(game)
        self.transcript: list[tuple[str, str]] = []

    def _run(self, function: Function, given: object, action: Callable[[], T]) -> T:
        result = action()
        digest = sha256(_in_order(result).encode()).hexdigest()[:16]
        self.transcript.append((place_of(function), digest))
        return result


def _shown(value: object) -> str:
    return repr(value.world if isinstance(value, Snapshot) else value)


def _in_order(value: object) -> str:
    """As `repr`, with sets and dicts sorted. Their order does no harm until something uses it."""
    if isinstance(value, Snapshot):
        return _in_order((value.world.players, value.world.common))
    if isinstance(value, Picture):
        return repr(value)
    if isinstance(value, Struct):
        return _in_order(astuple(value))
    if is_dataclass(value):
        return _in_order([getattr(value, field.name) for field in fields(value)])
    if isinstance(value, Mapping | Set):
        items = value.items() if isinstance(value, Mapping) else value
        return f"{{{','.join(sorted(map(_in_order, items)))}}}"
    if isinstance(value, list | tuple):
        return f"({','.join(map(_in_order, value))})"
    return repr(value)
