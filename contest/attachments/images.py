"""A picture for the diplomas: PNG, JPEG, SVG, or the first page of a PDF."""

from contest.attachments import pictures
from contest.attachments.limits import MAX_IMAGE_BYTES, SIMPLIFY
from contest.bounded import run_bounded
from contest.errors import BadInputError


def check_image(content: bytes) -> None:
    """Raises `BadInputError` unless typst prints it."""
    if len(content) > MAX_IMAGE_BYTES:
        raise BadInputError(f"it is larger than {MAX_IMAGE_BYTES // 2**20} MB")
    embeddable(content)


def embeddable(content: bytes) -> bytes:
    """The picture in a form that typst has printed within the limits."""
    return run_bounded(pictures.printable, content, cure=SIMPLIFY)
