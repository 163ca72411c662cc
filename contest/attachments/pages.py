"""A PDF with a page for each problem: the statements, or the solutions."""

import re
import unicodedata
from collections.abc import Sequence

from contest.attachments import pdf, pictures
from contest.attachments.limits import MAX_PDF_BYTES, fault, within_limits
from contest.attachments.pdf import TrimmedPages
from contest.errors import WordedError

LARGEST_SLIP_MM = (188, 245)
"""The space for a statement on a slip that takes a whole page."""

_ANSWER = re.compile(
    r"^\W*(?:spravn\w+ )?(?:vysled[eo]k|reseni|riesenie|odpoved|answer|solution|result)"
    r" ?(?:[:.=]\s*|\s*\n)[-−(]?[^\W_]",
    re.IGNORECASE | re.MULTILINE,
)


def check_pages(
    content: bytes, problems: int, *, for_teams: bool = True
) -> tuple[set[int], list[WordedError]]:
    """Raises `WordedError` for a PDF that cannot be printed. Returns the pages that are not blank,
    and warnings."""
    if len(content) > MAX_PDF_BYTES:
        raise fault("tooLarge", limit=MAX_PDF_BYTES // 2**20)
    trimmed = within_limits(pdf.trim, content, list(range(1, problems + 1)), True)
    count, sizes = trimmed.source_pages, dict(enumerate(trimmed.sizes, 1))
    seen = dict(enumerate(trimmed.contents, 1))
    if count < problems:
        raise fault("tooFewPages", count=count, problems=problems)
    width, height = LARGEST_SLIP_MM
    if large := [n for n, size in sizes.items() if not size.fits(width, height)]:
        first = sizes[large[0]]
        size, room = f"{first.width_mm:.0f} × {first.height_mm:.0f}", f"{width} × {height}"
        raise fault("largerThanASlip", **_pages(large), page=large[0], size=size, room=room)
    warnings = [fault("sparePages", count=count, problems=problems)] if count > problems else []
    pages_with = {
        "blank": [n for n, size in sizes.items() if size.is_blank],
        "tall": [n for n, size in sizes.items() if not size.fits(width, height / 2)],
        "asPictures": [n for n in seen if seen[n].is_a_picture],
        "holdAnswers": [n for n in seen if for_teams and _ANSWER.search(_plain(seen[n].text))],
    }
    warnings += [fault(key, **_pages(numbers)) for key, numbers in pages_with.items() if numbers]
    if for_teams and (headers := [page.header for page in seen.values() if page.header]):
        warnings.append(fault("headerCutOff", text=headers[0][:60]))
    return sizes.keys() - pages_with["blank"], warnings


def page_sizes_mm(content: bytes) -> list[tuple[float, float]]:
    return within_limits(pdf.page_sizes_mm, content)


def trim(content: bytes, numbers: Sequence[int]) -> TrimmedPages:
    """A new PDF of those of these pages that there are, each cropped to its ink.

    Pixels are not counted, since a PDF stored before they were limited must still print.
    """
    return within_limits(pdf.trim, content, list(numbers), False)


def page_as_svg(content: bytes, number: int) -> bytes | None:
    """The page as a checker's phone shows it, or None if there is nothing on it."""
    return within_limits(pictures.page_as_svg, content, number)


def _pages(numbers: Sequence[int]) -> dict[str, str | int]:
    listed = ", ".join(map(str, numbers[:10])) + (", …" if len(numbers) > 10 else "")
    return {"pages": listed, "count": len(numbers)}


def _plain(text: str) -> str:
    """With no accents, which older TeX sets as letters of their own."""
    letters = unicodedata.normalize("NFD", text.replace("ı", "i"))
    return re.sub("[\u0300-\u036f´ˇ’]", "", letters)
