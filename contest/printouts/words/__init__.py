"""The printouts' words. Each language is one TOML file beside this one."""

import re
import tomllib
from collections.abc import Iterable
from functools import cache
from itertools import groupby
from pathlib import Path
from string import Formatter
from typing import Any, Literal

Language = Literal["en", "cs"]


class Words(Formatter):
    """In a phrase, `{n:bod|body|bodů}` is a number with its noun: for 1, for 2 to 4, and else."""

    def __init__(self, language: Language) -> None:
        self.language = language
        self.phrases: dict[str, Any] = _phrases(language)

    def say(self, key: str, /, **values: object) -> str:
        """The phrase at a dotted key, filled in. Values are never read as phrases."""
        section, _, name = key.partition(".")
        return self.format(self.phrases[section][name], **values)

    def number(self, value: int) -> str:
        return f"{value:,}".replace(",", self.phrases["common"]["thousands"])

    def decimal(self, value: float) -> str:
        return f"{value:.1f}".replace(".", self.phrases["common"]["decimal"])

    def desk(self, desk: str | None) -> str:
        """A desk's name. Where a team or problem has no desk, there is nothing to say."""
        if desk is None:
            return ""
        role, _, number = desk.partition("-")
        return f"{self.say(f'roles.{role}')} {number}".strip()

    def place(self, rank: int) -> str:
        ending = "th" if rank % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(rank % 10)
        return self.say("common.place", rank=rank, ending=ending or "th")

    def format_field(self, value: Any, format_spec: str) -> str:
        if "|" not in format_spec:
            return format(value, format_spec)
        forms = format_spec.split("|")
        form = 0 if abs(value) == 1 else 1 if 2 <= abs(value) <= 4 else -1
        return f"{self.number(value)}\N{NO-BREAK SPACE}{forms[form]}"


@cache
def _phrases(language: Language) -> dict[str, Any]:
    text = Path(__file__).with_name(f"{language}.toml").read_text("utf-8")
    if language == "cs":  # A Czech line must not end in a word of one letter.
        text = re.sub(r"(?<=\s[aikosuvzAIKOSUVZ]) ", "\N{NO-BREAK SPACE}", text)
    return tomllib.loads(text)


def one_line(text: str) -> str:
    return " ".join(text.split())


def joined(*parts: str) -> str:
    return " · ".join(one_line(part) for part in parts if part)


def spans(numbers: Iterable[int]) -> str:
    """Such as `1–4, 7, 9, 10`."""
    parts: list[str] = []
    for _, pairs in groupby(enumerate(sorted(numbers)), lambda pair: pair[1] - pair[0]):
        run = [str(number) for _, number in pairs]
        parts += [f"{run[0]}–{run[-1]}"] if len(run) > 2 else run
    return ", ".join(parts)
