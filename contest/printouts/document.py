"""A finished file, not yet written anywhere."""

from collections.abc import Callable
from typing import NamedTuple

from contest.words import Words

FileReader = Callable[[str], bytes]
"""Gives one of the organiser's files, by the hash that the set-up holds."""


class Notice(NamedTuple):
    """A warning, which a page words for itself as `warning.<kind>`."""

    kind: str
    subject: str = ""

    def __str__(self) -> str:
        return Words().say(f"warning.{self.kind}", subject=self.subject)


class Document(NamedTuple):
    name: str
    content: bytes
    pages: int = 0  # Of a PDF.
    warnings: tuple[Notice, ...] = ()
