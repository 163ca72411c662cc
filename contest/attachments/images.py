"""A picture for the diplomas: PNG, JPEG, SVG, or the first page of a PDF."""

import io
import tempfile
import warnings
from pathlib import Path

from contest.attachments.pages import first_page
from contest.errors import BadInputError

MAX_IMAGE_BYTES = 10 * 2**20
MAX_IMAGE_PIXELS = 40_000_000
"""A4 at 600 dots an inch has 35 million."""

_NO_IMAGE = "it is not a picture that can be printed. Save it as PNG, JPEG, SVG or PDF"


def check_image(content: bytes) -> None:
    """Raises `BadInputError` unless typst prints it."""
    import typst

    if len(content) > MAX_IMAGE_BYTES:
        raise BadInputError(f"it is larger than {MAX_IMAGE_BYTES // 2**20} MB")
    _check_pixels(content)
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "picture").write_bytes(embeddable(content))
        (source := Path(folder, "main.typ")).write_text('#image("picture", height: 1cm)')
        try:
            typst.compile(source, font_paths=typst.Fonts(include_system_fonts=False))
        except typst.TypstError:
            raise BadInputError(_NO_IMAGE) from None


def embeddable(content: bytes) -> bytes:
    return first_page(content) if content.startswith(b"%PDF-") else content


def _check_pixels(content: bytes) -> None:
    """From the header alone: a small file can unpack to gigabytes."""
    from PIL import Image

    try:
        with (
            warnings.catch_warnings(action="ignore"),
            Image.open(io.BytesIO(content), formats=("PNG", "JPEG", "GIF", "WEBP")) as image,
        ):
            is_too_large = image.width * image.height > MAX_IMAGE_PIXELS
    except Image.DecompressionBombError:
        is_too_large = True
    except (OSError, ValueError):  # It is a drawing, or typst will refuse it.
        return
    if is_too_large:
        raise BadInputError(f"it has more than {MAX_IMAGE_PIXELS // 10**6} million pixels")
