"""Reads the QR codes in a camera's frame, for phones whose browser cannot."""

import asyncio
import io

from msgspec import Struct
from starlette.responses import Response

from contest.errors import BadInputError
from contest.web.auth import too_fast
from contest.web.endpoint import Endpoint
from contest.web.replies import json_reply
from contest.web.request import ContestRequest, Who

MAX_FRAME_BYTES = 64 * 1024
MAX_FRAME_SIDE = 640
MAX_FRAME_SCANS = 20
"""A browser's JPEG has one, and a progressive one about ten. Each is a pass over all pixels."""

MAX_FRAMES_AT_ONCE = 2
"""A frame past this, or a key's second, is refused: the phone has a newer one by then."""

_START_OF_SCAN = b"\xff\xda"  # JPEG escapes each 0xff in its pixel data, so this is a marker.
_being_read: set[tuple[str, str]] = set()


class ScannedCodes(Struct, frozen=True):
    codes: list[str]


async def post_scan(request: ContestRequest) -> Response:
    """The text of each QR code in the body, a JPEG of at most 64 kB and 640 × 640 pixels."""
    frame = await request.body(MAX_FRAME_BYTES)
    sender = request.contest.id, request.by
    if sender in _being_read or len(_being_read) >= MAX_FRAMES_AT_ONCE:
        raise too_fast()
    _being_read.add(sender)
    try:
        return json_reply(ScannedCodes(await asyncio.to_thread(read_codes, frame)))
    finally:
        _being_read.remove(sender)


def read_codes(frame: bytes) -> list[str]:
    """In this process, since starting a child takes longer than the costliest frame that passes."""
    # Imported here, so that a server whose desks use no camera never loads them.
    import zxingcpp
    from PIL.JpegImagePlugin import JpegImageFile

    if frame.count(_START_OF_SCAN) > MAX_FRAME_SCANS:
        raise BadInputError(f"A frame may have at most {MAX_FRAME_SCANS} scans.")
    try:
        with JpegImageFile(io.BytesIO(frame)) as picture:
            if max(picture.size) > MAX_FRAME_SIDE:
                raise BadInputError(f"A frame may have at most {MAX_FRAME_SIDE} pixels a side.")
            grey = picture.convert("L")
    except (OSError, SyntaxError, ValueError):  # Pillow's ways to say that it is no JPEG.
        raise BadInputError("The frame is not a JPEG picture.") from None
    found = zxingcpp.read_barcodes(grey, zxingcpp.BarcodeFormats(zxingcpp.BarcodeFormat.QRCode))
    return [code.text for code in found]


ENDPOINTS = [
    Endpoint("POST", "/scan", Who.DESK, post_scan, ScannedCodes, "image/jpeg", catches_up=False)
]
