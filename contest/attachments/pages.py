"""A PDF with a page for each problem: the statements, or the solutions."""

import io
import math
import re
import threading
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from statistics import median
from typing import TYPE_CHECKING, Any, NamedTuple

from contest.errors import BadInputError

if TYPE_CHECKING:
    from PIL.Image import Image

MAX_PDF_BYTES = 20 * 2**20
LARGEST_SLIP_MM = (188, 245)
"""The space for a statement on a slip that takes a whole page."""

LEGIBLE_PT = 8.5
LEAST_SCALE = 0.6
"""However large the type, as a figure's labels may be smaller."""

_ASSUMED_PT = 11  # On a page whose letters are drawn as shapes or scanned.
_MM = 25.4 / 72
_LONGEST_SIDE_PX = 1000
_PAPER = 245  # Lighter than this is no ink.
_FOOTER_GAP_MM = 20
_PAGE_NUMBER = re.compile(r"\W*\d+(?:\s*/\s*\d+)?\W*")
_PDFIUM = threading.Lock()  # The library may be used by one thread at a time.


class PageSize(NamedTuple):
    """What is left of a page without its margins, and how far it may shrink and stay legible."""

    width_mm: float
    height_mm: float
    least_scale: float
    is_blank: bool = False

    def scale_in(self, width_mm: float, height_mm: float) -> float:
        return min(1, width_mm / self.width_mm, height_mm / self.height_mm)

    def fits(self, width_mm: float, height_mm: float) -> bool:
        return self.scale_in(width_mm, height_mm) >= self.least_scale


class TrimmedPages(NamedTuple):
    pdf: bytes
    sizes: list[PageSize]


def check_pages(content: bytes, problems: int) -> list[str]:
    """Raises `BadInputError` for a PDF that cannot be printed. Returns warnings."""
    if len(content) > MAX_PDF_BYTES:
        raise BadInputError(f"it is larger than {MAX_PDF_BYTES // 2**20} MB")
    if (count := count_pages(content)) < problems:
        pages = "1 page" if count == 1 else f"{count} pages"
        raise BadInputError(f"it has {pages}, and needs one for each of the {problems} problems")
    sizes = trim(content, range(1, problems + 1)).sizes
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


def count_pages(content: bytes) -> int:
    with _opened(content) as document:
        return len(document)


def page_sizes_mm(content: bytes) -> list[tuple[float, float]]:
    with _opened(content) as document:
        sizes = map(document.get_page_size, range(len(document)))
        return [(width * _MM, height * _MM) for width, height in sizes]


def trim(content: bytes, numbers: Sequence[int]) -> TrimmedPages:
    """A new PDF of those of these pages that there are, each cropped to its ink."""
    with _copied(content, numbers) as document:
        sizes = [_crop(page) for page in document]
        return TrimmedPages(_saved(document), sizes)


def first_page(content: bytes) -> bytes:
    with _copied(content, [1]) as document:
        return _saved(document)


@contextmanager
def _copied(content: bytes, numbers: Sequence[int]) -> Iterator[Any]:
    """The copy has no encryption, scripts or attached files."""
    import pypdfium2

    with _opened(content) as source, closing(pypdfium2.PdfDocument.new()) as document:
        document.import_pages(source, [n - 1 for n in numbers if n <= len(source)])
        yield document


def _saved(document: Any) -> bytes:
    document.save(out := io.BytesIO(), version=17)  # The newest that typst embeds.
    return out.getvalue()


@contextmanager
def _opened(content: bytes) -> Iterator[Any]:
    import pypdfium2

    try:
        with _PDFIUM, closing(pypdfium2.PdfDocument(content)) as document:
            yield document
    except pypdfium2.PdfiumError as error:
        if error.err_code == pypdfium2.raw.FPDF_ERR_PASSWORD:
            raise BadInputError("it has a password. Save a copy without one") from None
        cause = "it is a damaged PDF" if b"%PDF-" in content[:1024] else "it is not a PDF"
        raise BadInputError(f"{cause}. Export it as a PDF again") from None


def _crop(page: Any) -> PageSize:
    scale = _LONGEST_SIDE_PX / max(page.get_size())
    bitmap = page.render(scale=scale, grayscale=True, draw_annots=False, may_draw_forms=False)
    ink = bitmap.to_pil().point(lambda shade: 255 * (shade < _PAPER))
    to_page, text = bitmap.get_posconv(page).to_page, page.get_textpage()

    def on_page(left: int, top: int, right: int, bottom: int) -> tuple[float, ...]:
        """With a pixel to spare all round, and for a page that is turned too."""
        xs, ys = zip(to_page(left - 1, top - 1), to_page(right + 1, bottom + 1), strict=True)
        return min(xs), min(ys), max(xs), max(ys)

    box = ink.getbbox()
    footer = _lone_last_line(ink, round(_FOOTER_GAP_MM / _MM * scale))
    if footer and _PAGE_NUMBER.fullmatch(text.get_text_bounded(*on_page(*footer))):
        box = ink.crop((0, 0, ink.width, footer[1])).getbbox()
    page.set_cropbox(*on_page(*(box or (1, 1, 20, 20))))
    width, height = page.get_size()
    least_scale = min(1, max(LEAST_SCALE, LEGIBLE_PT / _usual_type_pt(text)))
    return PageSize(width * _MM, height * _MM, least_scale, is_blank=box is None)


def _lone_last_line(ink: "Image", gap_px: int) -> tuple[int, int, int, int] | None:
    """The box around a low line of ink in the page's last fifth, far below all the rest."""
    rows = bytes(ink.getprojection()[1]).rstrip(b"\0")
    top = rows.rfind(b"\0") + 1
    above = len(rows[:top].rstrip(b"\0"))
    if not above or top - above < gap_px or len(rows) - top > gap_px / 3 or top < ink.height * 0.8:
        return None
    box = ink.crop((0, top, ink.width, len(rows))).getbbox()
    return box and (box[0], top, box[2], len(rows))


def _usual_type_pt(text: Any) -> float:
    from pypdfium2 import raw

    sizes, matrix, count = [], raw.FS_MATRIX(), text.count_chars()
    for index in range(0, count, count // 200 + 1):
        if raw.FPDFText_GetUnicode(text, index) > ord(" "):
            raw.FPDFText_GetMatrix(text, index, matrix)
            sizes.append(raw.FPDFText_GetFontSize(text, index) * math.hypot(matrix.c, matrix.d))
    return (sizes and abs(median(sizes))) or _ASSUMED_PT


def _pages(numbers: Sequence[int]) -> str:
    listed = ", ".join(map(str, numbers[:10])) + (", …" if len(numbers) > 10 else "")
    return f"page {listed}" if len(numbers) == 1 else f"each of pages {listed}"
