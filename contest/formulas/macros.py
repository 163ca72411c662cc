"""The organiser's own simple macros. They are written out when the files are read, so a log needs
nothing but its texts."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from contest.errors import WordedError
from contest.formulas.reader import Reader

MAX_EXPANSIONS = 1_000

_NAME = r"\\[a-zA-Z]+"
_COMMENT = re.compile(r"(\\.)|%.*(\n?)")
_PREAMBLE = r"(?:\s*\\(?:usepackage|documentclass)(?:\[[^\]]*\])?\{[^}]*\})+"
_DEFINERS = (r"\newcommand", r"\renewcommand", r"\providecommand", r"\def", r"\DeclareMathOperator")


class Macro(NamedTuple):
    arguments: int
    body: str


def read_macros(source: str) -> dict[str, Macro]:
    """A fault's values have its `line`."""
    reader, macros = Reader(_COMMENT.sub(lambda found: found[1] or found[2], source)), {}
    while reader.take(_PREAMBLE) or reader.peek():
        start = reader.position
        try:
            if definer := reader.take():
                name, macro = _definition(reader, definer)
                macros[name] = macro
        except WordedError as error:
            start = reader.source.index(definer, start)
            error.values["line"] = reader.source.count("\n", 0, start) + 1
            raise
    return macros


def _definition(reader: Reader, definer: str) -> tuple[str, Macro]:
    reader.take(r"\*")
    name = reader.verbatim(definer).strip() if definer in _DEFINERS else ""
    arguments = int(reader.take(r"\s*\[([0-9])\]|\s*(?:#([1-9]))+") or 0)
    if not re.fullmatch(_NAME, name) or reader.peek() != "{":
        raise reader.fault("notAMacro")
    body = re.sub(r"\s+", " ", reader.verbatim(definer))
    if definer == r"\DeclareMathOperator":
        body = rf"\operatorname{{{body}}}"
    if any(int(n) > arguments for n in re.findall(r"(?<!\\)#([1-9])", body)):
        raise reader.fault("notAMacro")
    return name, Macro(arguments, body)


def expand_macros(text: str, macros: Mapping[str, Macro], limit: int) -> str:
    """`limit` is the length that the text may reach."""
    reader, expansions = Reader(text), 0
    while name := reader.take():
        if name not in macros:
            continue
        start, expansions = reader.position - len(name), expansions + 1
        arguments = [reader.verbatim(name) for _ in range(macros[name].arguments)]
        parts = re.split(r"(?<!\\)#([1-9])", macros[name].body)
        parts[1::2] = [arguments[int(n) - 1] for n in parts[1::2]]
        if (
            expansions > MAX_EXPANSIONS
            or len(reader.source) - reader.position + start + sum(map(len, parts)) > limit
        ):
            raise reader.fault("macroTooLong", name, limit=limit)
        source = reader.source[:start]
        for part in (*parts, reader.source[reader.position :]):
            runs_on = re.match("[a-zA-Z]", part) and re.search(rf"{_NAME}\Z", source[-40:])
            source += f" {part}" if runs_on else part
        reader.source, reader.position = source, start
    return reader.source
