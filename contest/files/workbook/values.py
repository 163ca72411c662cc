"""A cell's value as the text that was typed, with a doubt wherever that cannot be known."""

import math
import re
from decimal import Decimal
from fractions import Fraction

from contest.files.cells import Cell
from contest.files.faults import quoted
from contest.files.workbook.formatting import GENERAL, CellFormat, Runs
from contest.words.speaking import say

_KEPT_DIGITS = 15
_DECORATION = re.compile(r"\[[^\]]*\]|[_*].|\\(?= )")
_FIXED = re.compile(r"[#, ]*(0*)(?:\.(0*)(#*))? ?(%?)")
_FRACTION = re.compile(r'([#0]+"? "?)?[?#0]+/(?:([?#]{1,9})|([1-9][0-9]{0,8}))')
_SHIFTED = {
    "raised": str.maketrans(
        "0123456789+-−–=()abcdefghijklmnoprstuvwxyz", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻⁼⁽⁾ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛʷˣʸᶻ"
    ),
    "lowered": str.maketrans(
        "0123456789+-−–=()aehijklmnoprstuvx", "₀₁₂₃₄₅₆₇₈₉₊₋₋₋₌₍₎ₐₑₕᵢⱼₖₗₘₙₒₚᵣₛₜᵤᵥₓ"
    ),
}
_NEEDS_NO_SHIFT = re.compile(r"[\s°'′″*®™¹²³⁰-ₜ]")


def as_written(value: object, look: CellFormat) -> Cell:
    if not look.runs:
        cell = _plain(value, look)
        return cell._replace(struck=cell.text) if look.font.struck else cell
    cell = _rich(look.runs) if any(font.shift for _, font in look.runs) else _plain(value, look)
    return cell._replace(struck="".join(text for text, font in look.runs if font.struck).strip())


def _rich(runs: Runs) -> Cell:
    """Raised and lowered text in the characters that Unicode has for it: 2¹⁰, and never 210."""
    for text, (shift, _) in runs:
        marks = _NEEDS_NO_SHIFT.sub("", text)
        if shift and any(ord(mark) not in _SHIFTED[shift] for mark in marks):
            flat = "".join(text for text, _ in runs)
            return Cell(flat, fault=say(f"fault.cell_{shift}", text=quoted(text)))
    texts = (text.translate(_SHIFTED.get(font.shift, {})) for text, font in runs)
    return _plain("".join(texts), CellFormat())


def _plain(value: object, look: CellFormat) -> Cell:
    if isinstance(value, str):
        return Cell(re.sub("\r\n?", "\n", value))
    if isinstance(value, bool):
        truth = str(value).upper()
        return Cell(truth, warning=say("fault.cell_truth", text=truth))
    if not isinstance(value, int | float):
        return Cell(str(value), fault=say("fault.cell_date", value=value))
    if not math.isfinite(value) or abs(value) >= 10**_KEPT_DIGITS:
        cause = say("fault.cell_rounded", value=f"{value:g}", n=_KEPT_DIGITS)
        return Cell(str(value), fault=cause)
    number = Decimal(f"{value:.{_KEPT_DIGITS}g}")
    if look.shown.strip("#"):
        return _shown(number, look.shown)
    code = _DECORATION.sub("", look.code).partition(";")[0].strip()
    text = f"{number:f}" if code.upper() in (GENERAL.upper(), "@", "") else _formatted(number, code)
    if text is None:
        cause = say("fault.cell_formatted", value=f"{number:f}", code=quoted(look.code))
        return Cell(f"{number:f}", warning=cause)
    if "." in text:
        return Cell(text, warning=say("fault.cell_number", text=text))
    return Cell(text)


def _shown(number: Decimal, shown: str) -> Cell:
    is_plain = re.fullmatch(r"-?[0-9]+([.,][0-9]+)?", shown)
    if is_plain and number not in (Decimal(shown.replace(",", mark)) for mark in (".", "")):
        return Cell(shown, warning=say("fault.cell_shown", text=shown, value=f"{number:f}"))
    return Cell(shown)


def _formatted(number: Decimal, code: str) -> str | None:
    """None if the format is an unusual one, or rounds the number."""
    sign, size = "-" if number < 0 else "", abs(number)
    if fixed := _FIXED.fullmatch(code):
        zeros, places, _, percent = fixed.groups("")
        whole, _, decimals = f"{(size * 100 if percent else size).normalize():f}".partition(".")
        if len(decimals) > len(places) + len(fixed[3] or ""):
            return None
        decimals = decimals.ljust(len(places), "0")
        return f"{sign}{whole.zfill(len(zeros))}{'.' if decimals else ''}{decimals}{percent}"
    if not (match := _FRACTION.fullmatch(code)):
        return None
    is_mixed, digits, given = match.groups()
    below = (
        int(given) if given else Fraction(size).limit_denominator(10 ** len(digits) - 1).denominator
    )
    above = round(size * below)
    if not math.isclose(above / below, size, rel_tol=1e-13):
        return None
    units, rest = divmod(above, below) if is_mixed else (0, above)
    parts = [str(units) if units or not rest else "", f"{rest}/{below}" if rest else ""]
    return sign + " ".join(parts).strip()
