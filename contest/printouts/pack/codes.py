"""Slip codes, and QR codes as vector pictures."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache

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
_SLIP_QR_SIDE = 21  # Version 1 holds 17 digits.


def slip_code(team: int, problem: int) -> str:
    digits = f"{team:03}{problem:03}"
    check = "0"
    for digit in digits:
        check = _DAMM[int(check)][int(digit)]
    return digits + check


def slip_qr(code: str) -> list[bytes]:
    """The rows of modules that segno makes of the code, in a twentieth of its time.

    A QR code stores digits in threes, and its error correction is linear. So with a fixed mask,
    a code's modules are the exclusive or of what each three digits change in a code of zeros.
    """
    zeros = "0" * len(code)
    modules = blank = _modules(zeros)
    for start in range(0, len(code), 3):
        modules ^= blank ^ _modules(zeros[:start] + code[start : start + 3] + zeros[start + 3 :])
    flat = modules.to_bytes(_SLIP_QR_SIDE**2)
    return [flat[start : start + _SLIP_QR_SIDE] for start in range(0, len(flat), _SLIP_QR_SIDE)]


@lru_cache(maxsize=4096)
def _modules(code: str) -> int:
    return int.from_bytes(b"".join(segno.make_qr(code, version=1, error="h", mask=2).matrix))


def link_qr(link: str) -> list[bytes]:
    # A key is random, so no mask is better than another, and trying all takes five times as long.
    return [bytes(row) for row in segno.make_qr(link, error="m", mask=2).matrix]


def as_svg(
    codes: Iterable[tuple[float, float, Sequence[bytes]]], side: float, size: tuple[float, float]
) -> str:
    """One picture of many codes, each at its x and y. The page leaves their quiet zones."""
    paths = "".join(
        f'<path transform="translate({x:.2f} {y:.2f}) scale({side / len(rows):.5f})" '
        f'd="{"".join(map(_row_path, range(len(rows)), rows))}"/>'
        for x, y, rows in codes
    )
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {size[0]} {size[1]}" '
        f'fill="none" stroke="#000">{paths}</svg>'
    )


@lru_cache(maxsize=16384)
def _row_path(y: int, row: bytes) -> str:
    return "".join(f"M{run.start()} {y}.5H{run.end()}" for run in _DARK_RUN.finditer(row))
