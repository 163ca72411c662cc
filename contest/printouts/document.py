"""A finished file, not yet written anywhere."""

from typing import NamedTuple


class Document(NamedTuple):
    name: str
    content: bytes
    pages: int = 0  # Of a PDF.
    warnings: tuple[str, ...] = ()
