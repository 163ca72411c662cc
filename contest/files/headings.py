"""The columns of each list, and what people call them in English and Czech."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from typing import NamedTuple

from contest.files.pupils import may_hold_names, name_columns

TOTAL = re.compile(
    r"(celkem|součet|total|sum)[\d\s:]*+(týmů|týmy|teams|příkladů|problems)?[\d\s:]*", re.IGNORECASE
)
"""The label of a row under a list. Use with `fullmatch`."""

_LONGEST_HEADING = 100


class ListColumn(NamedTuple):
    """`headings` are joined by commas; the second is the Czech one that messages offer. The
    `vague` ones count only if nothing better is there."""

    name: str
    headings: str
    vague: str = ""
    required: bool = False
    if_missing: str = ""
    """The catalogue's key for the advice that is shown if only this column is missing."""
    finder: Callable[[Sequence[str]], list[int]] | None = None
    """Picks from a header in place of `headings`. Such a column may repeat, as `Member 1` does."""
    resembles: Callable[[str], bool] | None = None
    """Whether to warn that a heading was passed over."""


def heading_key(heading: str) -> str:
    """Without case, accents, spaces, punctuation, or a remark in brackets."""
    text = unicodedata.normalize("NFKD", heading[:_LONGEST_HEADING].casefold())
    return re.sub(r"\(.*\)|\[.*\]|[\W_]", "", text) or text.strip()


TEAM_NUMBER = ListColumn(
    "number",
    "number, číslo, team number, číslo týmu, č. týmu, team no, startovní číslo, číslo družstva",
    "no, nr, num, č, #, id, team id, id týmu, team, tým, poř. č., pořadové číslo",
    required=True,
    if_missing="fault.number_by_rows",
)
TEAM_COLUMNS = (
    TEAM_NUMBER,
    ListColumn(
        "name",
        "name, název, team name, název týmu, jméno týmu, název družstva",
        "team, tým, družstvo, jméno",
        required=True,
    ),
    ListColumn("school", "school, škola, school name, název školy"),
    ListColumn("category", "category, kategorie", "kat"),
    ListColumn("members", "members, členové", finder=name_columns, resembles=may_hold_names),
    ListColumn("guest", "guest, host, guests, hosté, mimo soutěž, hostující tým, guest team"),
)
ROOM = ListColumn(
    "room",
    "room, místnost, učebna, classroom, soutěžní místnost",
    "sál, hall, site, venue, místo, soutěžní místo",
    required=True,
    if_missing="fault.room_or_capacity",
)
SITE = ListColumn(
    "site",
    "site, soutěžní místo, místo konání, místo soutěže, soutěžní město, venue",
    "místo, město, town, city",
)
PROBLEM_COLUMNS = (
    ListColumn(
        "number",
        "number, číslo, problem number, problem no, číslo příkladu, číslo úlohy, č. příkladu",
        "no, nr, num, č, #, id, problem, příklad, úloha",
        required=True,
    ),
    ListColumn(
        "answer",
        "answer, výsledek, odpověď, správná odpověď, správný výsledek, correct answer",
        "result, solution, řešení",
    ),
    ListColumn(
        "text",
        "text, zadání, problem text, text příkladu, text úlohy, znění",
        "question, otázka, problem, příklad, úloha",
    ),
)
