"""The columns of each list, and what people call them in English and Czech."""

import re
from typing import NamedTuple

TOTAL = re.compile(
    r"(celkem|součet|total|sum)[\d\s:]*+(týmů|týmy|teams|příkladů|problems)?[\d\s:]*", re.IGNORECASE
)
"""The label of a row under a list. Use with `fullmatch`."""


class Column(NamedTuple):
    """`headings` are joined by commas. The `vague` ones count only if nothing better is there."""

    name: str
    headings: str
    vague: str = ""
    required: bool = False
    repeats: bool = False  # As `Member 1`, `Member 2`.


# The second heading of each is the Czech one that messages offer.
TEAM_COLUMNS = (
    Column(
        "number",
        "number, číslo, team number, číslo týmu, č. týmu, team no, startovní číslo, číslo družstva",
        "no, nr, num, č, #, id, team id, id týmu, team, tým, poř. č., pořadové číslo",
        required=True,
    ),
    Column(
        "name",
        "name, název, team name, název týmu, jméno týmu, název družstva",
        "team, tým, družstvo, jméno",
        required=True,
    ),
    Column("school", "school, škola, school name, název školy"),
    Column("category", "category, kategorie", "kat"),
    Column(
        "members",
        "members, členové, member, člen, team members, členové týmu, člen týmu, pupils, pupil,"
        " students, student, žáci, žák, studenti, soutěžící, jména členů, jména žáků",
        repeats=True,
    ),
)
PROBLEM_COLUMNS = (
    Column(
        "number",
        "number, číslo, problem number, problem no, číslo příkladu, číslo úlohy, č. příkladu",
        "no, nr, num, č, #, id, problem, příklad, úloha",
        required=True,
    ),
    Column("piece", "piece, kostka, dílek", required=True),
    Column(
        "answer",
        "answer, výsledek, odpověď, správná odpověď, správný výsledek, correct answer",
        "result, solution, řešení",
    ),
    Column(
        "text",
        "text, zadání, problem text, text příkladu, text úlohy, znění",
        "question, otázka, problem, příklad, úloha",
    ),
)
