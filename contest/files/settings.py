"""The contest file's TOML, with a place for every key and a check for every value."""

import json
import re
import tomllib
import unicodedata
from collections.abc import Collection
from pathlib import Path
from typing import Any, TypeVar

import msgspec
from msgspec import Struct, inspect

from contest.errors import BadInputError
from contest.files.durations import parse_duration
from contest.files.faults import PlacedError, Report, nearest, quoted, shortened
from contest.files.limits import MAX_CONTEST_FILE_BYTES
from contest.files.text import read_text

S = TypeVar("S", bound=Struct)

_MAX_DOTS_IN_A_KEY = 20
_KEY_PART = r"""(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')"""
_DEEP_KEY = re.compile(
    rf"(?:^|[\[{{,])[ \t]*+(?:{_KEY_PART}[ \t]*+\.[ \t]*+){{{_MAX_DOTS_IN_A_KEY}}}", re.MULTILINE
)
_HINTS = {
    "[„“”‚‘’]": 'Use straight quotes (")',
    r"\\": "Write a path with / instead of \\",
    "\xa0": "It has a non-breaking space",
    r"""=\s*[^\s"'\[][^"']*$""": "Put text and durations in quotes",
}


class Settings:
    """A parsed contest file. Its top level is the section with no name."""

    def __init__(self, path: Path, report: Report) -> None:
        self.path, self._report = path, report
        text = unicodedata.normalize("NFC", read_text(path, MAX_CONTEST_FILE_BYTES))
        self._lines = text.split("\n")
        self._top = self._parse(text)
        self._line_of: dict[tuple[str, str], int] = {}
        section = ""
        for number, line in enumerate(self._lines, 1):
            if match := re.match(r"\s*+\[+\s*([\w-]+)\s*\]", line):
                section = match[1]
                self._line_of.setdefault(("", section), number)
            elif match := re.match(r"""\s*+["']?([\w-]+)["']?\s*=""", line):
                self._line_of.setdefault((section, match[1]), number)

    def _parse(self, text: str) -> dict[str, Any]:
        too_deep = PlacedError(self.path, "it is nested too deeply")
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
            hints = [hint for sign, hint in _HINTS.items() if re.search(sign, line[:200])]
            if "overwrite" in cause or "twice" in cause:
                hints = ["It is set twice"]
            cause = ". ".join([f"`{shortened(line)}` is not valid TOML ({cause})", *hints[:1]])
            raise PlacedError(f"{self.path}, line {number}", cause) from None
        except ValueError:
            raise PlacedError(self.path, "a number has far too many digits") from None

    def place(self, section: str, key: str) -> str:
        """Such as `contest.toml, line 9, rules.hand = 0`."""
        line = self._line_of.get((section, key))
        value = (self._top.get(section, {}) if section else self._top).get(key)
        name = shortened(f"{section}.{key}" if section else key)
        if value is not None and not isinstance(value, dict):
            name += f" = {_written(value)}"
        return f"{self.path}, line {line}, {name}" if line else f"{self.path}, {name}"

    def section(self, section: str, layout: dict[str, Collection[str]]) -> dict[str, Any]:
        """The section's known keys. `layout` has the keys of every section."""
        values = self._top.get(section, {}) if section else self._top
        if not isinstance(values, dict):
            self._report.fault(self.place("", section), f"write this as a section, [{section}]")
            return {}
        known = layout[section]
        for key in values:
            if key not in known:
                self._report.fault(self.place(section, key), _unknown(key, known, layout))
        return {key: value for key, value in values.items() if key in known}

    def struct(self, section: str, kind: type[S], layout: dict[str, Collection[str]]) -> S:
        """The section as this struct, whose own constraints judge each value."""
        values, good = self.section(section, layout), {}
        for key, field in fields_of(kind).items():
            if key in values:
                with self._report.at(self.place(section, key)):
                    good[field.name] = _checked(values[key], field)
        return kind(**good)


def fields_of(kind: type[Struct]) -> dict[str, msgspec.structs.FieldInfo]:
    """By their keys in the file, where a duration carries its own unit."""
    return {field.name.removesuffix("_ms"): field for field in msgspec.structs.fields(kind)}


def _checked(value: object, field: msgspec.structs.FieldInfo) -> object:
    if is_duration := field.name.endswith("_ms"):
        if not isinstance(value, str):
            raise BadInputError('write a duration in quotes and with its unit, such as "90m"')
        value = parse_duration(value)
    try:
        return msgspec.convert(value, field.type)
    except msgspec.ValidationError:
        match inspect.type_info(field.type):
            case inspect.LiteralType(values=choices):
                wanted = " or ".join(f'"{choice}"' for choice in choices)
            case inspect.IntType(ge=least, le=most) if not is_duration:
                wanted = f"a whole number from {least} to {most}, with no quotes"
            case _:
                wanted = "longer than zero"
        raise BadInputError(f"it must be {wanted}") from None


def _unknown(key: str, known: Collection[str], layout: dict[str, Collection[str]]) -> str:
    for section, keys in layout.items():
        if key in keys:
            return f"this key belongs {f'under [{section}]' if section else 'above every section'}"
    if meant := nearest(key, known):
        return f"there is no such key. Did you mean {quoted(meant)}?"
    return f"there is no such key. Here you may set {', '.join(known)}"


def _written(value: object) -> str:
    try:
        return shortened(json.dumps(value, ensure_ascii=False, default=str))
    except (ValueError, RecursionError):  # A huge number, or a deep list.
        return "…"
