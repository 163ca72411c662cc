"""Small helpers for text on a page."""

from collections.abc import Iterable
from itertools import groupby

from contest.projections.state import State
from contest.words import Words


def one_line(text: str) -> str:
    return " ".join(text.split())


def joined(*parts: str) -> str:
    return " · ".join(one_line(part) for part in parts if part)


def voided_remark(state: State, problem: int, words: Words) -> str:
    if problem not in state.voided:
        return ""
    return words.say("print.common.awarded" if state.voided[problem] else "print.common.voided")


def spans(numbers: Iterable[int]) -> str:
    """Such as `1–4, 7, 9, 10`."""
    parts: list[str] = []
    for _, pairs in groupby(enumerate(sorted(numbers)), lambda pair: pair[1] - pair[0]):
        run = [str(number) for _, number in pairs]
        parts += [f"{run[0]}–{run[-1]}"] if len(run) > 2 else run
    return ", ".join(parts)
