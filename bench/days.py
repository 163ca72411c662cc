"""The ordinary day that every row works on, as a log and as requests."""

from math import ceil
from typing import NamedTuple

import msgspec

from contest.events.commands import StartClock, Undo
from contest.events.setup import Desks, Hall, Setup
from contest.files.samples import sample_setup
from contest.plugin.installed import DEFAULT_GAME
from contest.rehearsal import ordinary_day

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


def bench_setup(teams: int, rooms: int, game: str = DEFAULT_GAME) -> Setup:
    """400 teams get about 100 desks, in one room or in several."""
    share = teams / max(1, rooms)
    checkers = min(35, ceil(share / (12 if rooms else 8)))
    desks = Desks(checkers=checkers, swappers=ceil(share / 20), drawers=ceil(share / 9))
    setup = sample_setup(CONTEST_ID, teams, PROBLEMS, SEED, desks, rooms=rooms, game=game)
    return msgspec.structs.replace(setup, hall=Hall(standings="live"))


def make_day(teams: int, rooms: int = 0, game: str = DEFAULT_GAME) -> Day:
    setup = bench_setup(teams, rooms, game)
    day = ordinary_day(setup, SEED)
    drawers = {team.number: str(team.drawer) for team in setup.teams}
    posts = [
        Post(at_ms, by, msgspec.json.encode(command), drawers[getattr(command, "team", 0)])
        for at_ms, by, command in day.steps
        # An undo names a seq, which differs when clients race. Last call needs the clock to end.
        if at_ms < setup.rules.duration_ms and not isinstance(command, Undo | StartClock)
    ]
    return Day(setup, day.lines, posts)
