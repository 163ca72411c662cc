"""typst's work on a picture or a page. It runs only in the bounded child process."""

import base64
import gzip
import io
import tempfile
import warnings
from collections.abc import Iterator
from pathlib import Path
from typing import Literal
from urllib.parse import unquote_to_bytes
from xml.etree import ElementTree

from contest.attachments import pdf
from contest.attachments.limits import (
    MAX_IMAGE_PIXELS,
    MAX_PICTURE_SECONDS,
    MAX_SVG_BYTES,
    check_pixels,
    fault,
)
from contest.bounded import begin_step

_PRINTED = '#image("picture", height: 1cm)'
_SHOWN = '#set page(width: auto, height: auto, margin: 1.5mm, fill: white)\n#image("picture")'


def printable(content: bytes) -> bytes:
    picture = pdf.first_page(content) if content.startswith(b"%PDF-") else content
    begin_step(MAX_PICTURE_SECONDS)
    _check_all_pixels(picture, "pixels")
    _compiled(_PRINTED, picture, "pdf")
    return picture


def page_as_svg(content: bytes, number: int) -> bytes | None:
    """With its letters as outlines."""
    trimmed = pdf.trim(content, [number], is_new=True)
    if not trimmed.sizes or trimmed.sizes[0].is_blank:
        return None
    begin_step(MAX_PICTURE_SECONDS, number)
    if len(svg := _compiled(_SHOWN, trimmed.pdf, "svg")) > MAX_SVG_BYTES:
        raise fault("tooLargeForAPhone", page=number, limit=MAX_SVG_BYTES // 2**20)
    return svg


def _compiled(source: str, picture: bytes, format: Literal["pdf", "svg"]) -> bytes:
    import typst

    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "picture").write_bytes(picture)
        (main := Path(folder, "main.typ")).write_text(source)
        fonts = typst.Fonts(include_system_fonts=False)
        try:
            return typst.compile(main, font_paths=fonts, format=format)
        except typst.TypstError:
            raise fault("notAPicture") from None


def _check_all_pixels(content: bytes, key: str) -> None:
    """From the headers alone, and also of whatever an SVG wraps."""
    from PIL import Image

    try:
        with (
            warnings.catch_warnings(action="ignore"),
            Image.open(io.BytesIO(content), formats=("PNG", "JPEG", "GIF", "WEBP")) as image,
        ):
            check_pixels(image.width, image.height, key)
    except Image.DecompressionBombError:  # It is far past the limit.
        check_pixels(MAX_IMAGE_PIXELS, MAX_IMAGE_PIXELS, key)
    except (OSError, ValueError):  # It is a drawing, or typst will refuse it.
        for inner in _wrapped_in(content):
            _check_all_pixels(inner, "pixelsInside")


def _wrapped_in(svg: bytes) -> Iterator[bytes]:
    """The content of each `data:` link, as far as the file can be read."""
    try:
        text = gzip.decompress(svg) if svg.startswith(b"\x1f\x8b") else svg
        for _, element in ElementTree.iterparse(io.BytesIO(text)):
            for name, link in element.items():
                head, _, tail = link.partition(",")
                kind = head.strip().lower()
                if name.endswith("href") and kind.startswith("data:"):
                    data = unquote_to_bytes(tail)
                    yield base64.b64decode(data + b"==") if kind.endswith("base64") else data
            element.clear()
    except (ElementTree.ParseError, OSError, EOFError, ValueError, LookupError):
        return
