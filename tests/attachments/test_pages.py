import io
import re
from contextlib import closing
from pathlib import Path

import pypdfium2
import pytest

from contest.attachments.limits import MAX_PDF_BYTES
from contest.attachments.pages import check_pages, page_as_svg, trim
from contest.words import Words
from tests.support import costly, pdf
from tests.support.files import cause_of

CASES = Path(__file__).parents[1] / "cases/pdfs"
FIGURE = "#rect(width: 60mm, height: 30mm, fill: black)"


def warnings(content, problems, **options):
    return [Words().cause(each) for each in check_pages(content, problems, **options)[1]]


def size_of(content):
    (size,) = trim(content, [1]).sizes
    return size


def test_a_page_is_cropped_to_its_ink():
    trimmed = trim(pdf.made("One", f"#place(dx: 4cm, dy: 9cm)[{FIGURE}]"), [2])
    assert trimmed.sizes[0][:2] == pytest.approx((60, 30), abs=1.3)
    assert pdf.sizes_mm(trimmed.pdf) == {(61, 31)}
    assert pdf.picture(trimmed.pdf).convert("L").resize((1, 1)).getpixel((0, 0)) < 20


def test_a_page_that_is_turned_and_already_cropped_is_trimmed_as_it_is_seen():
    with closing(pypdfium2.PdfDocument(pdf.made(FIGURE))) as document:
        document[0].set_cropbox(50, 500, 400, 800)
        document[0].set_rotation(90)
        document.save(out := io.BytesIO())
    assert size_of(out.getvalue())[:2] == pytest.approx((30, 60), abs=1.3)


@pytest.mark.parametrize(
    ("footer", "is_dropped"),
    [
        ("7", True),
        ("– 7 –", True),
        ("7 / 50", True),
        ("#line(length: 100%) Strana 7 z 50", True),
        ("x = 7", False),
    ],
)
def test_only_a_lone_page_number_is_dropped(footer, is_dropped):
    content = pdf.made(FIGURE, setup=f"#set page(footer: align(center)[{footer}])")
    assert (size_of(content).height_mm < 35) == is_dropped


@pytest.mark.parametrize(
    ("page", "least_scale"),
    [
        ("#text(10pt)[Ten points]", 0.85),
        ("#scale(200%)[#text(5pt)[Ten points]]", 0.85),
        ("#text(7pt)[Small already]", 1),
        ("#text(40pt)[A poster]", 0.6),
        (FIGURE, 8.5 / 11),
    ],
)
def test_a_page_may_shrink_only_while_its_type_stays_legible(page, least_scale):
    assert size_of(pdf.made(page)).least_scale == pytest.approx(least_scale, abs=0.01)


def test_spare_blank_and_tall_pages_get_warnings():
    assert warnings(pdf.made("One", "Two", pdf_standards="2.0"), 2) == []
    spare, blank, tall = warnings(pdf.made("One", "", "Top #v(1fr) Bottom", "Four"), 3)
    assert "4 pages for 3 problems" in spare
    assert "nothing on page 2" in blank
    assert "page 3 will fill a page" in tall


def with_a_password(content):
    """The keys are of no password, so none opens it."""
    keys = b"/O <%b> /U <%b>" % (b"11" * 32, b"22" * 32)
    encrypt = b"/Encrypt << /Filter /Standard /V 1 /R 2 /P -4 %b >> /Root" % keys
    return encrypt.join(content.rsplit(b"/Root", 1))


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: pdf.made("One"), "it has 1 page, and needs one for each of the 2 problems"),
        (lambda: pdf.made("One", '#set page("a2")\n#lorem(300)'), "page 2 is too large"),
        (lambda: with_a_password(pdf.made("One", "Two")), "it has a password"),
        (lambda: pdf.made("One", "Two")[:200], "it is a damaged PDF"),
        (lambda: b"number,piece\n", "it is not a PDF"),
        (lambda: b"", "it is not a PDF"),
        (lambda: bytes(MAX_PDF_BYTES + 1), "larger than 20 MB"),
    ],
)
def test_a_pdf_that_cannot_be_printed_is_refused_with_the_cause(make, cause):
    assert re.search(cause, cause_of(check_pages, make(), 2))


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: costly.pdf_of_paths(3000), "on page 1, it (needs more memory|takes longer) than"),
        (lambda: costly.pdf_of_a_picture(6400), "picture on page 1 has more than 40 million"),
        (lambda: costly.pdf_of(entries=b"/CropBox [300 300 400 400]"), "page 1 is cropped to"),
        (lambda: costly.pdf_of(entries=b"/CropBox [200 0 400 100]"), "page 1 is cropped to"),
    ],
)
def test_a_small_pdf_that_costs_much_or_shows_nothing_is_refused(make, cause):
    assert re.search(cause, cause_of(check_pages, make(), 1))


def test_a_stored_pdf_with_more_pixels_than_are_now_accepted_still_prints():
    assert not size_of(costly.pdf_of_a_picture(6400)).is_blank


def test_a_page_that_the_pdf_lacks_is_not_another_page():
    assert page_as_svg(costly.pdf_of(), 2) is None


@pytest.mark.parametrize("name", ["layer", "redactbox", "annot"])
def test_a_slip_shows_what_a_viewer_shows(name):
    content = (CASES / f"{name}.pdf").read_bytes()
    trimmed = trim(content, [1])
    with closing(pypdfium2.PdfDocument(trimmed.pdf)) as document:
        printed = document[0].render(scale=150 / 72, grayscale=True, draw_annots=False).to_pil()
    inks = [
        each.point(lambda shade: 255 * (shade < 200)) for each in (printed, pdf.picture(content))
    ]
    own, viewed = (ink.crop(ink.getbbox()).size for ink in inks)
    assert own == pytest.approx(viewed, abs=3)
    assert "ANSWER" not in pdf.text(trimmed.pdf)
    assert "on page 1 will be printed as a picture" in warnings(content, 1)[0]


def test_a_page_with_a_unit_of_its_own_keeps_its_size():
    trimmed = trim((CASES / "userunit.pdf").read_bytes(), [1])
    assert trimmed.sizes[0][:3] == pytest.approx((39, 10, 8.5 / 12), rel=0.1)
    assert min(pdf.sizes_mm(trimmed.pdf)) == pytest.approx(trimmed.sizes[0][:2], abs=1)


def test_a_text_box_that_only_some_viewers_draw_is_refused():
    box = b"/Annots [<< /Subtype /FreeText /Rect [9 9 99 30] /Contents (AB = 5) >>]"
    assert "page 1 has a text box" in cause_of(check_pages, costly.pdf_of(entries=box), 1)


def test_a_running_header_and_footer_are_cut_off_and_what_differs_by_page_is_not():
    footer = "footer: context [#line(length: 100%) MaSo 2026, list #counter(page).display()]"
    setup = f"#set page(header: [Podzimní MaSo #h(1fr) 2026], {footer})"
    pages = [f"Vypočítejte:\n\n#v(5mm) ${n} + 7$" for n in range(3)]
    content = pdf.made(*pages, setup=setup)
    assert [page.text.split()[0] for page in trim(content, [1, 3]).contents] == ["Vypočítejte:"] * 2
    assert trim(content, [2]).sizes[0].height_mm < 20
    assert warnings(content, 3) == [
        '"Podzimní MaSo 2026" is taken for a running header, and is left off the slips'
    ]
    notes = pdf.made(*(f"One #v(1fr) Hint: try {n}" for n in (5, 9, 2)))
    assert trim(notes, [1]).sizes[0].height_mm > 200


def test_statements_that_seem_to_hold_their_answers_get_a_warning():
    ends = ["Výsledek: 1", "*Řešení.* Odečteme.", "Odpověď: ......", "Výsledek zapište slovy."]
    content = pdf.made(*(f"Kolik je 7 − 6?\n\n{end}" for end in ends))
    (warning,) = warnings(content, 4)
    assert "an answer or a solution on pages 1, 2," in warning
    assert "3" not in warning
    assert warnings(content, 4, for_teams=False) == []
