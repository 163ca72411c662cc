"""What a page or a picture may cost. Memory is limited in `contest.bounded`."""

from contest.errors import BadInputError

MAX_PDF_BYTES = 20 * 2**20
MAX_IMAGE_BYTES = 10 * 2**20
MAX_SVG_BYTES = 30 * 2**20
"""Of a page as it is sent to a phone."""

MAX_IMAGE_PIXELS = 40_000_000
"""A4 at 600 dots an inch has 35 million."""

MAX_PAGE_SECONDS = 5
MAX_PICTURE_SECONDS = 10
"""Also for turning a page into SVG, which packs its pictures anew."""

SIMPLIFY = "Simplify the drawing, or put in a picture of 300 dots an inch"


def check_pixels(width: int, height: int, subject: str) -> None:
    if width * height > MAX_IMAGE_PIXELS:
        limit = MAX_IMAGE_PIXELS // 10**6
        raise BadInputError(f"{subject} has more than {limit} million pixels. Scale it down")
