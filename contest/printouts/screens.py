"""A page of the organiser's own PDF, as a checker's phone shows it."""

from contest.attachments.pages import trim
from contest.printouts.typeset import as_svg


def page_as_svg(pdf: bytes, problem: int) -> bytes | None:
    """None if the PDF has nothing for the problem."""
    trimmed = trim(pdf, [problem])
    if not trimmed.sizes or trimmed.sizes[0].is_blank:
        return None
    return as_svg(trimmed.pdf)
