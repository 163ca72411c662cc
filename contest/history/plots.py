"""How did the day go? Scores and the desks' load over time, and the fate of each problem."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import accumulate
from statistics import median_high

from msgspec import Struct

from contest.events.commands import EntryCommand
from contest.events.events import Refused
from contest.history.live import paced
from contest.history.steps import Step
from contest.projections.standings import standings_of
from contest.projections.state import State
from contest.projections.teams import Team

STEPS = 90
"""Into how many steps the planned time is cut, or the time played if that is longer."""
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
    """How many entries a desk sent in each step of time, accepted or refused."""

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


class _Plotter:
    """Takes notes on every step of a log, in order, and then on every team at its `end`."""

    def __init__(self, end: State) -> None:
        self._end = end
        self._end_ms = end.clock.elapsed_at(end.time)
        self._step_ms = max(1, max(end.setup.rules.duration_ms, self._end_ms) // STEPS)
        self._steps = max(1, -(-self._end_ms // self._step_ms))
        self._gains: defaultdict[int, list[int]] = defaultdict(lambda: [0] * self._steps)
        self._sent: defaultdict[str, list[int]] = defaultdict(lambda: [0] * self._steps)
        self._refused: Counter[str] = Counter()
        self._solved: Counter[int] = Counter()
        self._given_up: Counter[int] = Counter()
        self._wrong: Counter[int] = Counter()

    def note_step(self, step: Step) -> None:
        record, index = step.record, max(0, step.clock_ms - 1) // self._step_ms
        for team, points in step.moved:
            self._gains[team][index] += points
        if isinstance(record.command, EntryCommand):
            self._sent[record.by][index] += 1
            self._refused[record.by] += isinstance(record.event, Refused)

    def note_team(self, team: Team) -> None:
        self._solved.update(team.solved())
        self._given_up.update(team.given_up())
        self._wrong.update({problem: team.wrong_tries(problem) for problem in team.wrong_checks})

    def view(self, also: int | None = None) -> PlotsView:
        """With a line for each leader, and for the team `also`."""
        end = self._end
        playing = [row.team for row in standings_of(end) if row.rank]
        scores = {n: list(accumulate(self._gains[n], initial=0)) for n in end.teams}
        drawn = [n for n in dict.fromkeys([*playing[:LEADERS], also]) if n and n in scores]
        return PlotsView(
            seq=end.seq,
            step_ms=self._step_ms,
            times_ms=[*(n * self._step_ms for n in range(self._steps)), self._end_ms],
            lines=[ScoreLine(n, end.teams[n].registration.name, scores[n]) for n in drawn],
            median=[
                median_high([scores[n][index] for n in playing] or [0])
                for index in range(self._steps + 1)
            ],
            problems=[
                ProblemTally(n, self._solved[n], self._given_up[n], self._wrong[n])
                for n in end.problems
            ],
            desks=[DeskLoad(d, self._sent[d], self._refused[d]) for d in end.setup.desks.ids()],
        )


async def plots_of(end: State, steps: Iterable[Step], also: int | None = None) -> PlotsView:
    """In slices, so that the desks are served meanwhile."""
    plotter = _Plotter(end)
    await paced(map(plotter.note_step, steps))
    await paced(map(plotter.note_team, end.teams.values()))
    return plotter.view(also)
