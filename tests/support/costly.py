"""Small files that cost much to open."""

import base64
import os
import signal
import struct
import tempfile
import zlib

from contest.bounded import MAX_MEMORY_BYTES, begin_step
from contest.errors import BadInputError


def packed(piece, times):
    packer = zlib.compressobj(1)
    return b"".join(packer.compress(piece) for _ in range(times)) + packer.flush()


def stream(entries, content):
    return b"<< %b /Filter /FlateDecode /Length %d >>\nstream\n%b\nendstream" % (
        entries,
        len(content),
        content,
    )


def pdf_of(drawing=b"9 9 50 50 re f", times=1, entries=b"", form=b"null"):
    """One page, which does `drawing` so many times. It may draw `form` with `/X Do`."""
    objects = [
        b"<< /Type /Catalog /Pages 2 0 R >>",
        b"<< /Type /Pages /Kids [3 0 R] /Count 1 >>",
        b"<< /Type /Page /Parent 2 0 R /MediaBox [0 0 200 100] /Contents 4 0 R"
        b" /Resources << /XObject << /X 5 0 R >> >> %b >>" % entries,
        stream(b"", packed(drawing + b"\n", times)),
        form,
    ]
    content, table = b"%PDF-1.7\n", b"xref\n0 6\n0000000000 65535 f \n"
    for number, each in enumerate(objects, 1):
        table += b"%010d 00000 n \n" % len(content)
        content += b"%d 0 obj\n%b\nendobj\n" % (number, each)
    trailer = b"trailer\n<< /Size 6 /Root 1 0 R >>\nstartxref\n%d\n%%%%EOF" % len(content)
    return content + table + trailer


def pdf_of_paths(thousands):
    return pdf_of(b"0 0 m 200 100 l S\n" * 1000, thousands)


def pdf_of_a_picture(side):
    entries = b"/Subtype /Image /ColorSpace /DeviceGray /BitsPerComponent 1 /Width %d /Height %d"
    picture = stream(entries % (side, side), packed(bytes(side // 8), side))
    return pdf_of(b"90 0 0 90 5 5 cm /X Do", form=picture)


def png(side):
    def chunk(content):
        return struct.pack(">I", len(content) - 4) + content + zlib.crc32(content).to_bytes(4)

    header = b"IHDR" + struct.pack(">IIBBBBB", side, side, 1, 0, 0, 0, 0)
    pixels = b"IDAT" + packed(bytes(1 + side // 8), side)
    return b"\x89PNG\r\n\x1a\n" + b"".join(map(chunk, (header, pixels, b"IEND")))


def svg_around(picture, kind=b"png"):
    return (
        b'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9">'
        b'<image width="9" height="9" href="data:image/%b;base64,%b"/></svg>'
    ) % (kind, base64.encodebytes(picture))


def misbehave(how: str) -> None:
    """As a library might, in the bounded child."""
    tempfile.mkdtemp()
    begin_step(0.05 if how == "spin" else 30, 2)
    while how == "spin":
        pass
    if how == "crash":
        os.abort()
    if how == "refuse":
        raise BadInputError("it is no good")
    _held = b"x" * (MAX_MEMORY_BYTES if how == "swell" else 0)
    signal.pause()
