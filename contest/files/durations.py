"""Durations as people write them: `90m`, `45s`, `1h30m`."""

import re
from fractions import Fraction

from contest.errors import BadInputError
from contest.events.limits import MAX_DURATION_S
from contest.files.faults import quoted
from contest.words.speaking import say

_AMOUNT = r"([0-9]{1,12}(?:[.,][0-9]{1,3})?) ?"
_DURATION = re.compile(rf"(?:{_AMOUNT}h ?)?(?:{_AMOUNT}m(?:in)? ?)?(?:{_AMOUNT}s)?")
_UNITS_MS = (3_600_000, 60_000, 1000)


def parse_duration(text: str) -> int:
    """In milliseconds. A bare number is refused: it could be minutes or seconds."""
    match = _DURATION.fullmatch(" ".join(text.lower().split()))
    if not match or not match[0]:
        raise BadInputError(say("fault.not_a_duration", text=quoted(text)))
    amounts = (Fraction((amount or "0").replace(",", ".")) for amount in match.groups())
    total_ms = int(sum(amount * unit for amount, unit in zip(amounts, _UNITS_MS, strict=True)))
    if total_ms > MAX_DURATION_S * 1000:
        raise BadInputError(
            say("fault.lasts_too_long", text=quoted(text), hours=MAX_DURATION_S // 3600)
        )
    return total_ms


def write_duration(duration_ms: int) -> str:
    """In minutes and seconds, as `parse_duration` reads it."""
    minutes, rest_ms = divmod(duration_ms, 60_000)
    if not rest_ms:
        return f"{minutes}m"
    return f"{minutes}m{rest_ms / 1000:g}s" if minutes else f"{rest_ms / 1000:g}s"
