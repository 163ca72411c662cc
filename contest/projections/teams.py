"""What does a team hold? It follows from its standing entries, in whatever order they came."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from contest.events.commands import EntryCommand
from contest.events.events import (
    AnswerChecked,
    EntryEvent,
    PieceDrawn,
    ProblemSwapped,
)
from contest.events.setup import Registration, Rules
from contest.games.sudoku2012.sheet import BLANK, Grid

Merit = tuple[int, ...]
"""A team's score, then whatever breaks ties. More is better."""

# What a problem's standing entries show, as bits. Every rule asks, so it is kept ready.
TRIED, CONFIRMED, SOLVED, TRADED_IN, GIVEN_UP, DRAWN = (1 << bit for bit in range(6))
CHECK_MARKS = {True: SOLVED | CONFIRMED, False: TRIED}
SWAP_MARKS = {True: TRADED_IN | SOLVED, False: TRADED_IN | GIVEN_UP}
DRAW_MARKS = SOLVED | DRAWN


class Entry(Struct, frozen=True, gc=False):
    """An accepted check, swap, sheet issue or draw."""

    seq: int
    time: int
    by: str
    command: EntryCommand
    event: EntryEvent
    previous: int | None  # The sender's entry before this one.


class Paper(Struct, frozen=True):
    """A sheet as it was last typed in, at record `seq`."""

    seq: int
    grid: Grid


class Team(Struct, gc=False):
    registration: Registration
    first_hand: int  # The start handed out the problems up to this one.
    sheets: dict[int, Grid]
    about: dict[int, tuple[Entry, ...]] = {}  # The standing entries about each problem.
    marks: dict[int, int] = {}  # What those entries show, together.
    handed: dict[int, int] = {}  # For each problem that a standing swap handed out, its seq.
    issues: tuple[Entry, ...] = ()
    working_asked: frozenset[int] = frozenset()
    papers: dict[int, Paper] = {}
    adopted: frozenset[int] = frozenset()
    adjustment: int = 0
    disqualified: bool = False
    withdrawn: bool = False
    merit: Merit | None = None  # Remembered by the standings; None after any change to it.

    @classmethod
    def at_start(cls, registration: Registration, rules: Rules, problems: int) -> "Team":
        sheets = dict.fromkeys(range(1, rules.sheets + 1), BLANK)
        return cls(registration, min(rules.hand, problems), sheets)

    def copy(self) -> "Team":
        team = replace(self)
        team.sheets, team.about = self.sheets.copy(), self.about.copy()
        team.marks, team.handed = self.marks.copy(), self.handed.copy()
        team.papers = self.papers.copy()
        return team

    def add(self, entry: Entry, problem: int, marks: int) -> int:
        """Add an entry about a problem. Returns what they all show now."""
        self.merit = None
        if problem in self.about:
            self.about[problem] += (entry,)
            marks |= self.marks[problem]
        else:
            self.about[problem] = (entry,)
        self.marks[problem] = marks
        return marks

    def remove(self, entry: Entry, problem: int) -> None:
        self.merit = None
        del self.marks[problem]
        for other in self.about.pop(problem):
            if other is not entry:
                self.add(other, problem, marks_of(other.event))

    def entries(self) -> Iterator[Entry]:
        """Every standing entry, in no set order."""
        yield from self.issues
        for entries in self.about.values():
            yield from entries

    def was_handed(self, problem: int) -> bool:
        """Whether the start or a standing swap handed this problem out."""
        return problem <= self.first_hand or problem in self.handed

    def has_had(self, problem: int) -> bool:
        return problem in self.about or self.was_handed(problem)

    def is_traded_in(self, problem: int) -> bool:
        return self.marks.get(problem, 0) & TRADED_IN != 0

    def is_given_up(self, problem: int) -> bool:
        return self.marks.get(problem, 0) & GIVEN_UP != 0

    def is_drawn(self, problem: int) -> bool:
        return self.marks.get(problem, 0) & DRAWN != 0

    def is_solved(self, problem: int) -> bool:
        return self.marks.get(problem, 0) & SOLVED != 0

    def is_solved_unchecked(self, problem: int) -> bool:
        return self.marks.get(problem, 0) & (SOLVED | CONFIRMED) == SOLVED

    def wrong_tries(self, problem: int) -> int:
        return sum(marks_of(entry.event) == TRIED for entry in self.about.get(problem, ()))

    def hand(self) -> list[int]:
        had = {*range(1, self.first_hand + 1), *self.handed, *self.about}
        return sorted(had.difference(self._marked(TRADED_IN)))

    def solved(self) -> list[int]:
        return self._marked(SOLVED)

    def solved_unchecked(self) -> list[int]:
        return self._marked(SOLVED, but_not=CONFIRMED)

    def tried(self) -> list[int]:
        """The problems that have a wrong check."""
        return self._marked(TRIED)

    def given_up(self) -> list[int]:
        return self._marked(GIVEN_UP)

    def pieces(self) -> list[int]:
        """The problems whose piece is earned and not yet drawn."""
        return self._marked(SOLVED, but_not=DRAWN)

    def next_problem(self, problems: int, trading_in: int | None = None) -> int | None:
        """The lowest-numbered problem that the team has not had."""
        for problem in range(self.first_hand + 1, problems + 1):
            if problem not in self.handed and problem not in self.about and problem != trading_in:
                return problem
        return None

    def _marked(self, mark: int, but_not: int = 0) -> list[int]:
        asked = mark | but_not
        return sorted([problem for problem, marks in self.marks.items() if marks & asked == mark])


def marks_of(event: EntryEvent) -> int:
    if type(event) is AnswerChecked:
        return CHECK_MARKS[event.correct]
    if type(event) is ProblemSwapped:
        return SWAP_MARKS[event.solved]
    return DRAW_MARKS if type(event) is PieceDrawn else 0


def shows_solved(event: EntryEvent) -> bool:
    return marks_of(event) & SOLVED != 0
