"""Finds a page's running header and footer, from its rows of ink and the other pages' text."""

import re
from collections.abc import Callable, Mapping
from itertools import pairwise
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from PIL.Image import Image

_FOOTER_GAP_MM = 20
_FOOTER_MM, _PAGE_NUMBER_MM = 20, 12
_HEADER_GAP_MM = 3
_HEADER_MM, _RULED_HEADER_MM = 22, 45  # From the top. Text usually starts 25 mm down.
_PAGE_NUMBER = re.compile(
    r"\W*(?:(?:str(?:ana|ánka)?|page)\W*)?\d+(?:\s*(?:/|ze?|of)\s*\d+)?\W*", re.IGNORECASE
)

BandTexts = Callable[[int, int], Mapping[int, str]]
"""The text between two rows, by the page's distance from this one, which is 0."""


def body_rows(ink: "Image", px_per_mm: float, texts: BandTexts) -> tuple[int, int]:
    """The rows from below the header to above the footer."""
    rows = bytes(ink.getprojection()[1])
    bands = [found.span() for found in re.finditer(b"\1+", rows)]
    top, bottom = 0, ink.height
    for (start, end), (following, _) in pairwise(bands):
        gap, below = (following - end) / px_per_mm, (bands[-1][1] - following) / px_per_mm
        if end < ink.height / 6:
            width = sum(ink.crop((0, start, ink.width, end)).getprojection()[0])
            is_a_rule = end - start < px_per_mm and width > ink.width / 2
            is_high = end / px_per_mm <= (_RULED_HEADER_MM if is_a_rule else _HEADER_MM)
            if is_high and (is_a_rule or gap >= _HEADER_GAP_MM) and _repeats(texts(0, end)):
                top = end
        if following > ink.height * 0.8 and gap >= _FOOTER_GAP_MM and below <= _FOOTER_MM:
            footers = texts(following, ink.height)
            if _repeats(footers) or (
                below <= _PAGE_NUMBER_MM and _PAGE_NUMBER.fullmatch(footers[0])
            ):
                bottom = end
    return (top, bottom) if top < bottom else (0, bottom)


def _repeats(texts: Mapping[int, str]) -> bool:
    """On most of the other pages, the same but for a number that counts the pages."""
    own = re.split(r"([0-9]{1,4})", texts[0])

    def is_alike(distance: int) -> bool:
        other = re.split(r"([0-9]{1,4})", texts[distance])
        numbers = zip(own[1::2], other[1::2], strict=False)
        return own[::2] == other[::2] and all(int(b) - int(a) in (0, distance) for a, b in numbers)

    others = [is_alike(distance) for distance in texts if distance]
    return bool(texts[0] and others) and sum(others) >= len(others) * 2 / 3
