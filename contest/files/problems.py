"""The problem list."""

from typing import NamedTuple
from zlib import crc32

from contest.events import limits
from contest.events.setup import Problem
from contest.files.faults import Report, numbered
from contest.files.game_part import game_files
from contest.files.header import ListHeader, ListSource, find_header
from contest.files.headings import PROBLEM_COLUMNS, ListColumn
from contest.files.rows import ListRow, read_rows
from contest.words.speaking import say


class ProblemList(NamedTuple):
    """The problems by number, with no checkers yet."""

    problems: list[Problem]
    header: ListHeader
    rows: dict[int, ListRow]


def problem_columns(game: str) -> list[ListColumn]:
    return [PROBLEM_COLUMNS[0], *game_files(game).COLUMNS, *PROBLEM_COLUMNS[1:]]


def read_problems(
    source: ListSource, report: Report, *, game: str, cut_from: str | None
) -> ProblemList:
    """With `cut_from`, which seeds them, pieces are cut for a list that has no column of them."""
    own, columns = game_files(game), problem_columns(game)
    if cut_from is not None:
        columns = [c._replace(required=False) if c in own.COLUMNS else c for c in columns]
    header, cut = find_header(source, columns, report), []
    if any(column.required and column.name not in header.found for column in own.COLUMNS):
        cut = own.sample_fields(limits.MAX_PROBLEMS, crc32((cut_from or "").encode()))
    problems, rows = [], {}
    seen: dict[int, int] = {}
    all_numbered = True
    for row in read_rows(header, "problem", limits.MAX_PROBLEMS, report):
        number = row.number("problem", limits.MAX_PROBLEMS, seen)
        all_numbered &= number is not None
        answer = row.text("answer", limits.MAX_TEXT)
        text = row.text("text", limits.MAX_PROBLEM_TEXT) or ""
        fields = cut[(number or 1) - 1] if cut else own.read_fields(row)
        if number:
            rows[number] = row
            problems.append(Problem(number=number, answer=answer or None, text=text, **fields))
    if all_numbered and (missing := set(range(1, max(seen))) - seen.keys()):
        gaps = numbered("problem", missing)
        report.fault(source.path, say("fault.gap", last=max(seen), gaps=gaps))
    return ProblemList(sorted(problems, key=lambda problem: problem.number), header, rows)
