"""A PDF with a page for each problem: the statements, or the solutions."""

from collections.abc import Sequence

from contest.attachments import pdf, pictures
from contest.attachments.limits import MAX_PDF_BYTES, SIMPLIFY
from contest.attachments.pdf import TrimmedPages
from contest.bounded import run_bounded
from contest.errors import BadInputError

LARGEST_SLIP_MM = (188, 245)
"""The space for a statement on a slip that takes a whole page."""


def check_pages(content: bytes, problems: int) -> list[str]:
    """Raises `BadInputError` for a PDF that cannot be printed. Returns warnings."""
    if len(content) > MAX_PDF_BYTES:
        raise BadInputError(f"it is larger than {MAX_PDF_BYTES // 2**20} MB")
    numbers = list(range(1, problems + 1))
    _, sizes, count = run_bounded(pdf.trim, content, numbers, True, cure=SIMPLIFY)
    if count < problems:
        pages = "1 page" if count == 1 else f"{count} pages"
        raise BadInputError(f"it has {pages}, and needs one for each of the {problems} problems")
    width, height = LARGEST_SLIP_MM
    if large := [n for n, size in enumerate(sizes, 1) if not size.fits(width, height)]:
        size = sizes[large[0] - 1]
        others = f" So is {_pages(large[1:])}." if large[1:] else ""
        raise BadInputError(
            f"page {large[0]} is too large for a slip. Without its margins it is "
            f"{size.width_mm:.0f} × {size.height_mm:.0f} mm, and shrunk to {width} × {height} mm "
            f"it would not be legible.{others}"
        )
    warnings = []
    if count > problems:
        warnings.append(
            f"it has {count} pages for {problems} problems. Page 1 is taken for problem 1, so "
            "leave out any title page"
        )
    if blank := [n for n, size in enumerate(sizes, 1) if size.is_blank]:
        warnings.append(f"there is nothing on {_pages(blank)}")
    if tall := [n for n, size in enumerate(sizes, 1) if not size.fits(width, height / 2)]:
        warnings.append(
            f"even without margins, {_pages(tall)} will fill a page of paper. If a running "
            "footer is the cause, leave it out"
        )
    return warnings


def page_sizes_mm(content: bytes) -> list[tuple[float, float]]:
    return run_bounded(pdf.page_sizes_mm, content, cure=SIMPLIFY)


def trim(content: bytes, numbers: Sequence[int]) -> TrimmedPages:
    """A new PDF of those of these pages that there are, each cropped to its ink.

    Pixels are not counted, since a PDF stored before they were limited must still print.
    """
    return run_bounded(pdf.trim, content, list(numbers), False, cure=SIMPLIFY)


def page_as_svg(content: bytes, number: int) -> bytes | None:
    """The page as a checker's phone shows it, or None if there is nothing on it."""
    return run_bounded(pictures.page_as_svg, content, number, cure=SIMPLIFY)


def _pages(numbers: Sequence[int]) -> str:
    listed = ", ".join(map(str, numbers[:10])) + (", …" if len(numbers) > 10 else "")
    return f"page {listed}" if len(numbers) == 1 else f"each of pages {listed}"
