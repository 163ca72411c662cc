"""Pupils' names: which columns of a registration hold them, and nothing but names from those.

A heading is read word by word, without case or accents, since every form words its own.
"""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

_CAPTAIN = re.compile(r"kapitan(a|ka|ky)?|captain")
_PUPIL = re.compile(
    r"clen(a|u|ove|ka|ky)?|za(k|ka|ku|ci|kyne)|student(s|a|u|i|ka|ky)?|soutezici(ho|ch)?"
    r"|hrac(e|u|i)?|ucastni(k|ka|ku|ci)|(member|pupil|player|participant|contestant)s?"
    rf"|{_CAPTAIN.pattern}|teammembers?|clen(ove)?tymu|jmena(clenu|zaku)"
)
_GIVEN_NAME = re.compile(r"jmen[oa]|krestni|names?|first|given|firstname|forename")
_SURNAME = re.compile(r"prijmeni|surnames?|last|family|lastname")
_FILLER = re.compile(
    r"[0-9]+|st|nd|rd|th|[ivabcdes]|ii|iii|iv|no|and|of|the|full|cel[ea]|team|tymu|druzstva|other"
    r"|(prvni|druh[ye]|treti|ctvrt[ye]|pat[ye]|dalsi|ostatni)(ho|ch)?|second|third|fourth|fifth"
)
_DETAIL = re.compile(
    r"e?mail\w*|tel|telefon\w*|mobil\w*|phone|kontakt\w*|contact|rocnik\w*|trid[ay]|grade|class"
    r"|year|vek|age|narozeni|birth\w*|datum|date|adresa|address|bydliste|skol[ay]|school|pohlavi"
    r"|gender|trick[oa]|shirt|velikost|size|dieta|diet\w*|strava|alergie|allerg\w*|obed|lunch"
    r"|souhlas\w*|consent|gdpr|podpis|signature|pocet|count|number|poznamk[ay]|notes?"
    r"|ucitel\w*|teacher|doprovod\w*|rodic\w*|parent|zastupce"
)
_ASIDE = re.compile(r"[0-9]+|bez|vcetne|max|nejvyse|with|without|including|no|not")
"""These make a remark an instruction, as in `Členové (bez učitele)`."""
_BRACKETS = re.compile(r"\(.*\)|\[.*\]", re.DOTALL)
_CONTACT = re.compile(r"(?<![^\s,;(<])[^\s,;(<@]++@[^\s,;)>]+|\+?[0-9](?: ?[0-9]){8,}")
_LONGEST_HEADING = 200


class _Heading(NamedTuple):
    pupil: tuple[str, ...]
    """The heading without its words for a name. It is the same in all the columns of one pupil."""
    part: Literal["whole", "given", "surname"]


def name_columns(headings: Sequence[str]) -> list[int]:
    """The positions of the columns of names. Beside `Člen 1` or `Člen 1 (jméno)`, a `Člen 1` with
    any other remark is about something else."""
    likely = {at: _words(heading) for at, heading in enumerate(headings) if _holds_names(heading)}
    sure = [
        at for at, (_, remark) in likely.items() if not remark or any(map(_is_name_word, remark))
    ]
    settled = [likely[at][0] for at in sure]
    return [at for at, (words, _) in likely.items() if at in sure or words not in settled]


def _holds_names(heading: str) -> bool:
    """True of `Kapitán` and `Jméno 1. člena`, and not of `Člen 1 (e-mail)` or `Počet členů`."""
    words, remark = _words(heading)
    if _any(_DETAIL, remark) and not (any(map(_is_name_word, remark)) or _any(_ASIDE, remark)):
        return False
    if not all(_is_name_word(w) or _PUPIL.fullmatch(w) or _FILLER.fullmatch(w) for w in words):
        return False
    is_numbered_name = any(map(_is_name_word, words)) and any(map(str.isdigit, words))
    return _any(_PUPIL, words) or (is_numbered_name and not {"team", "tymu"} & {*words})


def may_hold_names(heading: str) -> bool:
    words, remark = _words(heading)
    return _any(_PUPIL, words) and not _any(_DETAIL, words + remark)


def without_contacts(text: str) -> str:
    """The text less any e-mail address or telephone number, and the brackets around one."""
    rest = _CONTACT.sub("", text)
    return text if rest == text else re.sub(r" ?[(<][\s,;]*[)>]| (?=,)", "", rest)


def names_in(cells: Iterable[tuple[str, str]]) -> list[str]:
    """The pupils in a team's cells, each given as its column's heading and its text. A given name
    and a surname in neighbouring columns are one pupil. A captain listed again is there once."""
    names: list[str] = []
    captains: list[int] = []
    half: _Heading | None = None
    for written, text in cells:
        heading = _heading(written)
        lines = [" ".join(line.strip(", ").split()) for line in text.split("\n")]
        lines = [line for line in lines if any(map(str.isalpha, line))] or [""]
        if half and half.pupil == heading.pupil and heading.part not in (half.part, "whole"):
            both = [names[-1], *lines] if half.part == "given" else [*lines, names[-1]]
            names[-1], half = " ".join(filter(None, both)), None
            continue
        if "captain" in heading.pupil:
            captains.append(len(names))
        names += lines
        half = None if heading.part == "whole" else heading
    others = ",".join(name for at, name in enumerate(names) if at not in captains)
    twice = [at for at in captains if names[at] in map(str.strip, others.split(","))]
    return [name for at, name in enumerate(names) if name and at not in twice]


@lru_cache(maxsize=256)
def _heading(written: str) -> _Heading:
    words = [word for part in _words(written) for word in part]
    given, surname = _any(_GIVEN_NAME, words), _any(_SURNAME, words)
    if surname and {"last", "family"} & {*words} and not {"first", "given"} & {*words}:
        given = False  # The "name" of "last name".
    pupil = [word for word in words if word.isdigit()] + ["captain"] * _any(_CAPTAIN, words)
    return _Heading(tuple(pupil), "whole" if given == surname else "given" if given else "surname")


def _words(heading: str) -> tuple[list[str], list[str]]:
    """Those outside brackets, and those inside."""
    text = unicodedata.normalize("NFKD", heading[:_LONGEST_HEADING].casefold())
    text = "".join(mark for mark in text if not unicodedata.combining(mark))
    outside, inside = _BRACKETS.sub(" ", text), " ".join(_BRACKETS.findall(text))
    return re.findall(r"[^\W\d_]+|[0-9]+", outside), re.findall(r"[^\W\d_]+|[0-9]+", inside)


def _is_name_word(word: str) -> bool:
    return bool(_GIVEN_NAME.fullmatch(word) or _SURNAME.fullmatch(word))


def _any(pattern: re.Pattern[str], words: list[str]) -> bool:
    return any(map(pattern.fullmatch, words))
