"""A rehearsal's findings: the day as planned, and as it would go with enough volunteers."""

import dataclasses
from collections.abc import Callable

from msgspec import Struct

from contest.events.setup import DESK_ROLES, Desks, Setup
from contest.rehearsal.assumptions import Assumptions
from contest.rehearsal.day import simulate
from contest.rehearsal.measures import Measures, measure
from contest.rehearsal.staffing import restaffed, staffing_needed


class Needed(Struct, frozen=True):
    """`enough` is whether a day played with these desks did keep the waits short."""

    volunteers: int
    desks: Desks
    checkers_per_desk: int
    enough: bool
    day: Measures
    rooms: dict[str, Desks]  # Each room's share of `desks`.


class Forecast(Struct, frozen=True):
    id: str
    game: str
    title: str
    teams: int
    duration_s: float
    seed: int
    assumptions: Assumptions
    planned: Measures
    needed: Needed


def forecast(
    setup: Setup, assumptions: Assumptions, seed: int, announce: Callable[[str], object] = str
) -> Forecast:
    """Plays three days, and tells `announce` of each."""
    announce("Playing the day as planned")
    planned = measure(simulate(setup, assumptions, seed), assumptions)
    announce("Playing it with no queues, to see the demand")
    rooms, seats = staffing_needed(setup, assumptions, seed)
    announce("Playing it with the volunteers that it needs")
    staffed = dataclasses.replace(assumptions, checkers_per_desk=seats)
    advised = setup
    for room, desks in rooms.items():
        advised = restaffed(advised, {role: desks.count(role) for role in DESK_ROLES}, room)
    day = measure(simulate(advised, staffed, seed), staffed)
    enough = all(role.mean_wait_s <= assumptions.wait_seconds for role in day.roles)
    return Forecast(
        id=setup.id,
        game=setup.game,
        title=setup.title,
        teams=len(setup.teams),
        duration_s=setup.rules.duration_ms / 1000,
        seed=seed,
        assumptions=assumptions,
        planned=planned,
        needed=Needed(
            day.volunteers, advised.desks, seats, enough, day, rooms if setup.rooms else {}
        ),
    )
