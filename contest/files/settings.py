"""The contest file's TOML, with a place for every key and a check for every value."""

import json
import re
import tomllib
import unicodedata
from collections.abc import Collection, Iterable, Mapping
from pathlib import Path
from typing import Any, TypeVar

import msgspec
from msgspec import Struct, inspect

from contest.errors import BadInputError
from contest.files.durations import parse_duration
from contest.files.faults import (
    PlacedError,
    Report,
    any_of,
    in_line,
    shortened,
    suggestion,
)
from contest.files.limits import MAX_CONTEST_FILE_BYTES
from contest.files.text import read_text
from contest.words.speaking import say

S = TypeVar("S", bound=Struct)

_MAX_DOTS_IN_A_KEY = 20
_KEY_PART = r"""(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')"""
_DEEP_KEY = re.compile(
    rf"(?:^|[\[{{,])[ \t]*+(?:{_KEY_PART}[ \t]*+\.[ \t]*+){{{_MAX_DOTS_IN_A_KEY}}}", re.MULTILINE
)
_KEY_LINE = re.compile(
    rf"\s*+(?P<heading>\[*+)\s*+(?P<keys>{_KEY_PART}(?:\s*+\.\s*+{_KEY_PART})*+)\s*+[\]=]"
)
_HINTS = {
    "[„“”‚‘’]": "fault.use_straight_quotes",
    r"\\": "fault.use_slashes",
    r"^\[rooms\.[^\"']*[^!-~]": "fault.quote_the_name",
    "\xa0": "fault.no_break_space",
    r"""=\s*[^\s"'\[][^"']*$""": "fault.quote_the_text",
}


Keys = tuple[str, ...]
"""Where a value is, such as `("rooms", "M1", "drawers")`."""


class Settings:
    """A parsed contest file. `layout` has the keys that each section takes; the top level is the
    section with no name. One that `is_confined` was uploaded, and can name only the files beside
    it."""

    def __init__(
        self,
        path: Path,
        layout: Mapping[str, Collection[str]],
        report: Report,
        *,
        is_confined: bool = False,
    ) -> None:
        self.path, self._layout, self.report, self._is_confined = path, layout, report, is_confined
        self.text = text = unicodedata.normalize("NFC", read_text(path, MAX_CONTEST_FILE_BYTES))
        self._lines = text.split("\n")
        self._top = self._parse(text)
        self._line_of = _lines_of_keys(self._lines)

    def _parse(self, text: str) -> dict[str, Any]:
        too_deep = PlacedError(self.path, say("fault.too_deep"))
        if _DEEP_KEY.search(text):  # Memory grows with the square of a dotted key's length.
            raise too_deep
        try:
            return tomllib.loads(text)
        except RecursionError:
            raise too_deep from None
        except tomllib.TOMLDecodeError as error:
            cause = shortened(str(error).rpartition(" (at ")[0]).lower()
            at = re.search(r"\(at line (\d+), column \d+\)$", str(error))
            number = int(at[1]) if at else text.rstrip().count("\n") + 1
            line = self._lines[number - 1].strip(" \t")
            hints = [say(hint) for sign, hint in _HINTS.items() if re.search(sign, line[:200])]
            if "overwrite" in cause or "twice" in cause:
                hints = [say("fault.set_twice")]
            cause = say("fault.not_toml", line=shortened(line), cause=cause)
            raise PlacedError(in_line(self.path, number), ". ".join([cause, *hints[:1]])) from None
        except ValueError:
            raise PlacedError(self.path, say("fault.too_many_digits")) from None

    def value(self, *keys: str) -> object:
        """None if it is not set."""
        found: object = self._top
        for key in keys:
            found = found.get(key) if isinstance(found, dict) else None
        return found

    def place(self, *keys: str) -> str:
        """Such as `contest.toml, line 9, rules.hand = 0`."""
        lines = (self._line_of.get(keys[:length]) for length in range(len(keys), 0, -1))
        line, value = next(filter(None, lines), None), self.value(*keys)
        name = shortened(".".join(map(toml_key, keys)))
        if value is not None and not isinstance(value, dict):
            name += f" = {_written(value)}"
        return f"{in_line(self.path, line) if line else self.path}, {name}"

    def section(self, *keys: str, like: str | None = None) -> dict[str, Any]:
        """The section's known keys: its own in the layout, or those of the section it is `like`."""
        values = self.table(*keys)
        known = self._layout[like or "".join(keys)]
        for key in values:
            if key not in known:
                self.report.fault(self.place(*keys, key), _unknown(key, known, self._layout))
        return {key: value for key, value in values.items() if key in known}

    def table(self, *keys: str) -> dict[str, Any]:
        """A section whose keys are the user's own."""
        values = self.value(*keys)
        if values is not None and not isinstance(values, dict):
            heading = shortened(".".join(map(toml_key, keys)))
            self.report.fault(self.place(*keys), say("fault.as_a_section", heading=heading))
        return values if isinstance(values, dict) else {}

    def struct(self, section: str, kind: type[S]) -> S:
        """The section as this struct, whose own constraints judge each value."""
        values, good = self.section(section), {}
        for key, field in fields_of(kind).items():
            if key in values:
                with self.report.at(self.place(section, key)):
                    good[field.name] = _checked(values[key], field)
        return kind(**good)

    def choice(self, key: str, choices: Collection[str]) -> str | None:
        """A key of the top level. None if it is not set, or after a fault."""
        value = self.value(key)
        if isinstance(value, str) and value in choices:
            return value
        if value is not None:
            self.report.fault(self.place(key), must_be_one_of(choices))
        return None

    def file(self, *keys: str) -> tuple[Path, str | None]:
        """The file that a key names, and the sheet in `book.xlsx#Sheet`. Raises `BadInputError`."""
        value = self.value(*keys)
        if not isinstance(value, str) or not value.strip():
            cause = say("fault.name_a_file")
            raise BadInputError(missing(cause) if value is None else cause)
        if any(unicodedata.category(mark) == "Cc" for mark in value):
            raise BadInputError(say("fault.path_with_slashes"))
        name, _, sheet = value.partition("#")
        for written, its_sheet in ((value, None), (name, sheet)):
            # The files may have come from Windows, or from a Mac, which takes accents apart.
            for spelling in (written, written.strip().replace("\\", "/")):
                for form in ("NFC", "NFD"):
                    path = self._beside(Path(unicodedata.normalize(form, spelling)))
                    if path and _exists(path):
                        return path, its_sheet
        if self._is_confined:
            raise BadInputError(say("fault.not_uploaded"))
        raise BadInputError(say("fault.no_file", path=str(self.path.parent / value)[:500]))

    def _beside(self, written: Path) -> Path | None:
        """An upload has no folders, so `lists/teams.csv` is its `teams.csv`."""
        if not self._is_confined:
            return self.path.parent / written
        is_outside = written.anchor or ".." in written.parts
        return None if is_outside else self.path.parent / written.name


def missing(cure: str) -> str:
    return say("fault.missing_and", cure=cure)


def must_be_one_of(choices: Iterable[object]) -> str:
    return say("fault.must_be", wanted=any_of(f'"{each}"' for each in choices))


def toml_key(key: str) -> str:
    return key if re.fullmatch(r"[A-Za-z0-9_-]+", key) else json.dumps(key, ensure_ascii=False)


def _lines_of_keys(lines: list[str]) -> dict[Keys, int]:
    """Where each key is first written. tomllib does not tell."""
    found: dict[Keys, int] = {}
    section: Keys = ()
    for number, line in enumerate(lines, 1):
        if match := _KEY_LINE.match(line):
            keys = tuple(part.strip("\"'") for part in re.findall(_KEY_PART, match["keys"]))
            if match["heading"]:
                section, keys = keys, ()
            for length in range(1, len(whole := section + keys) + 1):
                found.setdefault(whole[:length], number)
    return found


def _exists(path: Path) -> bool:
    try:
        return path.is_file()
    except (OSError, ValueError):
        return False


def fields_of(kind: type[Struct]) -> dict[str, msgspec.structs.FieldInfo]:
    """By their keys in the file, where a duration carries its own unit."""
    return {field.name.removesuffix("_ms"): field for field in msgspec.structs.fields(kind)}


def _checked(value: object, field: msgspec.structs.FieldInfo) -> object:
    if is_duration := field.name.endswith("_ms"):
        if not isinstance(value, str):
            raise BadInputError(say("fault.as_a_duration", example="90m"))
        value = parse_duration(value)
    try:
        return msgspec.convert(value, field.type)
    except msgspec.ValidationError:
        match inspect.type_info(field.type):
            case inspect.LiteralType(values=choices):
                cause = must_be_one_of(choices)
            case inspect.IntType(ge=least, le=most) if not is_duration:
                cause = say("fault.must_be_whole", least=least, most=most)
            case _:
                cause = say("fault.must_last")
        raise BadInputError(cause) from None


def _unknown(key: str, known: Collection[str], layout: Mapping[str, Collection[str]]) -> str:
    for section, keys in layout.items():
        if key in keys:
            heading = "rooms.NAME" if section == "rooms" else section
            place = say("fault.belongs_under", heading=heading)
            return place if section else say("fault.belongs_above")
    return say("fault.no_key", cure=suggestion(key, known))


def _written(value: object) -> str:
    try:
        return shortened(json.dumps(value, ensure_ascii=False, default=str))
    except (ValueError, RecursionError):  # A huge number, or a deep list.
        return "…"
