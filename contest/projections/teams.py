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
    SheetIssued,
)
from contest.events.setup import Registration, Rules
from contest.game.sheet import BLANK, Grid

Merit = tuple[int, ...]
"""A team's score, then whatever breaks ties. More is better."""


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
        return replace(
            self,
            sheets=self.sheets.copy(),
            about=self.about.copy(),
            handed=self.handed.copy(),
            papers=self.papers.copy(),
        )

    def add(self, entry: Entry) -> None:
        event = entry.event
        self.merit = None
        if isinstance(event, SheetIssued):
            self.issues += (entry,)
            return
        self.about[event.problem] = (*self.about.get(event.problem, ()), entry)
        if isinstance(event, ProblemSwapped) and event.handed:
            self.handed[event.handed] = entry.seq

    def remove(self, entry: Entry) -> None:
        event = entry.event
        self.merit = None
        if isinstance(event, SheetIssued):
            self.issues = tuple(other for other in self.issues if other is not entry)
            return
        if isinstance(event, ProblemSwapped) and event.handed:
            del self.handed[event.handed]
        if others := tuple(other for other in self.about[event.problem] if other is not entry):
            self.about[event.problem] = others
        else:
            del self.about[event.problem]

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
        return any(type(event) is ProblemSwapped for event in self._events(problem))

    def is_given_up(self, problem: int) -> bool:
        return any(type(e) is ProblemSwapped and not e.solved for e in self._events(problem))

    def is_drawn(self, problem: int) -> bool:
        return any(type(event) is PieceDrawn for event in self._events(problem))

    def is_confirmed(self, problem: int) -> bool:
        return any(type(e) is AnswerChecked and e.correct for e in self._events(problem))

    def is_solved(self, problem: int) -> bool:
        return any(map(shows_solved, self._events(problem)))

    def wrong_tries(self, problem: int) -> int:
        return sum(type(e) is AnswerChecked and not e.correct for e in self._events(problem))

    def hand(self) -> list[int]:
        had = {*range(1, self.first_hand + 1), *self.handed, *self.about}
        return sorted(problem for problem in had if not self.is_traded_in(problem))

    def solved(self) -> list[int]:
        return sorted(filter(self.is_solved, self.about))

    def given_up(self) -> list[int]:
        return sorted(filter(self.is_given_up, self.about))

    def pieces(self) -> list[int]:
        """The problems whose piece is earned and not yet drawn."""
        return [problem for problem in self.solved() if not self.is_drawn(problem)]

    def next_problem(self, problems: int, trading_in: int | None = None) -> int | None:
        """The lowest-numbered problem that the team has not had."""
        unseen = range(self.first_hand + 1, problems + 1)
        return next((n for n in unseen if n != trading_in and not self.has_had(n)), None)

    def _events(self, problem: int) -> list[EntryEvent]:
        return [entry.event for entry in self.about.get(problem, ())]


def shows_solved(event: EntryEvent) -> bool:
    if isinstance(event, AnswerChecked):
        return event.correct
    return event.solved if isinstance(event, ProblemSwapped) else isinstance(event, PieceDrawn)
