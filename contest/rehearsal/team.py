"""What a simulated team has on its table. It learns of the log only through outcomes."""

from random import Random

from contest.events.setup import Registration, Role
from contest.games.sudoku2012.piece import SQUARES
from contest.rehearsal.hall import Hall
from contest.rehearsal.placing import Move, Sketch

HASTY_SHARE = 0.3
TIME_SPREAD = 4
"""The shape of the gamma distribution of every time: its deviation is half its mean."""


class Team:
    def __init__(self, hall: Hall, registration: Registration) -> None:
        setup = hall.setup
        self.hall = hall
        self.number = registration.number
        self.swapper = hall.desk(Role.SWAPPER, registration.swapper)
        self.drawer = hall.desk(Role.DRAWER, registration.drawer)
        self.random = Random(f"{hall.seed}/{self.number}")
        self.slowness = self.random.lognormvariate(0, hall.assumptions.spread)
        self.is_hasty = self.chance(HASTY_SHARE)  # It starts a new sheet rather than overhang.
        self.last_handed = min(setup.rules.hand, len(setup.problems))
        self.untouched = list(range(1, self.last_handed + 1))
        self.give_ups_left = setup.rules.give_ups
        self.pieces: list[int] = []
        self.sheets = {number + 1: Sketch() for number in range(setup.rules.sheets)}
        self.is_at_drawer = False

    def chance(self, share: float) -> bool:
        return self.random.random() < share

    def slips(self) -> bool:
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

    def blank_sheets(self) -> list[int]:
        return [number for number, sketch in self.sheets.items() if not sketch.filled]

    def choose_move(self, piece: str) -> tuple[int, Move] | None:
        """A sheet, and the move on it."""
        started = [number for number, sketch in self.sheets.items() if sketch.filled]
        choices = [
            (not self.is_hasty or len(best[1].squares) == SQUARES, best[0], number, best[1])
            for number in started[-2:]
            if (best := self.sheets[number].best_move(piece))
        ]
        if not any(welcome for welcome, *_ in choices):
            for number in self.blank_sheets()[:1]:
                if best := self.sheets[number].best_move(piece):
                    return number, best[1]
        return max(choices)[2:] if choices else None
