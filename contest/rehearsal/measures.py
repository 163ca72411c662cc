"""What a simulated day's visits add up to: waits, loads and the length of last call."""

from collections import defaultdict
from math import ceil
from statistics import fmean

from msgspec import Struct

from contest.events.setup import DESK_ROLES, Role, Setup
from contest.rehearsal.assumptions import Assumptions
from contest.rehearsal.day import Day
from contest.rehearsal.hall import Stay

SLICES = 30
FLAT_OUT = 0.9


class Load(Struct, frozen=True):
    """Of one desk, or of all a role's. `busy` is the share of play spent serving."""

    name: str
    role: Role
    volunteers: int
    visits: int
    busy: float
    mean_wait_s: float
    p90_wait_s: float
    longest_wait_s: float

    def strain(self) -> tuple[float, float]:
        """Ranks desks by load. Among those that are nearly always busy, the longest wait
        decides."""
        return min(self.busy, FLAT_OUT), self.mean_wait_s


class Measures(Struct, frozen=True):
    """Roles that work on paper alone are left out.

    `waits_s` has each role's mean wait, for those who come in each of 30 equal parts of play.
    """

    volunteers: int
    roles: list[Load]
    desks: list[Load]
    busiest_desk: Load | None
    waits_s: dict[Role, list[float]]
    last_call_s: float
    solved_per_team: float
    records: int


def measure(day: Day, assumptions: Assumptions) -> Measures:
    setup, layout = day.state.setup, day.state.layout
    at_desk: dict[str | None, list[Stay]] = defaultdict(list)
    for visit in day.visits:
        at_desk[visit.desk].append(visit)
    roles, desks, waits_s = [], [], {}
    for role in DESK_ROLES:
        if names := layout.desks(role):
            seats = assumptions.checkers_per_desk if role is Role.CHECKER else 1
            visits = [visit for name in names for visit in at_desk[name]]
            roles.append(_load(f"{role}s", role, seats * len(names), visits, setup))
            desks += [
                _load(layout.as_known(name), role, seats, at_desk[name], setup) for name in names
            ]
            waits_s[role] = _waits_through_play(visits, setup)
    last_left_ms = max((v.left_ms for v in day.visits if v.role is not Role.SWAPPER), default=0)
    solved = [len(team.solved()) for team in day.state.teams.values()]
    return Measures(
        volunteers=sum(role.volunteers for role in roles),
        roles=roles,
        desks=desks,
        busiest_desk=max(desks, key=Load.strain, default=None),
        waits_s=waits_s,
        last_call_s=_seconds(max(0, last_left_ms - setup.rules.duration_ms)),
        solved_per_team=round(fmean(solved or [0]), 1),
        records=len(day.lines),
    )


def _load(name: str, role: Role, volunteers: int, visits: list[Stay], setup: Setup) -> Load:
    end_ms = setup.rules.duration_ms
    waits_ms = sorted(visit.served_ms - visit.arrived_ms for visit in visits) or [0]
    serving_ms = sum(min(visit.left_ms, end_ms) - min(visit.served_ms, end_ms) for visit in visits)
    return Load(
        name=name,
        role=role,
        volunteers=volunteers,
        visits=len(visits),
        busy=round(serving_ms / (volunteers * end_ms), 3),
        mean_wait_s=_seconds(fmean(waits_ms)),
        p90_wait_s=_seconds(waits_ms[ceil(0.9 * len(waits_ms)) - 1]),
        longest_wait_s=_seconds(waits_ms[-1]),
    )


def _waits_through_play(visits: list[Stay], setup: Setup) -> list[float]:
    slices: list[list[int]] = [[] for _ in range(SLICES)]
    for visit in visits:
        part = visit.arrived_ms * SLICES // setup.rules.duration_ms
        slices[part].append(visit.served_ms - visit.arrived_ms)
    return [_seconds(fmean(waits_ms or [0])) for waits_ms in slices]


def _seconds(ms: float) -> float:
    return round(ms / 1000, 1)


def minutes(seconds: float) -> str:
    """As a clock shows it: 1:05."""
    return "{}:{:02}".format(*divmod(round(seconds), 60))
