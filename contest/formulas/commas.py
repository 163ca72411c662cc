"""Is a comma between digits a Czech decimal comma, as in `0,75`, or a list's, as in `(2,5)`?"""

import re
from typing import NamedTuple

_OPENING = r"(?:[(\[]|\\\{|\\langle)"
_CLOSING = r"(?:[)\]]|\\\}|\\rangle)"
_THOUSANDS = re.compile(r"[1-9]\d{0,2}(?:,\d{3})+")
_LIST_GOES_ON = re.compile(r",(?:\S|\s*\\[lc]?dots)")
# Brackets that are no factor and no base would be needless around anything but a pair.
_PAIR_OPENS = re.compile(rf"(?:^|[=,A-Z]|\\in)\s*(?:\\left)?{_OPENING}[^(),]*$")
_PAIR_CLOSES = re.compile(rf"[^(),]*{_CLOSING}\s*(?:[=,.]|$)")


class Commas(NamedTuple):
    are_a_list: bool
    are_doubtful: bool


def read_commas(before: str, digits: str, after: str) -> Commas:
    """`before` and `after` are the rest of the formula."""
    is_bracketed = len(re.findall(_OPENING, before)) > len(re.findall(_CLOSING, before))
    if digits.count(",") > 1 and _THOUSANDS.fullmatch(digits):
        return Commas(is_bracketed, True)
    if digits.count(",") > 1 or "." in digits:
        return Commas(is_bracketed or not _THOUSANDS.fullmatch(digits.partition(".")[0]), False)
    if re.search(r"(?<!\\);", before + after):
        return Commas(False, False)
    if re.search(r"(?<!\\),-?$", before) or _LIST_GOES_ON.match(after):
        return Commas(True, not is_bracketed and "dots" not in before + after)
    is_pair = bool(_PAIR_OPENS.search(before) and _PAIR_CLOSES.match(after))
    return Commas(is_pair, is_bracketed or bool(re.match(r",\s*\d", after)))
