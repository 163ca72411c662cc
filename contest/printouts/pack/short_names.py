"""Teams' names, short enough for a slip."""

from collections.abc import Mapping
from itertools import zip_longest

from contest.printouts.text import one_line

LETTERS = 28
_TAIL_LETTERS = 12


def short_names(names: Mapping[int, str]) -> dict[int, str]:
    """Where names begin alike, each keeps the part at which it first differs from the others."""
    ordered = sorted((one_line(name), number) for number, name in names.items())
    short = {}
    for index, (name, number) in enumerate(ordered):
        others = {other for other, _ in ordered[max(0, index - 1) : index + 2]} - {name}
        shared = max((_shared_letters(name, other) for other in others), default=0)
        short[number] = _shortened(name, shared)
    return short


def _shared_letters(one: str, other: str) -> int:
    return next(n for n, (a, b) in enumerate(zip_longest(one, other)) if a != b)


def _shortened(name: str, shared: int) -> str:
    if len(name) <= LETTERS:
        return name
    if shared < LETTERS - 1:
        return f"{name[: LETTERS - 1]}…"
    word = max(name.rfind(" ", 0, shared + 1), shared - _TAIL_LETTERS // 2)
    tail = name[word : word + _TAIL_LETTERS]
    return f"{name[: LETTERS - 1 - len(tail)]}…{tail}"
