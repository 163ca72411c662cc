"""Which desk gets each team or problem: dealt round, or by one list of numbers per desk."""

import re
from bisect import bisect_right
from typing import NamedTuple

from contest.errors import BadInputError
from contest.events.limits import MAX_DESKS_OF_A_ROLE, MAX_NUMBER
from contest.files.faults import quoted

_SPAN = re.compile(r"([0-9]{1,9})(?: ?[-–—] ?([0-9]{1,9}))?")
_EXAMPLE = 'such as "1-10, 25"'


class Span(NamedTuple):
    first: int
    last: int
    desk: int


class Plan(NamedTuple):
    """One role's desks. With no `spans`, the numbers are dealt round."""

    desks: int = 1
    spans: list[Span] | None = None

    def listed_desk(self, number: int) -> int | None:
        spans = self.spans or []
        at = bisect_right(spans, number, key=lambda span: span.first)
        return spans[at - 1].desk if at and number <= spans[at - 1].last else None


def parse_plan(value: object) -> Plan:
    count = len(value) if isinstance(value, list) else value
    if type(count) is not int or count < 0:
        raise BadInputError('write a count such as 3, or a list per desk such as ["1-10", "11-20"]')
    if count > MAX_DESKS_OF_A_ROLE:
        raise BadInputError(f"the limit is {MAX_DESKS_OF_A_ROLE:,} desks of a role")
    if not isinstance(value, list):
        return Plan(count)
    causes: list[str] = []
    spans = sorted(
        span for desk, listed in enumerate(value, 1) for span in _spans(listed, desk, causes)
    )
    merged: list[Span] = []
    for span in spans:
        if not merged or span.first > merged[-1].last:
            merged.append(span)
            continue
        if span.desk != merged[-1].desk:
            causes.append(f"{span.first} is listed for desks {merged[-1].desk} and {span.desk}")
        if span.last > merged[-1].last:
            merged[-1] = span._replace(first=merged[-1].first)
    if causes:
        raise BadInputError("; ".join(causes[:20]))
    return Plan(count, merged)


def _is_part(part: object) -> bool:
    return isinstance(part, str) or (type(part) is int and abs(part) <= MAX_NUMBER)


def _spans(listed: object, desk: int, causes: list[str]) -> list[Span]:
    parts = listed if isinstance(listed, list) else [listed]
    # `[3, 4]` could be two desks with one team each, or with three teams and four.
    if type(listed) is int or not all(map(_is_part, parts)):
        causes.append(f"desk {desk} needs its numbers in quotes, {_EXAMPLE}")
        return []
    spans = []
    for part in re.split("[,;]", ",".join(map(str, parts))):
        if not (text := " ".join(part.split())):
            continue
        match = _SPAN.fullmatch(text)
        first, last = (int(match[1]), int(match[2] or match[1])) if match else (0, 0)
        if 1 <= first <= last:
            spans.append(Span(first, last, desk))
        else:
            causes.append(f"desk {desk} has {quoted(text)}, not numbers from 1 up {_EXAMPLE}")
    return spans
