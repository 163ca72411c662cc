"""Collects what is wrong with some files, so that one run reports all of it."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from difflib import get_close_matches

from contest.errors import BadInputError
from contest.files.limits import MAX_FAULTS
from contest.words import Words

_QUOTED_LENGTH = 60
_LISTED_RUNS = 20


class FaultsError(BadInputError):
    """Every fault that was found, a line each."""

    def __init__(self, faults: list[str], heading: str = "") -> None:
        lines = [heading or f"Found {len(faults)} faults:", *faults]
        super().__init__(faults[0] if len(faults) == 1 else "\n  ".join(lines))
        self.faults = faults


class Report:
    """A fault stops the work, and a warning does not."""

    def __init__(self) -> None:
        self.faults: list[str] = []
        self.warnings: list[str] = []
        self._alike: dict[tuple[bool, str, str], tuple[int, set[int]]] = {}

    def fault(self, place: object, cause: str) -> None:
        self.faults.append(sentence(place, cause))
        if len(self.faults) >= MAX_FAULTS:
            raise FaultsError(self.faults, f"Stopped after {MAX_FAULTS} faults:")

    def warn(self, place: object, cause: str) -> None:
        self.warnings.append(sentence(place, cause))

    def of_row(self, table: str, row: int, cause: str, of_many: str, *, refuses: bool) -> None:
        """Rows with the same `of_many`, which is the cause in the plural, share one line."""
        lines = self.faults if refuses else self.warnings
        at, rows = self._alike.setdefault((refuses, table, of_many), (len(lines), set()))
        rows.add(row)
        if at == len(lines):
            (self.fault if refuses else self.warn)(f"{table}, row {row}", cause)
        elif len(rows) > 1:
            named = numbered("row", rows) if len(rows) <= MAX_FAULTS else counted(len(rows), "row")
            lines[at] = sentence(f"{table}, {named}", of_many)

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
            self.fault(place, Words().cause(error))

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
    return f'"{shortened(text)}"'


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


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
    more = f", … ({len(ascending):,} in all)" if len(runs) > _LISTED_RUNS else ""
    return f"{noun}{'' if len(ascending) == 1 else 's'} {listed}{more}"


def nearest(word: str, known: Iterable[str]) -> str | None:
    """The known word that was probably meant."""
    return next(iter(get_close_matches(shortened(word).lower(), list(known), 1, 0.8)), None)
