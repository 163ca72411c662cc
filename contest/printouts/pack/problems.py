"""The problems as the pack prints them. Each part is made once, when it is first needed."""

from collections.abc import Collection
from functools import cached_property
from typing import NamedTuple

from contest.attachments.pages import page_sizes_mm, trim
from contest.attachments.pdf import TrimmedPages
from contest.errors import BadInputError
from contest.events.setup import Problem
from contest.formulas import parse_text, rich_text
from contest.formulas.answers import alternatives
from contest.printouts.document import Document, FileReader, Notice
from contest.printouts.order import MOST_SLIPS_PER_PAGE
from contest.printouts.text import voided_remark
from contest.printouts.typeset import typeset
from contest.projections.state import State
from contest.words import Words
from contest.words.spans import spans

AREA_MM = (195, 276)
"""What the slips of one page share."""


class SlipSize(NamedTuple):
    """How many slips of this size a page holds, across and down."""

    columns: int
    rows: int

    @property
    def width_mm(self) -> float:
        return AREA_MM[0] / self.columns

    @property
    def height_mm(self) -> float:
        return AREA_MM[1] / self.rows


SMALLEST = SlipSize(3, 7)
"""For a contest whose problems are printed by other means."""

_USUAL_ROWS = (10, 8, 6, 4, 3, 2, 1)


class ProblemPages:
    """With `per_page`, every slip has that size if it can."""

    def __init__(
        self, state: State, words: Words, read_file: FileReader | None, per_page: int | None = None
    ) -> None:
        self._state, self._words, self._read_file = state, words, read_file
        self._per_page = per_page

    @cached_property
    def files(self) -> dict[str, TrimmedPages]:
        """The organiser's PDFs, by the names that the templates read."""
        setup = self._state.setup
        files, numbers = {}, range(1, len(setup.problems) + 1)
        for kind, digest in (("statements", setup.statements), ("solutions", setup.solutions)):
            if digest and self._read_file:
                content = self._read_file(digest)
                try:
                    files[f"{kind}.pdf"] = trim(content, numbers)
                except BadInputError as error:
                    cause = Words().cause(error)
                    raise BadInputError(f"The {kind} cannot be printed: {cause}.") from None
        return files

    @cached_property
    def faces(self) -> Document:
        """A page for each problem: all of its slip that is the same for every team, at the
        smallest size that shows it legibly."""
        problems = [self.shown(problem) for problem in self._state.setup.problems]
        has_content = any(problem["text"] or problem["statement"] for problem in problems)
        rows = range(self._per_page, 0, -1) if self._per_page else _USUAL_ROWS
        sizes = [SlipSize(1, n) for n in rows] if has_content or self._per_page else [SMALLEST]
        files = {name: pages.pdf for name, pages in self.files.items()}
        data = {
            "title": "",
            "sizes": [(size.width_mm, size.height_mm) for size in sizes],
            "evenly": has_content and not self._per_page,
            "problems": problems,
        }
        return typeset("faces.pdf", "faces", self._words, data, files)

    @cached_property
    def sizes(self) -> dict[int, SlipSize]:
        return {
            number: SlipSize(round(AREA_MM[0] / width), round(AREA_MM[1] / height))
            for number, (width, height) in enumerate(page_sizes_mm(self.faces.content), 1)
        }

    def check_they_fit(self, numbers: Collection[int]) -> None:
        rows = {n: self.sizes[n].rows for n in numbers}
        if large := [n for n in rows if self._per_page not in (None, rows[n])]:
            problems, most = spans(large), min(rows.values())
            message = Words().say("error.slips_too_small", problems=problems, most=most)
            raise BadInputError(message, reason="slips_too_small", problems=problems, most=most)

    def shown(self, problem: Problem) -> dict[str, object]:
        """What a team may see of a problem."""
        return {
            "number": problem.number,
            "text": rich_text(problem.text, self._state.setup.formulas),
            "statement": self._page("statements.pdf", problem),
            "voided": voided_remark(self._state, problem.number, self._words),
        }

    def with_answer(self, problem: Problem) -> dict[str, object]:
        formulas = self._state.setup.formulas
        return self.shown(problem) | {
            "answers": [rich_text(each, formulas) for each in alternatives(problem.answer)],
            "solution": self._page("solutions.pdf", problem),
        }

    def warnings(self) -> tuple[Notice, ...]:
        """The files were checked, but the chief may have mistyped a correction."""
        setup = self._state.setup
        faulty = [p.number for p in setup.problems if setup.formulas and self._is_faulty(p)]
        return (Notice("faulty_formulas", spans(faulty)),) if faulty else ()

    def _page(self, name: str, problem: Problem) -> dict[str, object] | None:
        sizes = self.files[name].sizes if name in self.files else []
        if problem.number > len(sizes) or (size := sizes[problem.number - 1]).is_blank:
            return None
        return {"file": name, "page": problem.number, **size._asdict()}

    def _is_faulty(self, problem: Problem) -> bool:
        for text, is_text in ((problem.answer or "", False), (problem.text, True)):
            try:
                parse_text(text)
            except BadInputError:
                return not (is_text and self._page("statements.pdf", problem))
        return False


def most_slips_per_page(state: State, read_file: FileReader) -> int:
    """With every slip of one size, and every problem legible."""
    pages = ProblemPages(state, Words(), read_file, MOST_SLIPS_PER_PAGE)
    return min(size.rows for size in pages.sizes.values())
