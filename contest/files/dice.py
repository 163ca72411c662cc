"""Seeded chance for samples."""

from collections.abc import Iterable
from hashlib import blake2b
from typing import TypeVar

T = TypeVar("T")


class Dice:
    """Random numbers from a hash, so that a seed gives the same ones in every version of Python."""

    def __init__(self, seed: int | str) -> None:
        self._state = str(seed).encode()

    def below(self, limit: int) -> int:
        self._state = blake2b(self._state, digest_size=16).digest()
        return int.from_bytes(self._state) % limit

    def shuffled(self, items: Iterable[T]) -> list[T]:
        return sorted(items, key=lambda _: self.below(2**64))
