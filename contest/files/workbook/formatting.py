"""What calamine leaves out: number formats, raised and struck-out text, hidden rows, and failed
formulas. `xlsx`, `xls` and `ods` each read it from their own kind of file."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple
from xml.etree.ElementTree import Element

from contest.files.faults import quoted
from contest.words.speaking import say

GENERAL = "General"

Shift = Literal["", "raised", "lowered"]


class Font(NamedTuple):
    shift: Shift = ""
    struck: bool = False


Runs = Sequence[tuple[str, Font]]
"""A cell's text, in stretches of one font."""


class CellFormat(NamedTuple):
    """xlsx and xls store a number's format `code`. ods stores the text `shown`, and `rows` merged.
    `font` is the whole cell's, and counts only where there are no `runs`."""

    code: str = GENERAL
    shown: str = ""
    fault: str = ""
    rows: int = 1
    font: Font = Font()
    runs: Runs = ()


@dataclass
class SheetFormat:
    """Rows and columns count from 0. Plain cells are left out."""

    cells: dict[tuple[int, int], CellFormat] = field(default_factory=dict)
    hidden_rows: set[int] = field(default_factory=set)


def failed(error: str) -> CellFormat:
    return CellFormat(fault=say("fault.cell_error", error=quoted(error)))


def uncalculated() -> CellFormat:
    return CellFormat(fault=say("fault.cell_uncalculated"))


def unless_plain(runs: Runs, font: Font) -> Runs:
    """The runs, or none if they only repeat the cell's font."""
    return tuple(runs) if any(own != font for _, own in runs) else ()


def attributes(element: Element) -> dict[str, str]:
    return {local_name(name): value for name, value in element.items()}


def local_name(name: str) -> str:
    return name.rpartition("}")[2]
