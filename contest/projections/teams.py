"""What does a team hold? It follows from its standing entries, in whatever order they came."""

from bisect import bisect_left
from collections.abc import Iterator, Mapping
from operator import attrgetter

from msgspec import Struct
from msgspec.structs import replace

from contest.events.commands import EntryCommand
from contest.events.events import AnswerChecked, EntryEvent, PieceSpent, ProblemSwapped
from contest.events.setup import Registration
from contest.plugin.board import Board

# What a problem's standing entries show, as bits. Every rule asks, so it is kept ready.
CONFIRMED, SOLVED, TRADED_IN, GIVEN_UP, SPENT = (1 << bit for bit in range(5))
CHECK_MARKS = {True: SOLVED | CONFIRMED, False: 0}
SWAP_MARKS = {True: TRADED_IN | SOLVED, False: TRADED_IN | GIVEN_UP}
MOVE_MARKS = SOLVED | SPENT

_SEQ = attrgetter("seq")


class Entry(Struct, frozen=True, gc=False):
    """An accepted check, swap, move, or other entry of the game's."""

    seq: int
    time: int
    by: str
    command: EntryCommand
    event: EntryEvent
    previous: int | None  # The sender's entry before this one.
    device: str | None = None
    made_ms: int | None = None  # On its room's clock. A late entry may not have said.


class Voiding(Struct, frozen=True):
    seq: int
    award: bool


class CardCheck(Struct, frozen=True):
    """The stamps on a team's card at record `seq`, and the problems that the log had as solved."""

    seq: int
    stamped: frozenset[int]
    logged: frozenset[int]


class Team(Struct, gc=False):
    registration: Registration
    first_hand: int  # The start handed out the problems up to this one.
    board: Board
    voidings: Mapping[int, Voiding]  # The contest's, by problem.
    # A team may have thousands of wrong checks, and no rule reads them. So they are kept apart.
    wrong_checks: dict[int, tuple[Entry, ...]] = {}
    evidence: dict[int, tuple[Entry, ...]] = {}  # The other standing entries about each problem.
    marks: dict[int, int] = {}  # What those entries show, together.
    other_entries: tuple[Entry, ...] = ()  # The game's, about no problem.
    last_visits: tuple[Entry, ...] = ()
    handed: dict[int, int] = {}  # For each problem that a standing swap handed out, its seq.
    dequeued: dict[str, int] = {}  # By desk, the entry that took the team off the queue there.
    visited: frozenset[str] = frozenset()  # The only desks where it can be queued or have a turn.
    working_asked: frozenset[int] = frozenset()
    card: CardCheck | None = None
    moves_spent: int = 0  # What its standing moves in a world cost.
    adjustment: int = 0
    disqualified: bool = False
    withdrawn: bool = False

    def copy(self) -> "Team":
        team = replace(self)
        team.wrong_checks, team.evidence = self.wrong_checks.copy(), self.evidence.copy()
        team.marks, team.handed = self.marks.copy(), self.handed.copy()
        team.dequeued = self.dequeued.copy()
        return team

    def add(self, entry: Entry, problem: int, marks: int) -> int:
        """Add an entry about a problem. Returns what they all show now."""
        table = self.evidence if marks else self.wrong_checks
        table[problem] = table[problem] + (entry,) if problem in table else (entry,)
        if marks:
            marks = self.marks[problem] = marks | self.marks.get(problem, 0)
        return marks

    def remove(self, entry: Entry, problem: int) -> None:
        table = self.evidence if marks_of(entry.event) else self.wrong_checks
        entries = table.pop(problem)
        at = bisect_left(entries, entry.seq, key=_SEQ)
        rest = entries[:at] + entries[at + 1 :]
        if table is self.evidence:
            del self.marks[problem]
            for other in rest:
                self.add(other, problem, marks_of(other.event))
        elif rest:
            table[problem] = rest

    def entries(self) -> Iterator[Entry]:
        """Every standing entry, in no set order."""
        yield from self.other_entries
        for entries in (*self.evidence.values(), *self.wrong_checks.values()):
            yield from entries

    def entries_about(self, problem: int) -> list[Entry]:
        """The standing entries about a problem, oldest first."""
        entries = self.evidence.get(problem, ()) + self.wrong_checks.get(problem, ())
        return sorted(entries, key=_SEQ)

    def was_handed(self, problem: int) -> bool:
        """Whether the start or a standing swap handed this problem out."""
        return problem <= self.first_hand or problem in self.handed

    def has_had(self, problem: int) -> bool:
        if self.was_handed(problem) or problem in self.wrong_checks:
            return True
        marks = self.marks.get(problem)
        return marks is not None and not (marks == MOVE_MARKS and self.is_awarded(problem))

    def is_awarded(self, problem: int) -> bool:
        return problem in self.voidings and self.voidings[problem].award

    def is_traded_in(self, problem: int) -> bool:
        return self.marks.get(problem, 0) & TRADED_IN != 0

    def is_given_up(self, problem: int) -> bool:
        return self.marks.get(problem, 0) & GIVEN_UP != 0

    def is_spent(self, problem: int) -> bool:
        """Whether a move has used what the problem earned."""
        return self.marks.get(problem, 0) & SPENT != 0 or problem in self.board.spent_on_paper()

    def is_solved(self, problem: int) -> bool:
        return self.marks.get(problem, 0) & SOLVED != 0 or self.is_awarded(problem)

    def is_solved_unchecked(self, problem: int) -> bool:
        unchecked = self.marks.get(problem, 0) & (SOLVED | CONFIRMED) == SOLVED
        return unchecked and not self.is_awarded(problem)

    def solved_unchecked(self) -> list[int]:
        unchecked = set(self._marked(SOLVED)).difference(self._marked(CONFIRMED))
        return sorted(problem for problem in unchecked if not self.is_awarded(problem))

    def wrong_tries(self, problem: int) -> int:
        return len(self.wrong_checks.get(problem, ()))

    def hand(self) -> list[int]:
        known = {*range(1, self.first_hand + 1), *self.handed, *self.marks, *self.wrong_checks}
        return sorted(filter(self.has_had, known.difference(self._marked(TRADED_IN))))

    def solved(self) -> list[int]:
        solved = self._marked(SOLVED)
        return sorted(
            {*solved, *filter(self.is_awarded, self.voidings)} if self.voidings else solved
        )

    def stamped(self) -> frozenset[int]:
        """The problems that should have a stamp on the team's card."""
        return frozenset(n for n in self._marked(SOLVED) if not self.is_awarded(n))

    def given_up(self) -> list[int]:
        return sorted(self._marked(GIVEN_UP))

    def give_ups_used(self) -> int:
        return sum(problem not in self.voidings for problem in self._marked(GIVEN_UP))

    def unspent(self) -> list[int]:
        """The solved problems that no move has used yet."""
        return sorted(
            set(self.solved()).difference(self._marked(SPENT), self.board.spent_on_paper())
        )

    def next_problem(self, problems: int, trading_in: int | None = None) -> int | None:
        """The lowest-numbered problem that the team has not had."""
        for problem in range(self.first_hand + 1, problems + 1):
            if problem in self.handed or problem in self.voidings or problem == trading_in:
                continue
            if not self.has_had(problem):
                return problem
        return None

    def _marked(self, mark: int) -> list[int]:
        return [problem for problem, marks in self.marks.items() if marks & mark]


def marks_of(event: EntryEvent) -> int:
    if type(event) is AnswerChecked:
        return CHECK_MARKS[event.correct]
    if type(event) is ProblemSwapped:
        return SWAP_MARKS[event.solved]
    return MOVE_MARKS if isinstance(event, PieceSpent) else 0


def shows_solved(event: EntryEvent) -> bool:
    return marks_of(event) & SOLVED != 0
