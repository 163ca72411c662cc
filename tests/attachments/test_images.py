import io

import pytest
from PIL import Image

from contest.attachments.images import MAX_IMAGE_BYTES, check_image
from contest.errors import BadInputError
from tests.support import pdf

SVG = b'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><circle r="4"/></svg>'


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
        (lambda: bytes(MAX_IMAGE_BYTES + 1), "larger than 10 MB"),
    ],
)
def test_only_a_picture_that_can_be_printed_passes(make, cause):
    if cause is None:
        assert check_image(make()) is None
    else:
        with pytest.raises(BadInputError, match=cause):
            check_image(make())
