"""The problem list."""

from typing import NamedTuple

from contest.events import limits
from contest.events.setup import Problem
from contest.files.faults import Report, numbered
from contest.files.game_part import game_files
from contest.files.header import ListHeader, ListSource, find_header
from contest.files.headings import PROBLEM_COLUMNS
from contest.files.rows import ListRow, read_rows


class ProblemList(NamedTuple):
    """The problems by number, with no checkers yet."""

    problems: list[Problem]
    header: ListHeader
    rows: dict[int, ListRow]


def read_problems(source: ListSource, report: Report, *, game: str) -> ProblemList:
    own = game_files(game)
    columns = [PROBLEM_COLUMNS[0], *own.COLUMNS, *PROBLEM_COLUMNS[1:]]
    header = find_header(source, columns, report)
    problems, rows = [], {}
    seen: dict[int, int] = {}
    all_numbered = True
    for row in read_rows(header, columns, "problems", limits.MAX_PROBLEMS, report):
        number = row.number("problem", limits.MAX_PROBLEMS, seen)
        all_numbered &= number is not None
        answer = row.text("answer", limits.MAX_TEXT)
        text = row.text("text", limits.MAX_PROBLEM_TEXT) or ""
        fields = own.read_fields(row)
        if number:
            rows[number] = row
            problems.append(Problem(number=number, answer=answer or None, text=text, **fields))
    if all_numbered and (missing := set(range(1, max(seen))) - seen.keys()):
        cause = f"problems are numbered from 1 with no gap, but the list goes to {max(seen)}"
        report.fault(source.path, f"{cause} without {numbered('problem', missing)}")
    return ProblemList(sorted(problems, key=lambda problem: problem.number), header, rows)
