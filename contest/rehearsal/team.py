"""What a simulated team has on its table. It learns of its entries only through outcomes."""

from random import Random

from contest.events.setup import Registration, Role
from contest.rehearsal.hall import SimulatedHall

TIME_SPREAD = 4
"""The shape of the gamma distribution of every time: its deviation is half its mean."""


class SimulatedTeam:
    def __init__(self, hall: SimulatedHall, registration: Registration) -> None:
        setup = hall.setup
        self.hall = hall
        self.number = registration.number
        self.room = registration.room
        self.swapper = hall.desk(self.room, Role.SWAPPER, registration.swapper)
        self.drawer = hall.desk(self.room, Role.DRAWER, registration.drawer)
        self.random = Random(f"{hall.seed}/{self.number}")
        self.slowness = self.random.lognormvariate(0, hall.assumptions.spread)
        self.last_handed = min(setup.rules.hand, len(setup.problems))
        self.untouched = list(range(1, self.last_handed + 1))
        self.give_ups_left = setup.rules.give_ups
        self.unspent: list[int] = []  # For each move in hand, the problem that earned it.
        self.stamps: list[int] = []
        self.is_at_drawer = False

    def chance(self, share: float) -> bool:
        return self.random.random() < share

    def errs(self) -> bool:
        return self.chance(self.hall.assumptions.mistakes)

    def about(self, seconds: float) -> int:
        """A time in ms, with that mean."""
        return 1 + int(self.random.gammavariate(TIME_SPREAD, seconds * 1000 / TIME_SPREAD))

    def walk(self) -> int:
        return self.about(self.hall.assumptions.walk_seconds)

    def take_next_problem(self) -> None:
        if self.last_handed < len(self.hall.setup.problems):
            self.last_handed += 1
            self.untouched.append(self.last_handed)
