"""Plain tables for the terminal. They start at once, and `grep` can read them."""

import sys
from collections.abc import Iterable, Sequence
from typing import TextIO

from contest.cli.common import plain


def show(*lines: str, file: TextIO | None = None) -> None:
    """Users' text stays text, and a terminal that lacks a letter shows a stand-in."""
    file = file or sys.stdout
    encoding = file.encoding or "utf-8"
    text = "".join(f"{plain(line).rstrip()}\n" for line in lines)
    file.write(text.encode(encoding, "replace").decode(encoding))


def table(header: Sequence[str], rows: Iterable[Sequence[object]], right: int = 0) -> list[str]:
    """The first `right` columns are set to the right. The last is left as long as it is."""
    cells = [header, *(["" if cell is None else str(cell) for cell in row] for row in rows)]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    return [
        "  ".join(
            cell.rjust(width) if n < right else cell.ljust(width)
            for n, (cell, width) in enumerate(zip(row, widths, strict=True))
        )
        for row in cells
    ]


def move(before_and_after: tuple[int | None, int | None]) -> str:
    before, after = ("-" if value is None else str(value) for value in before_and_after)
    return before if before == after else f"{before} -> {after}"
