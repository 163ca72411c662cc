"""The rows, columns and rules of a `tabular`, an `array`, a matrix or a system of equations."""

import re
from collections.abc import Callable

from contest.formulas.reader import Reader
from contest.formulas.tree import Node

MAX_CELLS = 1_000
"""In all the tables of one text. Short rows are filled up, so a few letters can make many cells."""

_ROW_END = r"\s*(\\\\(?:\[-?[\d.]+ ?[a-z]{2}\])?|\\cr\b)"
_RULE = r"\s*\\(hline|toprule|midrule|bottomrule|noalign\{\\hrule\}|cline\{\d{1,3}-\d{1,3}\})"
_SIDES = {"l": "left", "c": "center", "r": "right"}


def _read_columns(reader: Reader) -> str:
    """Such as `|l|cc|`."""
    reader.take(r"\s*\[[tcb]\]")
    written = reader.verbatim(r"\begin")
    columns = re.sub(r"[pmb]\{[^{}]*\}", "l", re.sub(r"\s|@\{(?:\\[,;: ]|\s)*\}", "", written))
    columns = re.sub(r"\*\{(\d\d?)\}\{([lcr|]{1,9})\}", lambda m: int(m[1]) * m[2], columns)
    if not re.fullmatch(r"\|*[lcr][lcr|]*", columns):
        raise reader.fault("columns", written)
    return columns


def read_rows(
    reader: Reader, columns: str, read_cell: Callable[[], list[Node]]
) -> tuple[Node, ...]:
    """`columns` repeat for as many as there are. With none, the source gives them."""
    columns = columns or _read_columns(reader)
    rows: list[list[list[Node]]] = []
    ruled: list[set[int]] = []  # The columns with a rule above each row.
    while not rows or reader.take(_ROW_END):
        ruled.append(set())
        while rule := reader.take(_RULE):
            first, last = map(int, re.findall(r"\d+", rule) or (1, MAX_CELLS))
            ruled[-1].update(range(first - 1, last))
        rows.append([read_cell()])
        while reader.take(r"\s*&"):
            rows[-1].append(read_cell())
    if len(rows) > 1 and rows[-1] == [[]]:
        rows.pop()
    kinds = re.findall(r"(\|*)([lcr])(?=(\|*))", columns)
    width = max(*map(len, rows), len(kinds) if "|" in columns else 0)
    reader.cells += len(rows) * width
    if reader.cells > MAX_CELLS:
        raise reader.fault("tooManyCells", limit=MAX_CELLS)

    def cell(y: int, x: int) -> Node:
        left, side, right = kinds[x % len(kinds)]
        below = y + 1 < len(ruled) and x in ruled[y + 1]
        rules = {"left": left, "right": right, "top": x in ruled[y], "bottom": below}
        style = " ".join([_SIDES[side], *filter(rules.get, rules)])
        return Node("cell", style, tuple(rows[y][x]) if x < len(rows[y]) else ())

    return tuple(
        Node("row", parts=tuple(cell(y, x) for x in range(width))) for y in range(len(rows))
    )
