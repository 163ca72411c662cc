"""A picture for the diplomas: PNG, JPEG, SVG, or the first page of a PDF."""

from contest.attachments import pictures
from contest.attachments.limits import MAX_IMAGE_BYTES, fault, within_limits


def check_image(content: bytes) -> None:
    """Raises `WordedError` unless typst prints it."""
    if len(content) > MAX_IMAGE_BYTES:
        raise fault("tooLarge", limit=MAX_IMAGE_BYTES // 2**20)
    embeddable(content)


def embeddable(content: bytes) -> bytes:
    """The picture in a form that typst has printed within the limits."""
    return within_limits(pictures.printable, content)
