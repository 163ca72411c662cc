"""Slip codes, and QR codes as vector pictures."""

import re

import segno

# Damm's table: a check digit from it catches any one wrong digit and any swap of neighbours.
_DAMM = (
    "0317598642",
    "7092154863",
    "4206871359",
    "1750983426",
    "6123045978",
    "3674209581",
    "5869720134",
    "8945362017",
    "9438617205",
    "2581436790",
)
_DARK_RUN = re.compile(b"\x01+")


def slip_code(team: int, problem: int) -> str:
    digits = f"{team:03}{problem:03}"
    check = "0"
    for digit in digits:
        check = _DAMM[int(check)][int(digit)]
    return digits + check


def slip_qr(code: str) -> str:
    # Trying all eight masks takes five times as long, and a large contest has 20,000 slips.
    return _svg(segno.make_qr(code, error="h", mask=2))


def link_qr(link: str) -> str:
    return _svg(segno.make_qr(link, error="m"))


def _svg(qr: segno.QRCode) -> str:
    """The page leaves the quiet zone around it."""
    size = len(qr.matrix)
    path = "".join(
        f"M{run.start()} {y}.5H{run.end()}"
        for y, row in enumerate(qr.matrix)
        for run in _DARK_RUN.finditer(row)
    )
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {size} {size}">'
        f'<path fill="none" stroke="#000" d="{path}"/></svg>'
    )
