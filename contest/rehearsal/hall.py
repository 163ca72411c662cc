"""The simulated hall: its clock, its desks, and the volunteers' way to the referee."""

from collections.abc import Callable
from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from contest.events.commands import Command, EntryCommand, JoinQueue, LeaveQueue
from contest.events.events import Vouch
from contest.events.refusals import Code
from contest.events.setup import CHIEF, Role, Setup
from contest.events.world import WorldRules
from contest.projections.layout import Layout
from contest.projections.state import State
from contest.referee.outcome import Outcome
from contest.rehearsal.agenda import Agenda, Person, RealQueue
from contest.rehearsal.assumptions import Assumptions

Send = Callable[[int, str, Command], Outcome]
"""Takes the milliseconds since the start, the sender and its command to a referee."""
Look = Callable[[], State]
"""The contest as it stands, for the teams that plan their moves in its world."""

PROBLEM_SPREAD = 0.3
LAST_PROBLEM_HARDNESS = 1.6


class Station(NamedTuple):
    role: Role
    by: str | None  # Who enters its commands. None where the role works on paper alone.
    queue: RealQueue


class Stay(NamedTuple):
    """One pupil's time at one desk. `number` is the problem or team that chose the desk."""

    team: int
    role: Role
    desk: str | None
    number: int
    arrived_ms: int
    served_ms: int
    left_ms: int


class SimulatedHall:
    def __init__(
        self, setup: Setup, assumptions: Assumptions, seed: int, send: Send, look: Look
    ) -> None:
        self.setup = setup
        self.layout = Layout.of(setup)
        self.assumptions = assumptions
        self.seed = seed
        self.agenda = Agenda()
        self.visits: list[Stay] = []
        self.look = look
        self.in_world = isinstance(setup.rules, WorldRules)
        self.moves_per_problem = (
            setup.rules.moves_per_problem if isinstance(setup.rules, WorldRules) else 1
        )
        self.plays_per_problem = max(1, self.moves_per_problem)  # Free moves are made too.
        self._send = send
        self._random = Random(seed)
        self._desks: dict[tuple[str, Role, str | None], Station] = {}
        self.hardness = {
            problem.number: self._hardness(problem.number) for problem in setup.problems
        }

    def _hardness(self, problem: int) -> float:
        way_through = problem / len(self.setup.problems)
        trend: float = LAST_PROBLEM_HARDNESS ** (2 * way_through - 1)
        return trend * self._random.lognormvariate(0, PROBLEM_SPREAD)

    @property
    def left_ms(self) -> int:
        """Of play. Zero or less once it is over."""
        return self.setup.rules.duration_ms - self.agenda.now_ms

    @property
    def is_over(self) -> bool:
        return self.left_ms <= 0

    @property
    def records_queues(self) -> bool:
        return self.setup.rules.queues == "recorded"

    def desk(self, room: str, role: Role, name: str | None) -> Station:
        """Where a role has desks but none is assigned, the chief stands in. So too for a drawer
        in a world, which cannot be played on paper."""
        if (room, role, name) not in self._desks:
            is_entered = self.layout.has_role(room, role) or (self.in_world and role is Role.DRAWER)
            by = name or (CHIEF if is_entered else None)
            seats = self.assumptions.checkers_per_desk if role is Role.CHECKER else 1
            if by is None:  # The number of volunteers on paper is unknown, so no wait is simulated.
                seats = len(self.setup.teams) * self.assumptions.pupils
            self._desks[room, role, name] = Station(role, by, RealQueue(seats))
        return self._desks[room, role, name]

    def visit(self, desk: Station, team: int, number: int, business: Person) -> Person:
        """Wait in the desk's queue, and then do the business there."""
        agenda = self.agenda
        arrived_ms = agenda.now_ms
        self.note_queue(JoinQueue, desk, team)
        yield desk.queue
        served_ms = agenda.now_ms
        yield from business
        agenda.call_next(desk.queue)
        times = arrived_ms, served_ms, agenda.now_ms
        self.visits.append(Stay(team, desk.role, desk.by, number, *times))

    def note_queue(self, kind: type[JoinQueue | LeaveQueue], desk: Station, team: int) -> None:
        if self.records_queues and desk.by and desk.by != CHIEF and desk.role is not Role.SWAPPER:
            self.send(desk.by, kind(team=team, desk=desk.by))

    def send(self, by: str, command: Command) -> Outcome:
        command = replace(command, id=f"{self._random.getrandbits(96):024x}")
        return self._send(self.agenda.now_ms, by, command)

    def enter(self, desk: Station, command: EntryCommand, *true: Vouch) -> Outcome:
        """Make an entry as a volunteer does: if it is refused, vouch for what is `true`."""
        if desk.by is None:
            return Outcome(ok=True, seq=None)
        by, outcome = desk.by, self.send(desk.by, command)
        if outcome.code == Code.WRONG_DESK and outcome.desk:  # The chief has moved it.
            by, outcome = outcome.desk, self.send(outcome.desk, command)
        if outcome.lifted_by and {*outcome.lifted_by} <= {*true, Vouch.ON_PAPER}:
            return self.send(by, replace(command, vouch=outcome.lifted_by))
        return outcome
