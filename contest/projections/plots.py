"""How did the day go? Scores and the desks' load over time, and the fate of each problem."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from msgspec import Struct

from contest.events.commands import EntryCommand
from contest.events.events import Phase, Refused
from contest.events.record import Record
from contest.projections.fold import apply, begin
from contest.projections.standings import ranked, score_of

STEPS = 90
"""Into how many steps the planned time is cut. Steps double when play lasts twice as long."""
LEADERS = 5


class ScoreLine(Struct, frozen=True):
    team: int
    name: str
    scores: list[int]


class ProblemTally(Struct, frozen=True):
    problem: int
    solved: int
    given_up: int
    wrong_tries: int


class DeskLoad(Struct, frozen=True):
    """The checks, swaps, sheet issues and draws that a desk sent in each step, refused or not."""

    desk: str
    sent: list[int]
    refused: int


class PlotsView(Struct, frozen=True):
    """Scores are those at `times_ms` on the contest clock. The last step includes last call."""

    seq: int
    step_ms: int
    times_ms: list[int]
    lines: list[ScoreLine]
    median: list[int]
    problems: list[ProblemTally]
    desks: list[DeskLoad]


class Plotter:
    """A fold of its own that takes notes on the way."""

    def __init__(self, first: Record) -> None:
        self.state = begin(first)
        self._step_ms = max(1, self.state.clock.duration_ms // STEPS)
        self._scores: list[dict[int, int]] = []  # At the start of each step.
        self._sent: defaultdict[str, Counter[int]] = defaultdict(Counter)
        self._refused: Counter[str] = Counter()

    def add(self, record: Record) -> None:
        if self.state.clock.phase is not Phase.READY:
            self._reach(self.state.clock.elapsed_at(record.time))
        if isinstance(record.command, EntryCommand):
            self._sent[record.by][max(0, len(self._scores) - 1)] += 1
            self._refused[record.by] += isinstance(record.event, Refused)
        apply(self.state, record)

    def view(self, also: Iterable[int] = ()) -> PlotsView:
        """With a line for each leader, and for each team in `also`."""
        state = self.state
        places = ranked(state.teams.values(), state.setup.scoring)
        playing = [team.registration.number for rank, team in places if rank]
        drawn = dict.fromkeys([*playing[:LEADERS], *(n for n in also if n in state.teams)])
        samples, steps = [*self._scores, self._scores_now()], range(len(self._scores))
        return PlotsView(
            seq=state.seq,
            step_ms=self._step_ms,
            times_ms=[*(n * self._step_ms for n in steps), state.clock.elapsed_at(state.time)],
            lines=[
                ScoreLine(n, state.teams[n].registration.name, [s.get(n, 0) for s in samples])
                for n in drawn
            ],
            median=[_median([sample.get(n, 0) for n in playing]) for sample in samples],
            problems=self._tallies(),
            desks=[
                DeskLoad(desk, [self._sent[desk][n] for n in steps], self._refused[desk])
                for desk in state.setup.desks.ids()
            ],
        )

    def _reach(self, elapsed_ms: int) -> None:
        while len(self._scores) * self._step_ms < max(1, elapsed_ms):
            if len(self._scores) == 2 * STEPS:
                self._double_step()
            else:
                self._scores.append(self._scores_now())

    def _double_step(self) -> None:
        self._step_ms *= 2
        del self._scores[1::2]
        for desk, sent in self._sent.items():
            self._sent[desk] = Counter(step // 2 for step in sent.elements())

    def _scores_now(self) -> dict[int, int]:
        scoring = self.state.setup.scoring
        return {number: score_of(team, scoring) for number, team in self.state.teams.items()}

    def _tallies(self) -> list[ProblemTally]:
        solved, given_up, wrong = Counter[int](), Counter[int](), Counter[int]()
        for team in self.state.teams.values():
            solved.update(team.solved())
            given_up.update(team.given_up())
            wrong.update({problem: team.wrong_tries(problem) for problem in team.about})
        return [ProblemTally(n, solved[n], given_up[n], wrong[n]) for n in self.state.problems]


def _median(scores: list[int]) -> int:
    return sorted(scores)[len(scores) // 2] if scores else 0
