"""The problem list."""

from typing import NamedTuple

from contest.errors import BadInputError
from contest.events import limits
from contest.events.setup import Problem
from contest.files.faults import Report, numbered
from contest.files.game_part import game_files
from contest.files.header import ListHeader, ListSource, find_header
from contest.files.headings import PROBLEM_COLUMNS
from contest.files.rows import ListRow, read_rows
from contest.formulas import looks_like_latex, parse_text


class ProblemList(NamedTuple):
    """The problems by number, with no checkers yet."""

    problems: list[Problem]
    header: ListHeader


def read_problems(
    source: ListSource, report: Report, *, game: str, formulas: str | None
) -> ProblemList:
    own = game_files(game)
    columns = [PROBLEM_COLUMNS[0], *own.COLUMNS, *PROBLEM_COLUMNS[1:]]
    header = find_header(source, columns, report)
    problems, untypeset = [], []
    seen: dict[int, int] = {}
    all_numbered = True
    for row in read_rows(header, columns, "problems", limits.MAX_PROBLEMS, report):
        number = row.number("problem", limits.MAX_PROBLEMS, seen)
        all_numbered &= number is not None
        answer = _typesettable(row, "answer", limits.MAX_TEXT, formulas)
        text = _typesettable(row, "text", limits.MAX_PROBLEM_TEXT, formulas)
        if looks_like_latex(answer, formulas) or looks_like_latex(text, formulas):
            untypeset.append(row.row)
        fields = own.read_fields(row)
        if number:
            problems.append(Problem(number=number, answer=answer or None, text=text, **fields))
    if untypeset:
        cure = "Put it between $ and $" if formulas else 'Set formulas = "latex" to typeset it'
        place = f"{header.table.place}, {numbered('row', untypeset)}"
        report.warn(place, f"this looks like LaTeX, but will be shown as it is written. {cure}")
    if all_numbered and (missing := set(range(1, max(seen))) - seen.keys()):
        cause = f"problems are numbered from 1 with no gap, but the list goes to {max(seen)}"
        report.fault(source.path, f"{cause} without {numbered('problem', missing)}")
    return ProblemList(sorted(problems, key=lambda problem: problem.number), header)


def _typesettable(row: ListRow, column: str, limit: int, formulas: str | None) -> str:
    text = row.text(column, limit) or ""
    try:
        if formulas:
            parse_text(text)
    except BadInputError as error:
        row.report.fault(f"{row.place}, {column}", str(error))
        return ""
    return text
