import gzip
import io

import pytest
from PIL import Image

from contest.attachments.images import check_image
from contest.attachments.limits import MAX_IMAGE_BYTES
from tests.support import costly, pdf
from tests.support.files import cause_of

SVG = b'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><circle r="4"/></svg>'
WRAPPED = costly.svg_around(costly.png(6400))


def picture(format, size=(40, 20), mode="RGB"):
    Image.new(mode, size).save(out := io.BytesIO(), format)
    return out.getvalue()


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: picture("PNG"), None),
        (lambda: picture("JPEG", mode="CMYK"), None),
        (lambda: SVG, None),
        (lambda: pdf.made("Logo", "More", pdf_standards="2.0"), None),
        (lambda: b"", "not a picture"),
        (lambda: b"Dear colleagues", "not a picture"),
        (lambda: picture("BMP"), "not a picture"),
        (lambda: picture("PNG")[:50], "not a picture"),
        (lambda: SVG[:-9], "not a picture"),
        (lambda: b"%PDF-1.7", "damaged PDF"),
        (lambda: picture("PNG", (8000, 6000), "1"), "more than 40 million pixels"),
        (lambda: costly.svg_around(picture("PNG")), None),
        (lambda: costly.svg_around(costly.png(20_000)), "inside it has more than 40 million"),
        (lambda: gzip.compress(costly.svg_around(WRAPPED, b"svg+xml")), "inside it has more"),
        (lambda: costly.pdf_of_a_picture(6400), "on page 1 has more than 40 million"),
        (lambda: bytes(MAX_IMAGE_BYTES + 1), "larger than 10 MB"),
    ],
)
def test_only_a_picture_that_can_be_printed_passes(make, cause):
    if cause is None:
        assert check_image(make()) is None
    else:
        assert cause in cause_of(check_image, make())
