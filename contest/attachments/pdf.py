"""All of pdfium's work on a PDF. It runs only in the bounded child process."""

import io
import math
import re
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from statistics import median
from typing import TYPE_CHECKING, Any, NamedTuple

from contest.attachments.limits import MAX_PAGE_SECONDS, check_pixels
from contest.bounded import begin_step
from contest.errors import BadInputError

if TYPE_CHECKING:
    from PIL.Image import Image

LEGIBLE_PT = 8.5
LEAST_SCALE = 0.6
"""However large the type, as a figure's labels may be smaller."""

_ASSUMED_PT = 11  # On a page whose letters are drawn as shapes or scanned.
_MM = 25.4 / 72
_LONGEST_SIDE_PX = 1000
_PAPER = 245  # Lighter than this is no ink.
_FOOTER_GAP_MM = 20
_PAGE_NUMBER = re.compile(r"\W*\d+(?:\s*/\s*\d+)?\W*")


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
    source_pages: int


def page_sizes_mm(content: bytes) -> list[tuple[float, float]]:
    with _opened(content) as document:
        sizes = map(document.get_page_size, range(len(document)))
        return [(width * _MM, height * _MM) for width, height in sizes]


def trim(content: bytes, numbers: Sequence[int], limits_pixels: bool) -> TrimmedPages:
    with _opened(content) as source, _copied(source, numbers) as document:
        pages = _each_page(document, [n for n in numbers if n <= len(source)], limits_pixels)
        sizes = [_crop(page) for page in pages]
        return TrimmedPages(_saved(document), sizes, len(source))


def first_page(content: bytes) -> bytes:
    with _opened(content) as source, _copied(source, [1]) as document:
        for page in _each_page(document, [1], limits_pixels=True):
            _rendered(page)  # What is too much for pdfium would also stall a printer.
        return _saved(document)


@contextmanager
def _copied(source: Any, numbers: Sequence[int]) -> Iterator[Any]:
    """The copy has no encryption, scripts or attached files."""
    import pypdfium2

    with closing(pypdfium2.PdfDocument.new()) as document:
        if present := [n - 1 for n in numbers if n <= len(source)]:  # To pdfium, none means all.
            document.import_pages(source, present)
        yield document


def _each_page(document: Any, numbers: Sequence[int], limits_pixels: bool) -> Iterator[Any]:
    """Each has its own time, and is closed before the next, so that memory stays level."""
    from pypdfium2.raw import FPDF_PAGEOBJ_IMAGE

    for index, number in enumerate(numbers):
        begin_step(MAX_PAGE_SECONDS, f"page {number}")
        with closing(document[index]) as page:
            if not min(page.get_size()) > 0:
                raise BadInputError(
                    f"page {number} is cropped to nothing: its CropBox lies outside its MediaBox. "
                    "Undo the cropping, or export it as a PDF again"
                )
            for picture in page.get_objects([FPDF_PAGEOBJ_IMAGE]) if limits_pixels else ():
                width, height = picture.get_px_size()
                check_pixels(width, height, f"a picture on page {number}")
            yield page
    begin_step(MAX_PAGE_SECONDS)


def _saved(document: Any) -> bytes:
    document.save(out := io.BytesIO(), version=17)  # The newest that typst embeds.
    return out.getvalue()


@contextmanager
def _opened(content: bytes) -> Iterator[Any]:
    import pypdfium2

    begin_step(MAX_PAGE_SECONDS)
    try:
        with closing(pypdfium2.PdfDocument(content)) as document:
            yield document
    except pypdfium2.PdfiumError as error:
        if error.err_code == pypdfium2.raw.FPDF_ERR_PASSWORD:
            raise BadInputError("it has a password. Save a copy without one") from None
        cause = "it is a damaged PDF" if b"%PDF-" in content[:1024] else "it is not a PDF"
        raise BadInputError(f"{cause}. Export it as a PDF again") from None


def _rendered(page: Any) -> Any:
    scale = _LONGEST_SIDE_PX / max(page.get_size())
    return page.render(scale=scale, grayscale=True, draw_annots=False, may_draw_forms=False)


def _crop(page: Any) -> PageSize:
    bitmap, scale = _rendered(page), _LONGEST_SIDE_PX / max(page.get_size())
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
