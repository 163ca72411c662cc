"""The order of names and categories: the language's alphabet, and numbers by their value."""

import re
import unicodedata
from collections.abc import Callable

from contest.words import Words

SortKey = tuple[list[tuple[int, int, int]], str, str]

_SIGN, _NUMBER, _LETTER = range(3)


def sort_key(words: Words) -> Callable[[str], SortKey]:
    """In Czech: 6., 10., Česká Lípa, Hradec, Cheb. Case and other accents only break ties."""
    pairs = map(str.split, words.section("language")["letters_after"])
    after = {letter: before for before, letter in pairs}
    token = re.compile("|".join([*sorted(after, key=len, reverse=True), r"[0-9]{1,30}", "."]))

    def weight(mark: str) -> tuple[int, int, int]:
        if mark in after:
            return _LETTER, ord(after[mark]), 1
        if mark.isdecimal():
            return _NUMBER, int(mark), 0
        return _LETTER if mark.isalpha() else _SIGN, ord(unicodedata.normalize("NFD", mark)[0]), 0

    def key(text: str) -> SortKey:
        folded = unicodedata.normalize("NFC", text).casefold()
        return [weight(mark) for mark in token.findall(folded)], folded, text

    return key
