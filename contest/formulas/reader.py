"""A position in some LaTeX, and the faults that name it."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from contest.errors import WordedError

MAX_DEPTH = 12

TOKEN = re.compile(r"\s*(\\[a-zA-Z]+|\\.|\S)", re.DOTALL)
_BEFORE, _AFTER = 30, 10


class Reader:
    def __init__(self, source: str) -> None:
        self.source, self.position, self.depth, self.cells = source, 0, 0, 0
        self.warnings: dict[str, WordedError] = {}

    def peek(self, pattern: re.Pattern[str] = TOKEN) -> str:
        found = pattern.match(self.source, self.position)
        return found[found.lastindex or 0] if found else ""

    def take(self, pattern: re.Pattern[str] | str = TOKEN) -> str:
        """The pattern's last group, or else all of it. It is "" where that does not come next."""
        if not (found := re.compile(pattern).match(self.source, self.position)):
            return ""
        self.position = found.end()
        return found[found.lastindex or 0]

    def expect(self, wanted: str) -> None:
        if (found := self.take()) != wanted:
            is_missing = found in ("", "$")
            raise self.fault(
                "missing" if is_missing else "outOfPlace", wanted if is_missing else found
            )

    def verbatim(self, owner: str) -> str:
        """An argument as it is written: one token, or what stands between braces."""
        if (token := self.take()) in ("", "}", "$"):
            raise self.fault("noArgument", owner)
        start, unclosed = self.position, int(token == "{")
        while unclosed:
            if not (inner := self.take()):
                raise self.fault("missing", "}")
            unclosed += (inner == "{") - (inner == "}")
        return self.source[start : self.position - 1] if token == "{" else token

    @contextmanager
    def nested(self) -> Iterator[None]:
        self.depth += 1
        if self.depth > MAX_DEPTH:
            raise self.fault("tooDeep", limit=MAX_DEPTH)
        yield
        self.depth -= 1

    def fault(self, key: str, mark: str = "", **values: str | int) -> WordedError:
        """`mark` is what it is about, and `near` quotes the source around the position."""
        start, end = max(0, self.position - _BEFORE), self.position + _AFTER
        near = "…" * (start > 0) + self.source[start:end] + "…" * (end < len(self.source))
        return WordedError(
            f"formulaFault.{key}", near=" ".join(near.split()), mark=mark[:_BEFORE], **values
        )

    def warn(self, key: str, mark: str, **values: str | int) -> None:
        """One of each kind is enough for a text."""
        self.warnings.setdefault(key, self.fault(key, mark, **values))
