"""Small helpers for text on a page."""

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
