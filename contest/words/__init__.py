"""The catalogue: every sentence that reaches a page or a printout, in a TOML file per language.

A game adds its own, which win in its contests. In a text, `{team}` is a value as it is,
`{n:number}`, `{n:signed}` and `{n:ordinal}` are numbers written out, and `{n|point|points}` is
the form that goes with `n`. `pages/shared/words.js` reads the same syntax.
"""

import re
import tomllib
from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from contest.errors import BadInputError, WordedError
from contest.plugin.installed import RELEASED_TOGETHER, game_named, installed_games

PLACEHOLDER = re.compile(r"{(\w+)(?::(\w+)|\|([^}]*))?}")
NO_BREAK = "\N{NO-BREAK SPACE}"

_CORE = Path(__file__).parent
_SERVER_ONLY = (
    *("ready.", "alert.", "deed.", "fate.", "history.", "print.", "score_part.", "site."),
    *("fault.", "doubt.", "change.", "noun.", "upload."),
)
_FAULTS = ("formulaFault.", "attachmentFault.")
_BEFORE_A_NOUN = re.compile(r"(?<=:number}) (?={\w+\|)")


@cache
def languages() -> tuple[str, ...]:
    return tuple(sorted(path.stem for path in _CORE.glob("*.toml")))


if TYPE_CHECKING:
    Language = str
else:  # Flags, queries and OpenAPI then offer exactly the languages that have a file.
    Language = Literal[languages()]


class Words:
    """One language's words. Where `game` has its own wording of a core sentence, that wins."""

    def __init__(self, language: Language = "en", game: str = "") -> None:
        if language not in languages():
            raise BadInputError(f"There is no language {language!r}: use {', '.join(languages())}.")
        self.language, self._game = language, game
        self._texts = _catalogue(language, game)

    def say(self, key: str, /, **values: object) -> str:
        return self._filled(key, self._texts[key], values)

    def each(self, key: str, /, **values: object) -> list[str]:
        """The same, for a key that holds a list of sentences."""
        texts = self._texts[key]
        return [self._filled(key, t, values) for t in ([texts] if type(texts) is str else texts)]

    def cause(self, error: BadInputError) -> str:
        return self.say(error.key, **error.values) if isinstance(error, WordedError) else str(error)

    def has(self, key: str) -> bool:
        return key in self._texts

    def section(self, name: str) -> dict[str, Any]:
        """The texts under a name, unfilled, in nested tables."""
        tables: dict[str, Any] = {}
        for key, text in self._texts.items():
            if key.startswith(f"{name}."):
                *path, last = key.removeprefix(f"{name}.").split(".")
                table = tables
                for part in path:
                    table = table.setdefault(part, {})
                table[last] = text
        return tables

    def number(self, value: int) -> str:
        return f"{value:,}".replace(",", self._texts["language.thousands"])

    def decimal(self, value: float) -> str:
        return f"{value:.1f}".replace(".", self._texts["language.decimal"])

    def desk(self, role: str, number: int | None) -> str:
        """Such as `Checker 2`. The chief and a lead have no number."""
        return f"{self.say(f'role.{role}')} {number or ''}".strip()

    def _filled(self, key: str, text: str, values: Mapping[str, Any]) -> str:
        """A game's words are its author's, so a fault in them is bad input."""
        try:
            return self._fill(text, values)
        except (KeyError, TypeError, ValueError) as error:
            if not (self._game and key in game_named(self._game).texts(self.language)):
                raise
            cause = "only a number takes a style or forms"
            if isinstance(error, KeyError):
                known = ", ".join(f"{{{name}}}" for name in values) or "none"
                cause = f"nothing fills {{{error.args[0]}}}. The blanks that it may have: {known}"
            place = f"words[{self.language!r}][{key.removeprefix('game.')!r}]"
            raise BadInputError(
                f"The game {self._game!r}, {place}: in {text!r}, {cause}."
            ) from None

    def _fill(self, text: str, values: Mapping[str, Any]) -> str:
        def filled(match: re.Match[str]) -> str:
            name, style, forms = match.groups()
            value = values[name]
            if forms is not None:
                return self._form(value, "plural_rules", forms.split("|"))
            match style:
                case "number":
                    return self.number(value)
                case "signed":
                    return f"{value:+}"
                case "ordinal":
                    endings = self._texts["language.ordinal_endings"]
                    return f"{value}{self._form(value, 'ordinal_rules', endings)}"
            return str(value)

        return PLACEHOLDER.sub(filled, text)

    def _form(self, number: int, rules: str, forms: list[str]) -> str:
        """The form of the first rule that matches the number's digits, or else the last form."""
        for rule, form in zip(self._texts[f"language.{rules}"], forms, strict=False):
            if re.fullmatch(rule, str(abs(number))):
                return form
        return forms[-1]


def for_pages(without: tuple[str, ...] = ()) -> dict[str, object]:
    """By language: the `texts` that pages use, and each game's overrides of them. `without` names
    sections to leave out."""
    left_out = (*_SERVER_ONLY, *_FAULTS, *(f"{section}." for section in without))

    def shown(texts: Mapping[str, object]) -> dict[str, object]:
        return {key: text for key, text in texts.items() if not key.startswith(left_out)}

    def one(language: str) -> dict[str, object]:
        texts = shown(_catalogue(language, ""))
        games = {
            game.name: {
                key: text
                for key, text in shown(_catalogue(language, game.name)).items()
                if text != texts.get(key)
            }
            for game in installed_games()
        }
        return {"texts": texts, "games": games}

    return {language: one(language) for language in languages()}


@cache
def read_texts(path: Path) -> dict[str, Any]:
    """One file's texts by their dotted keys."""

    def flat(table: Mapping[str, Any], prefix: str) -> Iterator[tuple[str, Any]]:
        for name, value in table.items():
            if isinstance(value, dict):
                yield from flat(value, f"{prefix}{name}.")
            else:
                yield prefix + name, value

    return dict(flat(tomllib.loads(path.read_text("utf-8")), ""))


@cache
def _catalogue(language: str, game: str) -> dict[str, Any]:
    texts: dict[str, Any] = {}
    for name in RELEASED_TOGETHER:
        texts |= game_named(name).texts(language)
    texts |= read_texts(_CORE / f"{language}.toml")
    if game:
        own = game_named(game)
        texts |= read_texts(_CORE / "world" / f"{language}.toml") if own.moves else {}
        texts |= own.texts(language)
    short_words = texts["language.never_last_on_a_line"]
    return {
        key: _unbroken(text, short_words) if key.startswith(("print.", "game.rules")) else text
        for key, text in texts.items()
    }


def _unbroken(text: str | list[str], short_words: list[str]) -> object:
    """In print, a line ends neither between a number and its noun nor after a short word."""
    if isinstance(text, list):
        return [_unbroken(each, short_words) for each in text]
    if short_words:
        text = re.sub(rf"(?i)(?<!\S)({'|'.join(short_words)}) ", rf"\1{NO_BREAK}", text)
    return _BEFORE_A_NOUN.sub(NO_BREAK, text)
