"""All of pdfium's work on a PDF. It runs only in the bounded child process."""

import io
import math
import re
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from statistics import median
from typing import Any, NamedTuple

from contest.attachments.limits import MAX_PAGE_SECONDS, check_pixels, fault
from contest.attachments.margins import body_rows
from contest.bounded import begin_step

LEGIBLE_PT = 8.5
LEAST_SCALE = 0.6
"""However large the type, as a figure's labels may be smaller."""

_ASSUMED_PT = 11  # On a page whose letters are drawn as shapes or scanned.
_MM = 25.4 / 72
_LONGEST_SIDE_PX = 1000
_PAPER = 245  # Lighter than this is no ink.
_PICTURE_DPI, _LONGEST_PICTURE_PX = 400, 3500
_COMPARED_PAGES, _MOST_LINES = 6, 500
_SPECIAL = re.compile(rb"/UserUnit|/ViewState|/PrintState")

_Box = tuple[float, ...]  # Left, bottom, right and top, in the page's own units.
_Lines = list[tuple[_Box, str]]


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


class PageContent(NamedTuple):
    """The text that is left, and that of the header that was cut off."""

    text: str
    header: str
    is_a_picture: bool = False


class TrimmedPages(NamedTuple):
    pdf: bytes
    sizes: list[PageSize]
    source_pages: int
    contents: list[PageContent]


def page_sizes_mm(content: bytes) -> list[tuple[float, float]]:
    with _opened(content) as document:
        sizes = map(document.get_page_size, range(len(document)))
        return [(width * _MM, height * _MM) for width, height in sizes]


def trim(content: bytes, numbers: Sequence[int], is_new: bool) -> TrimmedPages:
    """A copy loses comments, the list of hidden layers and `/UserUnit`. So a page whose copy would
    not look as it does in a viewer becomes a picture."""
    with _opened(content) as source, _copied(source, numbers) as document:
        compared = list(range(1, len(source) + 1, len(source) // _COMPARED_PAGES + 1))
        lines = {n: _lines(page) for n, page in _each_page(source, compared, is_new=False)}
        may_be_special = _SPECIAL.search(_saved(document))
        sizes, contents = [], []
        present = [n for n in numbers if n <= len(source)]
        for index, (number, page) in enumerate(_each_page(source, present, is_new)):
            unit = _special_unit(source, number) if may_be_special else None
            shown = _rendered(page, draw_annots=True)
            others = {n - number: each for n, each in lines.items()}
            box, size, seen = _cropped(page, shown, unit or 1, others)
            with closing(document[index]) as copy:
                differs = bytes(_rendered(copy, draw_annots=False).buffer) != bytes(shown.buffer)
                copy.set_cropbox(*box)
            if differs or unit:
                document.del_page(index)
                _insert_picture(document, index, page, box, unit or 1)
            sizes.append(size)
            contents.append(seen._replace(is_a_picture=bool(differs or unit)))
        # Saving keeps what a deleted page held, and copying does not.
        with _copied(document, range(1, len(document) + 1)) as finished:
            return TrimmedPages(_saved(finished), sizes, len(source), contents)


def first_page(content: bytes) -> bytes:
    with _opened(content) as source, _copied(source, [1]) as document:
        for _, page in _each_page(document, [1], is_new=True):
            _rendered(page, draw_annots=False)  # What is too much for pdfium would stall a printer.
        return _saved(document)


@contextmanager
def _copied(source: Any, numbers: Sequence[int]) -> Iterator[Any]:
    """The copy has no encryption, scripts or attached files."""
    import pypdfium2

    with closing(pypdfium2.PdfDocument.new()) as document:
        if present := [n - 1 for n in numbers if n <= len(source)]:  # To pdfium, none means all.
            document.import_pages(source, present)
        yield document


def _each_page(document: Any, numbers: Sequence[int], is_new: bool) -> Iterator[tuple[int, Any]]:
    """Each has its own time, and is closed before the next, so that memory stays level."""
    from pypdfium2.raw import FPDF_PAGEOBJ_IMAGE

    for number in numbers:
        begin_step(MAX_PAGE_SECONDS, number)
        with closing(document[number - 1]) as page:
            if is_new:
                if not min(page.get_size()) > 0:
                    raise fault("croppedAway", page=number)
                for picture in page.get_objects([FPDF_PAGEOBJ_IMAGE]):
                    width, height = picture.get_px_size()
                    check_pixels(width, height, "pixelsOnPage", number)
                if _has_an_undrawn_text_box(page):
                    raise fault("undrawnTextBox", page=number)
            yield number, page
    begin_step(MAX_PAGE_SECONDS)


def _has_an_undrawn_text_box(page: Any) -> bool:
    """Some viewers draw such a box themselves, and pdfium does not."""
    from pypdfium2 import raw

    found = False
    for index in range(raw.FPDFPage_GetAnnotCount(page)):
        note = raw.FPDFPage_GetAnnot(page, index)
        is_text = raw.FPDFAnnot_GetSubtype(note) == raw.FPDF_ANNOT_FREETEXT
        found |= is_text and not raw.FPDFAnnot_HasKey(note, b"AP")
        raw.FPDFPage_CloseAnnot(note)
    return found


def _special_unit(source: Any, number: int) -> float | None:
    """The page's unit in points, if it has its own, or a layer that is only for screens or only for
    print. pdfium tells of neither, but it saves dictionaries unpacked."""
    with _copied(source, [number]) as alone:
        saved = _saved(alone)
    found = re.search(rb"/UserUnit\s*(\d*\.?\d+)( 0 R)?", saved)
    if found and found[2]:
        found = re.search(rb"\s%b 0 obj\s*(\d*\.?\d+)" % found[1], saved)
    if found and float(found[1]) not in (0, 1):
        return float(found[1])
    return 1 if re.search(rb"/(?:View|Print)State\s*/OFF", saved) else None


def _insert_picture(document: Any, index: int, page: Any, box: _Box, unit: float) -> None:
    import pypdfium2

    page.set_cropbox(*box)
    width, height = (side * unit for side in page.get_size())
    scale = unit * min(_PICTURE_DPI / 72, _LONGEST_PICTURE_PX / max(width, height))
    picture = pypdfium2.PdfImage.new(document)
    picture.set_bitmap(page.render(scale=scale))
    picture.set_matrix(pypdfium2.PdfMatrix().scale(width, height))
    with closing(document.new_page(width, height, index)) as new:
        new.insert_obj(picture)
        new.gen_content()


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
            raise fault("password") from None
        raise fault("damaged" if b"%PDF-" in content[:1024] else "notAPdf") from None


def _rendered(page: Any, *, draw_annots: bool) -> Any:
    scale = _LONGEST_SIDE_PX / max(page.get_size())
    return page.render(scale=scale, grayscale=True, draw_annots=draw_annots, may_draw_forms=False)


def _lines(page: Any) -> _Lines:
    text = page.get_textpage()
    boxes = map(text.get_rect, range(min(text.count_rects(), _MOST_LINES)))
    return [(box, text.get_text_bounded(*box)) for box in boxes]


def _cropped(
    page: Any, bitmap: Any, unit: float, others: dict[int, _Lines]
) -> tuple[_Box, PageSize, PageContent]:
    """The box around the page's ink. `others` are by their distance from this page."""
    ink = bitmap.to_pil().point(lambda shade: 255 * (shade < _PAPER))
    px_per_mm = _LONGEST_SIDE_PX / max(page.get_size()) / unit / _MM
    to_page, lines = bitmap.get_posconv(page).to_page, others | {0: _lines(page)}

    def on_page(left: int, top: int, right: int, bottom: int) -> _Box:
        """With a pixel to spare all round, and for a page that is turned too."""
        xs, ys = zip(to_page(left - 1, top - 1), to_page(right + 1, bottom + 1), strict=True)
        return min(xs), min(ys), max(xs), max(ys)

    def texts(top: int, bottom: int) -> dict[int, str]:
        x0, y0, x1, y1 = on_page(0, top, ink.width, bottom)
        return {
            distance: " ".join(
                text.strip()
                for (left, low, right, high), text in each
                if x0 < (left + right) / 2 < x1 and y0 < (low + high) / 2 < y1
            )
            for distance, each in lines.items()
        }

    top, bottom = body_rows(ink, px_per_mm, texts)
    found = ink.crop((0, top, ink.width, bottom)).getbbox()
    left, high, right, low = found or (1, 1, 20, 20)
    box, text = on_page(left, top + high, right, top + low), page.get_textpage()
    width, height = ((side + 2) / px_per_mm for side in (right - left, low - high))
    least_scale = min(1, max(LEAST_SCALE, LEGIBLE_PT / _usual_type_pt(text, unit)))
    seen = PageContent(text.get_text_bounded(*box), texts(0, top)[0] if top else "")
    return box, PageSize(width, height, least_scale, is_blank=found is None), seen


def _usual_type_pt(text: Any, unit: float) -> float:
    from pypdfium2 import raw

    sizes, matrix, count = [], raw.FS_MATRIX(), text.count_chars()
    for index in range(0, count, count // 200 + 1):
        if raw.FPDFText_GetUnicode(text, index) > ord(" "):
            raw.FPDFText_GetMatrix(text, index, matrix)
            sizes.append(raw.FPDFText_GetFontSize(text, index) * math.hypot(matrix.c, matrix.d))
    return (sizes and abs(median(sizes)) * unit) or _ASSUMED_PT
