"""Which desk gets each team or problem: dealt round, or by one list of numbers per desk."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from msgspec.structs import replace

from contest.errors import BadInputError
from contest.events.limits import MAX_DESKS_OF_A_ROLE, MAX_NUMBER
from contest.events.setup import DESK_ROLES, Desks, Problem, Registration, Role, Room, role_of
from contest.files.faults import quoted
from contest.files.identity import KnownTeam
from contest.words.speaking import say

_SPAN = re.compile(r"([0-9]{1,9})(?: ?[-–—] ?([0-9]{1,9}))?")


class Span(NamedTuple):
    first: int
    last: int
    desk: int


class Plan(NamedTuple):
    """One role's desks. With no `spans`, the numbers are dealt round."""

    desks: int = 1
    spans: list[Span] | None = None

    def desk_of(self, number: int) -> int | None:
        """The desk of a team or problem, counted from 1 within the room."""
        if self.spans is None:
            return (number - 1) % self.desks + 1 if self.desks else None
        spans = self.spans
        at = bisect_right(spans, number, key=lambda span: span.first)
        return spans[at - 1].desk if at and number <= spans[at - 1].last else None


class RoomPlan(NamedTuple):
    """A room as the contest file has it. A `capacity` of 0 is none."""

    desks: dict[Role, Plan]
    in_turn: bool = False
    site: str = ""
    capacity: int = 0


Plans = Mapping[str, RoomPlan]
"""By room. A contest with no rooms has one, whose name is empty."""


def assign_desks(
    plans: Plans,
    teams: Sequence[Registration],
    problems: Sequence[Problem],
    staying: Mapping[int, KnownTeam] = {},
) -> dict[str, Any]:
    """A set-up's `teams`, `problems`, `desks` and `rooms`. Desk ids run on through the rooms.

    `staying` are the teams that are in the same room as when the files were last read.
    """
    counts: Counter[Role] = Counter()
    ids: dict[tuple[str, Role], list[str]] = {}
    numbers: dict[str, list[int]] = {room: [] for room in plans}
    for team in teams:
        numbers[team.room].append(team.number)
    dealt: dict[Role, dict[int, int]] = {role: {} for role in DESK_ROLES}
    for room, role in ((room, role) for room in plans for role in DESK_ROLES):
        plan = plans[room].desks[role]
        ids[room, role] = [f"{role}-{counts[role] + n + 1}" for n in range(plan.desks)]
        counts[role] += plan.desks
        if plans[room].in_turn and plan.desks and plan.spans is None and role is not Role.CHECKER:
            dealt[role] |= _in_turn(numbers[room], role, plan.desks, staying)

    def desk(room: str, role: Role, number: int) -> str | None:
        local = dealt[role].get(number) or plans[room].desks[role].desk_of(number)
        return ids[room, role][local - 1] if local else None

    def staffed(team: Registration) -> Registration:
        swapper, drawer = (desk(team.room, role, team.number) for role in DESK_ROLES[1:])
        return replace(team, swapper=swapper, drawer=drawer)

    rooms = tuple(
        Room(
            name=room,
            lead=f"{Role.LEAD}-{position}",
            desks=tuple(each for role in DESK_ROLES for each in ids[room, role]),
            checkers=tuple(desk(room, Role.CHECKER, problem.number) for problem in problems),
            site=plans[room].site,
        )
        for position, room in enumerate(filter(None, plans), 1)
    )
    if not rooms:
        problems = [replace(each, checker=desk("", Role.CHECKER, each.number)) for each in problems]
    return {
        "teams": tuple(map(staffed, teams)),
        "problems": tuple(problems),
        "desks": Desks(**{f"{role}s": counts[role] for role in DESK_ROLES}),
        "rooms": rooms,
    }


def _in_turn(
    numbers: list[int], role: Role, desks: int, staying: Mapping[int, KnownTeam]
) -> dict[int, int]:
    """Each of a room's teams goes to the desk with the fewest. Those that stay keep theirs, unless
    the count of desks has changed, or one would be idle and nothing is printed yet."""
    known = {number: staying[number] for number in numbers if number in staying}
    had = next((team.listed_in.desks for team in known.values() if team.listed_in), ())
    local = {desk: n for n, desk in enumerate((d for d in had if role_of(d) is role), 1)}
    dealt = {
        number: local[desk]
        for number, team in known.items()
        if len(local) == desks and (desk := getattr(team.listed, role)) in local
    }
    loads = Counter(dict.fromkeys(range(1, desks + 1), 0))
    loads.update(dealt.values())
    for number in numbers:
        if number not in dealt:
            dealt[number] = min(loads, key=loads.__getitem__)
            loads[dealt[number]] += 1
    is_lopsided = min(loads.values()) == 0 and max(loads.values()) > 1
    if is_lopsided and not any(team.in_use for team in known.values()):
        return _in_turn(numbers, role, desks, {})
    return dealt


def parse_plan(value: object) -> Plan:
    count = len(value) if isinstance(value, list) else value
    if type(count) is not int or count < 0:
        raise BadInputError(say("fault.as_desks"))
    if count > MAX_DESKS_OF_A_ROLE:
        raise BadInputError(say("fault.too_many_desks", most=MAX_DESKS_OF_A_ROLE))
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
            causes.append(
                say("fault.listed_twice", n=span.first, one=merged[-1].desk, other=span.desk)
            )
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
        causes.append(say("fault.quote_the_numbers", desk=desk))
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
            causes.append(say("fault.bad_span", desk=desk, text=quoted(text)))
    return spans
