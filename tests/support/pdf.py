"""Reads a PDF as a person or a scanner would."""

import re
from contextlib import closing

import pypdfium2
import typst
import zxingcpp

MM = 72 / 25.4
_FONTS = typst.Fonts(include_system_fonts=False)
GAME_WORDS = re.compile(r"piece|sheet|sudoku|draw|joker|kost[ke]|plán|kresl|žolík", re.IGNORECASE)
AWKWARD_NAMES = ["=1+1", "@SUM(1)", "<script>x</script>", '#panic("x") $', "Žluťoučtí koně", "{0}"]


def texts(pdf):
    """Each page's text, with every run of space made one space."""
    with closing(pypdfium2.PdfDocument(pdf)) as document:
        return [" ".join(page.get_textpage().get_text_range().split()) for page in document]


def text(pdf):
    return " ".join(texts(pdf))


def picture(pdf, page=0, dpi=150):
    with closing(pypdfium2.PdfDocument(pdf)) as document:
        return document[page].render(scale=dpi / 72, grayscale=True).to_pil().copy()


def sizes_mm(pdf):
    with closing(pypdfium2.PdfDocument(pdf)) as document:
        return {tuple(round(side / MM) for side in page.get_size()) for page in document}


def letters_off_the_page(pdf, margin_mm=5):
    """What a printer would cut off."""
    with closing(pypdfium2.PdfDocument(pdf)) as document:
        margin, lost = margin_mm * MM, 0
        for page in document:
            (width, height), letters = page.get_size(), page.get_textpage()
            for n in range(letters.count_rects()):
                left, bottom, right, top = letters.get_rect(n)
                lost += min(left, bottom, width - right, height - top) < margin
        return lost


def type_sizes(pdf, word):
    """The size in points at which each occurrence of the word is printed."""
    sizes, matrix = [], pypdfium2.raw.FS_MATRIX()
    with closing(pypdfium2.PdfDocument(pdf)) as document:
        for page in document:
            letters = page.get_textpage()
            search = letters.search(word)
            while found := search.get_next():
                pypdfium2.raw.FPDFText_GetMatrix(letters, found[0], matrix)
                sizes.append(pypdfium2.raw.FPDFText_GetFontSize(letters, found[0]) * abs(matrix.d))
    return sizes


def qr_codes(pdf):
    """For each page, what its QR codes say, in reading order."""

    def place(code):
        return round(code.position.top_left.y / 50), code.position.top_left.x

    pages = (picture(pdf, n) for n in range(len(texts(pdf))))
    found = (zxingcpp.read_barcodes(page, zxingcpp.BarcodeFormat.QRCode) for page in pages)
    return [[code.text for code in sorted(codes, key=place)] for codes in found]


def made(*pages, setup="", **options):
    """A PDF as an organiser might make it, from each page's typst source."""
    source = f"{setup}\n" + "\n#pagebreak()\n".join(pages)
    return typst.compile(source.encode(), font_paths=_FONTS, **options)
