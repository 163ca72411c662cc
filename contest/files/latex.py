"""The LaTeX in the problem list, with the organiser's own macros written out."""

from collections.abc import Collection
from pathlib import Path

from msgspec.structs import replace

from contest.errors import BadInputError, WordedError
from contest.events import limits
from contest.events.setup import Problem
from contest.files.faults import Report, in_line, numbered
from contest.files.limits import MAX_CONTEST_FILE_BYTES
from contest.files.problems import ProblemList
from contest.files.settings import Settings
from contest.files.text import read_text
from contest.formulas import check_text, looks_like_latex
from contest.formulas.macros import Macro, expand_macros, read_macros
from contest.words.speaking import cause_of, say

_COLUMNS = {"answer": limits.MAX_TEXT, "text": limits.MAX_PROBLEM_TEXT}


def read_macro_file(
    settings: Settings, formulas: str | None
) -> tuple[dict[str, Macro], list[Path]]:
    """The macros, and their file if there is one."""
    if settings.value("macros") is not None:
        with settings.report.at(settings.place("macros")):
            if not formulas:
                raise WordedError("formulaFault.macrosNeedLatex")
            path, _ = settings.file("macros")
            try:
                return read_macros(read_text(path, MAX_CONTEST_FILE_BYTES)), [path]
            except WordedError as error:
                settings.report.fault(in_line(path, int(error.values["line"])), cause_of(error))
    return {}, []


def typesettable(
    listed: ProblemList, macros: dict[str, Macro], from_pdf: Collection[int]
) -> list[Problem]:
    """No slip prints the text of a problem that comes `from_pdf`, so any LaTeX will do there."""
    problems = []
    for problem in listed.problems:
        for column, limit in _COLUMNS.items():
            row = listed.rows[problem.number]
            if column == "text" and problem.number in from_pdf:
                row = row._replace(report=Report())
            try:
                if text := getattr(problem, column):
                    text = expand_macros(text, macros, limit)
                    problem = replace(problem, **{column: text})
                    for warning in check_text(text):
                        row.warn(cause_of(warning), column)
            except BadInputError as error:
                row.fault(cause_of(error), column=column)
        problems.append(problem)
    return problems


def warn_of_latex(listed: ProblemList, from_pdf: Collection[int], report: Report) -> None:
    """For a contest with no `formulas`."""
    if rows := [
        listed.rows[each.number].row
        for each in listed.problems
        if looks_like_latex(each.answer or "")
        or (each.number not in from_pdf and looks_like_latex(each.text))
    ]:
        place = f"{listed.header.table.place}, {numbered('row', rows)}"
        report.warn(place, say("formulaFault.looksLikeLatex"))
