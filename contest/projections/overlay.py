"""Changes laid over a table, so that a draft costs only what it touches."""

from collections.abc import Callable, Iterator, MutableMapping
from typing import TypeVar

K = TypeVar("K")
V = TypeVar("V")


class Overlay(MutableMapping[K, V]):
    """Reads fall through to `base`; writes stay here until `commit`.

    Where values are changed in place, `copy` gives the overlay its own at the first read.
    """

    __slots__ = ("_base", "_changes", "_copy")

    def __init__(self, base: MutableMapping[K, V], copy: Callable[[V], V] | None = None) -> None:
        self._base = base
        self._changes: dict[K, V] = {}
        self._copy = copy

    def __getitem__(self, key: K) -> V:
        changes = self._changes
        if key in changes:
            return changes[key]
        if self._copy is None:
            return self._base[key]
        value = changes[key] = self._copy(self._base[key])
        return value

    def __setitem__(self, key: K, value: V) -> None:
        self._changes[key] = value

    def __delitem__(self, key: K) -> None:
        raise TypeError("nothing is erased from a fold's tables")

    def __contains__(self, key: object) -> bool:
        return key in self._changes or key in self._base

    def __iter__(self) -> Iterator[K]:
        return iter([*self._base, *self._added()])

    def __len__(self) -> int:
        return len(self._base) + len(self._added())

    def _added(self) -> list[K]:
        return [key for key in self._changes if key not in self._base]

    def commit(self) -> None:
        if self._changes:
            self._base.update(self._changes)
