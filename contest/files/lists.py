"""The team list and the problem list."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from pathlib import Path

from contest.errors import BadInputError
from contest.events import limits
from contest.events.setup import Problem, Registration
from contest.files.cells import whole_number
from contest.files.columns import Line, read_lines
from contest.files.faults import PlacedError, Report, numbered, quoted, shortened
from contest.files.headings import PROBLEM_COLUMNS, TEAM_COLUMNS
from contest.games.sudoku2012.piece import check_piece

_INVISIBLE = re.compile("[\u200b\u2060\ufeff\xad]")
_SWALLOWED_ROW = re.compile(r"\n *[0-9]+ *[,;\t]")
_GARBLED = re.compile("[\0-\x08\x0e-\x1f\x7f-\x9f\ufffd]|[ĂÃ][ˇ¡©˝½]|[ĹÅ][™ľ¾ˇ¡Ż¯˝½]|Ä[›ŤŚŒ]")
_MONTHS = "led|úno|bře|dub|kvě|čvn|čvc|srp|zář|říj|lis|pro|"
_MONTHS += "jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec"
_MANGLED = re.compile(
    rf"[0-9]{{1,2}}[.-](?i:{_MONTHS})|[0-9]{{1,2}}\.[IVX]{{1,4}}|[0-9][.,][0-9]+E\+[0-9]+|#{{3,}}"
    r"|#(?:N/A|DIV/0!|NAME\?|REF!|VALUE!|NÁZEV\?|ODKAZ!|HODNOTA!|DĚLENÍ_NULOU!)"
)


def read_teams(
    path: Path, sheet: str | None, report: Report
) -> tuple[list[Registration], dict[int, str]]:
    """The teams by number, with no desks yet; and apart from them, their pupils' names."""
    teams, members = [], {}
    lines = _at_most(read_lines(path, sheet, TEAM_COLUMNS, report), limits.MAX_TEAMS, "teams", path)
    rows: dict[int, int] = {}
    for line in lines:
        number = _number(line, "team", limits.MAX_TEAM_NUMBER, rows, report)
        name, school, category = (
            _label(line, column, report) for column in ("name", "school", "category")
        )
        if name == "":
            report.fault(line.place, f"team {number} has no name" if number else "there is no name")
        pupils = _text(line, "members", limits.MAX_TEXT, report) or ""
        if number and name:
            team = Registration(
                number=number, name=name, school=school or "", category=category or ""
            )
            teams.append(team)
            if pupils:
                names = (" ".join(part.strip(", ").split()) for part in pupils.split("\n"))
                members[number] = ", ".join(filter(None, names))
    return sorted(teams, key=lambda team: team.number), members


def read_problems(path: Path, sheet: str | None, report: Report) -> list[Problem]:
    """The problems by number, with no checkers yet."""
    problems = []
    lines = read_lines(path, sheet, PROBLEM_COLUMNS, report)
    rows: dict[int, int] = {}
    all_numbered = True
    for line in _at_most(lines, limits.MAX_PROBLEMS, "problems", path):
        number = _number(line, "problem", limits.MAX_PROBLEMS, rows, report)
        all_numbered &= number is not None
        answer = _text(line, "answer", limits.MAX_TEXT, report) or None
        text = _text(line, "text", limits.MAX_PROBLEM_TEXT, report) or ""
        with report.at(line.place):
            piece = _piece(_text(line, "piece", limits.MAX_NAME, report))
            if number and piece:
                problems.append(Problem(number=number, piece=piece, answer=answer, text=text))
    if all_numbered and (missing := set(range(1, max(rows))) - rows.keys()):
        cause = f"problems are numbered from 1 with no gap, but the list goes to {max(rows)}"
        report.fault(path, f"{cause} without {numbered('problem', missing)}")
    return sorted(problems, key=lambda problem: problem.number)


def _at_most(lines: Iterable[Line], limit: int, nouns: str, path: Path) -> Iterator[Line]:
    count = 0
    for count, line in enumerate(lines, 1):
        if count > limit:
            raise PlacedError(line.place, f"there are more {nouns} than the limit of {limit:,}")
        yield line
    if not count:
        raise PlacedError(path, f"there are no {nouns} under the header")


def _text(line: Line, column: str, limit: int, report: Report) -> str | None:
    """The cell as written, less the space around it. None after a fault."""
    cells = line.cells.get(column, ())
    for cell in cells:
        if cell.fault:
            report.fault(line.place, f"the {column} {cell.fault}")
            return None
        if cell.warning and column != "number":
            report.warn(line.place, f"the {column} {cell.warning}")
    text = "\n".join(cell.text for cell in cells)
    text = unicodedata.normalize("NFC", _INVISIBLE.sub("", text)).strip()
    if len(text) > limit:
        cause = f"has {len(text):,} characters, and the limit is {limit:,}"
        report.fault(line.place, f"the {column} {quoted(text)} {cause}")
        return None
    if column not in ("answer", "text") and _SWALLOWED_ROW.search(text):
        cause = "seems to take in the next row. Look for a stray quote"
        report.fault(line.place, f"the {column} {quoted(text)} {cause}")
        return None
    if _GARBLED.search(text):
        report.warn(line.place, f"the {column} {quoted(text)} has letters that look garbled")
    elif column != "number" and _MANGLED.fullmatch(text):
        report.warn(line.place, f"the {column} {quoted(text)} looks as if a spreadsheet changed it")
    return text


def _label(line: Line, column: str, report: Report) -> str | None:
    text = _text(line, column, limits.MAX_NAME, report)
    return text and " ".join(text.split())


def _number(line: Line, noun: str, limit: int, rows: dict[int, int], report: Report) -> int | None:
    """The row's number, if it is good and new. `rows` remembers where each was seen."""
    if (text := _text(line, "number", limits.MAX_NAME, report)) is None:
        return None
    number = whole_number(text) or 0
    if not text:
        other = next(
            cell.text
            for cells in line.cells.values()
            for cell in cells
            if cell.text.strip() or cell.fault
        )
        report.fault(line.place, f"the {noun} {quoted(other.strip())} has no number")
    elif not 1 <= number <= limit:
        cause = f"is not a whole number from 1 to {limit}"
        report.fault(line.place, f"the {noun} number {quoted(text)} {cause}")
    elif number in rows:
        report.fault(line.place, f"the {noun} number {number} is already in row {rows[number]}")
    else:
        rows[number] = line.row
        return number
    return None


def _piece(text: str | None) -> str | None:
    if text is None:
        return None
    if not text:
        raise BadInputError("the problem has no piece. `contest pieces` can make them")
    if "/" in text:
        raise BadInputError(f'{quoted(text)} is not a piece: join its rows by "|", not "/"')
    # Spaces may stand around a row. Inside one, a space might have been meant as a gap.
    piece = "|".join(row.strip() for row in re.split(r"\|\n?|\n", text))
    check_piece(shortened(piece))
    return piece
