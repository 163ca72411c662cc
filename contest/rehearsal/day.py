"""A whole day, from starting the clock to closing the desks."""

from collections.abc import Collection
from dataclasses import dataclass
from math import ceil
from typing import NamedTuple

from contest.events import commands
from contest.events.commands import Command
from contest.events.setup import CHIEF, Setup
from contest.plugin.installed import game_named
from contest.projections.state import State
from contest.referee.offline import OfflineReferee
from contest.referee.outcome import Outcome
from contest.rehearsal.assumptions import Assumptions
from contest.rehearsal.drawing import last_trip
from contest.rehearsal.hall import Look, Send, SimulatedHall, Stay
from contest.rehearsal.solving import pupil
from contest.rehearsal.team import SimulatedTeam
from contest.rehearsal.world_player import WorldPlayer

START = 1_354_870_800_000
"""The log's time when a simulated clock starts: 7 December 2012, 9:00 UTC."""
TEAMS_PER_CHECKER = 12
TEAMS_PER_PROBLEM_CHECKER = 100


class Sent(NamedTuple):
    """A command as it was sent, `at_ms` after the start."""

    at_ms: int
    by: str
    command: Command


@dataclass(frozen=True)
class Day:
    """`lines` are the log's records, without line ends, and `state` is their fold."""

    steps: list[Sent]
    lines: list[bytes]
    state: State
    visits: list[Stay]


def play(
    setup: Setup,
    assumptions: Assumptions,
    seed: int,
    send: Send,
    look: Look,
    leave_out: Collection[int] = (),
) -> list[Stay]:
    """Play a day against any referee, with all teams but `leave_out`."""
    hall = SimulatedHall(setup, assumptions, seed, send, look)
    teams = [SimulatedTeam(hall, team) for team in setup.teams if team.number not in leave_out]
    player_of = WorldPlayer if hall.in_world else game_named(setup.game).simulated_player
    players = [player_of(team) for team in teams]
    hall.send(CHIEF, commands.StartClock())
    for team, player in zip(teams, players, strict=True):
        for _ in range(assumptions.pupils):
            hall.agenda.add(pupil(team, player))
        hall.agenda.add(last_trip(team, player))
    hall.agenda.run()
    hall.agenda.now_ms = max(hall.agenda.now_ms, setup.rules.duration_ms)
    hall.send(CHIEF, commands.CloseDesk())
    is_checked = setup.rules.paper_check == "required"
    for team, player in zip(teams, players, strict=True):
        if player and (is_checked or team.drawer.by is None):
            player.hand_in()
        if is_checked:
            card = commands.CheckCard(team=team.number, solved=tuple(team.stamps))
            hall.send(team.drawer.by or CHIEF, card)
    return hall.visits


def simulate(setup: Setup, assumptions: Assumptions, seed: int = 0) -> Day:
    """Play a day with no server. It ends closed, and not yet final."""
    referee, steps = OfflineReferee(setup, START), []

    def send(at_ms: int, by: str, command: Command) -> Outcome:
        steps.append(Sent(at_ms, by, command))
        return referee.submit(by, command, START + at_ms)

    visits = play(setup, assumptions, seed, send, lambda: referee.state)
    return Day(steps, referee.lines, referee.state, visits)


def ordinary(setup: Setup) -> Assumptions:
    """The defaults, with enough checkers at each desk that a team's day is alike in any hall."""
    rooms = len(setup.rooms) or 1
    share = min(
        TEAMS_PER_PROBLEM_CHECKER, TEAMS_PER_CHECKER * max(1, setup.desks.checkers // rooms)
    )
    return Assumptions(checkers_per_desk=max(1, ceil(len(setup.teams) / rooms / share)))


def ordinary_day(setup: Setup, seed: int = 0) -> Day:
    return simulate(setup, ordinary(setup), seed)
