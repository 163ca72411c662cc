"""How many volunteers would keep the waits short?

A crowded hall hides its own demand, since a waiting pupil solves nothing. So the demand is taken
from a day on which nobody waits, and then dealt to fewer and fewer desks.
"""

import dataclasses
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Mapping
from heapq import heapreplace
from itertools import product
from typing import NamedTuple

from msgspec.structs import replace

from contest.errors import BadInputError
from contest.events.limits import MAX_DESKS_OF_A_ROLE, MAX_TEAMS
from contest.events.setup import DESK_ROLES, Desks, Role, Setup
from contest.plugin.installed import game_named
from contest.projections.layout import Layout
from contest.rehearsal.assumptions import Assumptions
from contest.rehearsal.day import simulate
from contest.rehearsal.hall import Stay

WORTHWHILE = 0.75
"""Checkers share desks only where that takes at most this share of the volunteers."""


class Staffing(NamedTuple):
    rooms: dict[str, Desks]
    checkers_per_desk: int


def restaffed(setup: Setup, counts: Mapping[Role, int], room: str | None = None) -> Setup:
    """The same contest with these roles' work dealt round to that many desks, in one room or in
    each. The desks are numbered anew."""
    layout, used = Layout.of(setup), dict.fromkeys(DESK_ROLES, 0)
    desks: dict[tuple[str, Role], list[str]] = {}
    for name, role in product(layout.rooms, DESK_ROLES):
        is_changed = role in counts and room in (None, name)
        count = counts[role] if is_changed else len(layout.desks(role, room=name))
        desks[name, role] = [f"{role}-{used[role] + n + 1}" for n in range(count)]
        used[role] += count
    if max(used.values()) > MAX_DESKS_OF_A_ROLE:
        raise BadInputError(f"The limit is {MAX_DESKS_OF_A_ROLE:,} desks of a role, in all rooms.")

    def desk(name: str, role: Role, number: int, old: str | None) -> str | None:
        own = desks[name, role]
        if role in counts and room in (None, name):
            return own[(number - 1) % len(own)] if own else None
        return own[(layout.local_number(old) or 0) - 1] if old else None

    def checkers(name: str) -> tuple[str | None, ...]:
        listed = enumerate(layout.rooms[name].checkers, 1)
        return tuple(desk(name, Role.CHECKER, number, old) for number, old in listed)

    teams = tuple(
        replace(
            team,
            swapper=desk(team.room, Role.SWAPPER, team.number, team.swapper),
            drawer=desk(team.room, Role.DRAWER, team.number, team.drawer),
        )
        for team in setup.teams
    )
    rooms = tuple(
        replace(
            each,
            desks=tuple(name for role in DESK_ROLES for name in desks[each.name, role]),
            checkers=checkers(each.name),
        )
        for each in setup.rooms
    )
    problems = setup.problems
    if not rooms:
        problems = tuple(replace(p, checker=c) for p, c in zip(problems, checkers(""), strict=True))
    total = Desks(**{f"{role}s": count for role, count in used.items()})
    return replace(setup, desks=total, rooms=rooms, teams=teams, problems=problems)


def staffing_needed(setup: Setup, assumptions: Assumptions, seed: int) -> Staffing:
    room_of = {team.number: team.room for team in setup.teams}
    demand: defaultdict[tuple[str, Role], list[Stay]] = defaultdict(list)
    for visit in sorted(_with_no_queues(setup, assumptions, seed), key=lambda v: v.arrived_ms):
        demand[room_of[visit.team], visit.role].append(visit)
    names, wait_ms = Layout.of(setup).rooms, assumptions.wait_seconds * 1000
    least = assumptions.checkers_per_desk
    seats = max(_seats(demand[name, Role.CHECKER], wait_ms, least) for name in names)
    has_moves = game_named(setup.game).has_moves
    rooms = {
        name: Desks(
            checkers=_fewest_desks(demand[name, Role.CHECKER], seats, wait_ms),
            swappers=_fewest_desks(demand[name, Role.SWAPPER], 1, wait_ms),
            drawers=_fewest_desks(demand[name, Role.DRAWER], 1, wait_ms) if has_moves else 0,
        )
        for name in names
    }
    return Staffing(rooms, seats)


def _with_no_queues(setup: Setup, assumptions: Assumptions, seed: int) -> list[Stay]:
    """Where nobody waits, the rooms make no difference, so this day is played in one."""
    most = min(MAX_DESKS_OF_A_ROLE, max((team.number for team in setup.teams), default=1))
    drawers = most if game_named(setup.game).has_moves else 0
    one_room = replace(setup, rooms=(), teams=tuple(replace(t, room="") for t in setup.teams))
    spacious = restaffed(one_room, {Role.CHECKER: 1, Role.SWAPPER: most, Role.DRAWER: drawers})
    crowded = dataclasses.replace(assumptions, checkers_per_desk=MAX_TEAMS)
    return simulate(spacious, crowded, seed).visits


def _seats(visits: list[Stay], wait_ms: float, seats: int) -> int:
    """Volunteers at each checker's desk. A problem has one desk, so in a large room they share."""
    most = _most_desks(visits)
    seats += bisect_left(
        range(seats, MAX_TEAMS), True, key=lambda n: _mean_wait_ms(visits, most, n) <= wait_ms
    )
    desks = _fewest_desks(visits, seats, wait_ms)
    while seats < MAX_TEAMS:
        shared = _fewest_desks(visits, seats + 1, wait_ms)
        if shared * (seats + 1) > WORTHWHILE * desks * seats:
            break
        desks, seats = shared, seats + 1
    return seats


def _fewest_desks(visits: list[Stay], seats: int, wait_ms: float) -> int:
    counts = range(1, _most_desks(visits))
    return 1 + bisect_left(counts, True, key=lambda n: _mean_wait_ms(visits, n, seats) <= wait_ms)


def _most_desks(visits: list[Stay]) -> int:
    return min(MAX_DESKS_OF_A_ROLE, max((visit.number for visit in visits), default=1))


def _mean_wait_ms(visits: list[Stay], desks: int, seats: int) -> float:
    free_at: dict[int, list[int]] = defaultdict(lambda: [0] * seats)
    waited_ms = 0
    for visit in visits:
        volunteers = free_at[visit.number % desks]
        served_ms = max(visit.arrived_ms, volunteers[0])
        heapreplace(volunteers, served_ms + visit.left_ms - visit.served_ms)
        waited_ms += served_ms - visit.arrived_ms
    return waited_ms / max(1, len(visits))
