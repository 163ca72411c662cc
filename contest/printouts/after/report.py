"""Tables with their proof, before they take any file format."""

from msgspec import Struct

from contest.printouts.after.proof import Proof
from contest.words import Words

Value = str | int | float | None


def shown(value: Value, words: Words) -> str:
    return words.decimal(value) if isinstance(value, float) else "" if value is None else str(value)


class ReportColumn(Struct, frozen=True):
    label: str
    width: int = 0  # A column of text has its usual length in letters. One of numbers has 0.
    strong: bool = False


class ReportTable(Struct, frozen=True):
    title: str
    columns: list[ReportColumn]
    rows: list[list[Value]]


class TabularReport(Struct, frozen=True):
    """The first table holds everything, so a CSV file needs no other."""

    name: str
    heading: str
    title: str
    proof: Proof
    tables: list[ReportTable]
    heads: list[str]  # For each row of the first table, the head hash of what it came from.
    note: str = ""
