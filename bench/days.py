"""The ordinary day that every row works on, as a log and as requests."""

from math import ceil
from typing import NamedTuple

import msgspec

from contest.events.commands import StartClock, Undo
from contest.events.setup import Hall, Role, Setup
from contest.files.samples import sample_setup
from contest.rehearsal import ordinary_day
from contest.rehearsal.staffing import restaffed

CONTEST_ID = "bench"
PROBLEMS = 50
SEED = 2012


class Post(NamedTuple):
    """A command of play. Those for one drawer's teams must arrive in order."""

    at_ms: int
    by: str
    body: bytes
    drawer: str


class Day(NamedTuple):
    """Bytes alone, so that the garbage collector has nothing to do while a row is timed."""

    setup: Setup
    lines: list[bytes]
    posts: list[Post]


def bench_setup(teams: int) -> Setup:
    """400 teams get 100 desks."""
    desks = {
        Role.CHECKER: min(35, ceil(teams / 8)),
        Role.SWAPPER: ceil(teams / 20),
        Role.DRAWER: ceil(teams / 9),
    }
    setup = restaffed(sample_setup(CONTEST_ID, teams, PROBLEMS, SEED), desks)
    return msgspec.structs.replace(setup, hall=Hall(standings="live"))


def make_day(teams: int) -> Day:
    setup = bench_setup(teams)
    day = ordinary_day(setup, SEED)
    drawers = {team.number: str(team.drawer) for team in setup.teams}
    posts = [
        Post(at_ms, by, msgspec.json.encode(command), drawers[getattr(command, "team", 0)])
        for at_ms, by, command in day.steps
        # An undo names a seq, which differs when clients race. Last call needs the clock to end.
        if at_ms < setup.rules.duration_ms and not isinstance(command, Undo | StartClock)
    ]
    return Day(setup, day.lines, posts)
