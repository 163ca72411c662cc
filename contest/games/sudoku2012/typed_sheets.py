"""The collected sheets, typed into one file: each a heading, `team 7 sheet 1`, and its grid."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import pairwise, takewhile
from pathlib import Path
from typing import NamedTuple

from contest.files.cells import Table
from contest.files.faults import FaultsError, Report, counted
from contest.files.limits import MAX_FAULTS, MAX_LIST_BYTES, MAX_ROWS
from contest.files.text import OLD_EXCEL, ZIP, decode, read_bytes
from contest.games.sudoku2012.grids import parse_grids
from contest.games.sudoku2012.sheet import SIZE, Grid

_LONGEST_LINE = 1000
_GAP = r"(?:[\s,;:.=#\"]|\bno\b|\bč\b)*+"
_HEADINGS = (
    re.compile(
        rf"\W*+(?:team|t[ýy]m){_GAP}([0-9]{{1,9}})\b(?![-./][0-9])"
        rf".*\b(?:sheet|pl[áa]n){_GAP}([0-9]{{1,9}})\W*+",
        re.IGNORECASE,
    ),
    re.compile(r"[\s\"]*+([0-9]{1,9})\s*/\s*([0-9]{1,9})\W*+"),
)
_REMARK = re.compile(r"^\W*$|^[\s\"]*#|[^\W\d_]{3}")
_CELLS = re.compile(rf"(?:[^,;\t]*+[,;\t]){{{SIZE - 1}}}")
_EXAMPLE = 'such as "team 7 sheet 1"'


class TypedSheet(NamedTuple):
    place: str  # Of its heading.
    team: int
    sheet: int
    grid: Grid


def read_typed_sheets(path: Path) -> list[TypedSheet]:
    """Raises `BadInputError` with every fault. A grid may break the sudoku rule, as paper can."""
    report = Report()
    found: dict[tuple[int, int], TypedSheet] = {}
    for source, lines in _texts(path):
        for typed in _sheets(source, lines, report):
            first = found.setdefault((typed.team, typed.sheet), typed)
            if first is not typed:
                cause = f"team {typed.team} sheet {typed.sheet} is also at {first.place}"
                report.fault(typed.place, cause)
    if not found and not report.faults:
        report.fault(path, f"there is no sheet. Write a heading, {_EXAMPLE}, and then its grid")
    report.raise_faults()
    return list(found.values())


def _texts(path: Path) -> list[tuple[str, list[str]]]:
    data = read_bytes(path, MAX_LIST_BYTES)
    if data.startswith((ZIP, OLD_EXCEL)):
        from contest.files.workbook import read_workbook

        return [(table.place, _as_pasted(table)) for table in read_workbook(data, path)]
    return [(str(path), unicodedata.normalize("NFC", decode(data, path)).split("\n"))]


def _as_pasted(table: Table) -> list[str]:
    """A worksheet as it would be pasted into a text file, row for line."""
    rows = {
        row.number: [" ".join(cell.text.split()) or "?" * bool(cell.fault) for cell in row.cells]
        for row in table.rows
    }
    texts = ("\t".join(rows.get(n, ())).rstrip("\t") for n in range(1, max(rows, default=0) + 1))
    return [text + "\t" * (SIZE - 1 - text.count("\t")) for text in texts]


def _sheets(source: str, lines: list[str], report: Report) -> Iterator[TypedSheet]:
    if len(lines) > MAX_ROWS or max(map(len, lines), default=0) > _LONGEST_LINE:
        limits = f"{MAX_ROWS:,} lines of {_LONGEST_LINE:,} characters"
        report.fault(source, f"the limit is {limits}. Split the file, or copy just the sheets")
        return
    headings = {at: match for at, line in enumerate(lines) if (match := _heading(line))}
    starts = [*headings, len(lines)]
    if stray := [at for at in range(starts[0]) if not _REMARK.search(lines[at])]:
        report.fault(f"{source}, line {stray[0] + 1}", f"a grid needs a heading, {_EXAMPLE}")
    bodies = _anchored([lines[at + 1 : end] for at, end in pairwise(starts)])
    for (at, match), body in zip(headings.items(), bodies, strict=True):
        place = f"{source}, line {at + 1}"
        if not "".join(body).strip(" "):
            report.fault(place, "no grid follows this heading")
            continue
        try:
            grids = parse_grids("\n".join(body), source, first_line=at + 2, must_be_legal=False)
        except FaultsError as error:
            report.faults += error.faults
            if len(report.faults) >= MAX_FAULTS:
                report.raise_faults()
            continue
        if len(grids) > 1:
            cause = f"{counted(len(grids), 'grid')} follow this heading. Each needs its own"
            report.fault(place, f"{cause}, {_EXAMPLE}")
        else:
            yield TypedSheet(place, int(match[1]), int(match[2]), grids[0])


def _anchored(bodies: list[list[str]]) -> list[list[str]]:
    """In a spreadsheet, a grid's empty rows look like the space around it. Where the file shows
    that its grids begin right below their headings, each is the nine rows from there."""
    filled = [[at for at, line in enumerate(body) if line.strip(',;\t "')] for body in bodies]
    if not any(0 in rows for rows in filled) or any(rows and rows[-1] >= SIZE for rows in filled):
        return bodies
    # A spreadsheet is saved without the empty rows at its end.
    if (last := list(takewhile(_CELLS.match, bodies[-1]))) and not any(bodies[-1][len(last) :]):
        has_empty_cells = re.search(r"[,;\t]{2}", last[-1])
        bodies[-1] = last + [re.sub(r"[^,;\t]", "", last[0])] * (SIZE if has_empty_cells else 0)
    return [body[:SIZE] if all(map(_CELLS.match, body[:SIZE])) else body for body in bodies]


def _heading(line: str) -> re.Match[str] | None:
    return next(filter(None, (pattern.fullmatch(line) for pattern in _HEADINGS)), None)
