"""How many volunteers would keep the waits short?

A crowded hall hides its own demand, since a waiting pupil solves nothing. So the demand is taken
from a day on which nobody waits, and then dealt to fewer and fewer desks.
"""

import dataclasses
from bisect import bisect_left
from collections import defaultdict
from heapq import heapreplace
from typing import NamedTuple

from msgspec.structs import replace

from contest.events.limits import MAX_DESKS_OF_A_ROLE, MAX_TEAMS
from contest.events.setup import DESK_ROLES, Desks, Role, Setup
from contest.rehearsal.assumptions import Assumptions
from contest.rehearsal.day import simulate
from contest.rehearsal.hall import Stay

WORTHWHILE = 0.75
"""Checkers share desks only where that takes at most this share of the volunteers."""


class Staffing(NamedTuple):
    desks: Desks
    checkers_per_desk: int


def restaffed(setup: Setup, counts: dict[Role, int]) -> Setup:
    """The same contest with these roles' work dealt round to that many desks."""
    desks = replace(setup.desks, **{f"{role}s": count for role, count in counts.items()})
    of_teams = [role for role in counts if role is not Role.CHECKER]
    teams = tuple(
        replace(team, **{role.value: desks.in_turn(role, team.number) for role in of_teams})
        for team in setup.teams
    )
    problems = setup.problems
    if Role.CHECKER in counts:
        problems = tuple(
            replace(p, checker=desks.in_turn(Role.CHECKER, p.number)) for p in problems
        )
    return replace(setup, desks=desks, teams=teams, problems=problems)


def staffing_needed(setup: Setup, assumptions: Assumptions, seed: int) -> Staffing:
    most = min(MAX_DESKS_OF_A_ROLE, max((team.number for team in setup.teams), default=1))
    spacious = restaffed(setup, {Role.CHECKER: 1, Role.SWAPPER: most, Role.DRAWER: most})
    day = simulate(spacious, dataclasses.replace(assumptions, checkers_per_desk=MAX_TEAMS), seed)
    demand = sorted(day.visits, key=lambda visit: visit.arrived_ms)
    checks, swaps, draws = ([v for v in demand if v.role is role] for role in DESK_ROLES)
    wait_ms = assumptions.wait_seconds * 1000
    checkers, seats = _checkers(checks, wait_ms, assumptions.checkers_per_desk)
    swappers, drawers = (_fewest_desks(visits, 1, wait_ms) for visits in (swaps, draws))
    return Staffing(Desks(checkers=checkers, swappers=swappers, drawers=drawers), seats)


def _checkers(visits: list[Stay], wait_ms: float, seats: int) -> tuple[int, int]:
    """Desks, and volunteers at each. A problem has one desk, so in a large hall they must share."""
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
    return desks, seats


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
