"""Collects what is wrong with some files, so that one run reports all of it."""

from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from difflib import get_close_matches
from typing import TYPE_CHECKING

from contest.errors import BadInputError
from contest.files.limits import MAX_FAULTS
from contest.words.speaking import cause_of, say

if TYPE_CHECKING:
    from contest.files.header import ListHeader

_QUOTED_LENGTH = 60
_LISTED_RUNS = 20


class FaultsError(BadInputError):
    """Every fault that was found, a line each."""

    def __init__(self, faults: list[str], heading: str = "") -> None:
        lines = [heading or say("fault.found", n=len(faults)), *faults]
        super().__init__(faults[0] if len(faults) == 1 else "\n  ".join(lines))
        self.faults = faults


class Report:
    """A fault stops the work, and a warning does not. For a page, it also keeps each list's
    header, and what was said of each row: the cause, and whether it is a fault."""

    def __init__(self) -> None:
        self.faults: list[str] = []
        self.warnings: list[str] = []
        self.headers: dict[str, ListHeader] = {}
        self.at_rows: dict[tuple[str, int], list[tuple[str, bool]]] = {}
        self._alike: dict[tuple[bool, str, str], tuple[int, set[int]]] = {}

    def fault(self, place: object, cause: str) -> None:
        self.faults.append(sentence(place, cause))
        if len(self.faults) >= MAX_FAULTS:
            raise FaultsError(self.faults, say("fault.stopped", n=MAX_FAULTS))

    def warn(self, place: object, cause: str) -> None:
        self.warnings.append(sentence(place, cause))

    def of_row(
        self, table: str, row: int, cause: str, of_many: str, column: str = "", *, refuses: bool
    ) -> None:
        """Rows with the same `of_many`, which is the cause in the plural, share one line."""
        lines = self.faults if refuses else self.warnings
        at, rows = self._alike.setdefault((refuses, table, of_many), (len(lines), set()))
        rows.add(row)
        self.at_rows.setdefault((table, row), []).append((cause, refuses))
        column = column and f", {column_name(column)}"
        if at == len(lines):
            (self.fault if refuses else self.warn)(in_row(table, row) + column, cause)
        elif len(rows) > 1:
            named = numbered("row", rows) if len(rows) <= MAX_FAULTS else counted(len(rows), "row")
            lines[at] = sentence(f"{table}, {named}{column}", of_many)

    @contextmanager
    def at(self, place: object) -> Iterator[None]:
        """Note a `BadInputError` as a fault at this place, and go on after the block."""
        try:
            yield
        except FaultsError:
            raise
        except PlacedError as error:
            self.fault(error.place, error.cause)
        except BadInputError as error:
            self.fault(place, cause_of(error))

    def raise_faults(self) -> None:
        if self.faults:
            raise FaultsError(self.faults)


class PlacedError(BadInputError):
    """A fault that knows its own place."""

    def __init__(self, place: object, cause: str) -> None:
        super().__init__(sentence(place, cause))
        self.place, self.cause = place, cause


def sentence(place: object, cause: str) -> str:
    """One line that is safe for a terminal, whatever the file held."""
    text = f"{place}: {cause}{'' if cause.endswith(('.', '?')) else '.'}"
    return "".join(mark if mark.isprintable() else ascii(mark)[1:-1] for mark in text)


def shortened(text: str) -> str:
    return text if len(text) <= _QUOTED_LENGTH else f"{text[:_QUOTED_LENGTH]}…"


def quoted(text: str) -> str:
    return say("fault.quoted", text=shortened(text))


def in_row(table: str, row: int) -> str:
    return f"{table}, {numbered('row', [row])}"


def in_line(path: object, line: int) -> str:
    return say("fault.in_line", path=path, line=line)


def column_name(column: str) -> str:
    return say(f"column.{column}")


def all_of(texts: Iterable[str]) -> str:
    return say("fault.and").join(texts)


def any_of(texts: Iterable[str]) -> str:
    return say("fault.or").join(texts)


def counted(count: int, noun: str) -> str:
    return say("fault.counted", n=count, noun=say(f"noun.{noun}", n=count))


def numbered(noun: str, numbers: Iterable[int]) -> str:
    """Such as `teams 1-3, 7`."""
    ascending = sorted(numbers)
    runs: list[list[int]] = []
    for number in ascending:
        if runs and runs[-1][-1] == number - 1:
            runs[-1][1:] = [number]
        else:
            runs.append([number])
    listed = ", ".join("-".join(map(str, run)) for run in runs[:_LISTED_RUNS])
    more = say("fault.in_all", n=len(ascending)) if len(runs) > _LISTED_RUNS else ""
    return f"{say(f'noun.{noun}', n=1 if len(ascending) == 1 else 2)} {listed}{more}"


def suggestion(word: str, known: Collection[str]) -> str:
    """What may have been meant in place of an unknown key."""
    if meant := nearest(word, known):
        return say("fault.meant", word=quoted(meant))
    return say("fault.may_set", keys=", ".join(known))


def nearest(word: str, known: Iterable[str]) -> str | None:
    """The known word that was probably meant."""
    return next(iter(get_close_matches(shortened(word).lower(), list(known), 1, 0.8)), None)
