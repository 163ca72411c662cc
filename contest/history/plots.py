"""How did the day go? Scores and the desks' load over time, and the fate of each problem.

Time is each room's own time played, so a room that started late lines up with the others.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import accumulate, zip_longest
from statistics import median

from msgspec import Struct

from contest.errors import BadInputError
from contest.events.commands import EntryCommand
from contest.events.events import Refused
from contest.events.setup import CHIEF
from contest.history.live import paced
from contest.history.steps import Step
from contest.projections.standings import score_of, standings_of
from contest.projections.state import State
from contest.projections.teams import Team

STEPS = 90
"""Into how many steps the planned time is cut, or the time played if that is longer."""
LEADERS = 5


class ScoreLine(Struct, frozen=True):
    """While the team's room plays on, its line ends at `until_ms`, where its clock stands."""

    team: int
    name: str
    scores: list[int]
    until_ms: int


class ProblemTally(Struct, frozen=True):
    problem: int
    solved: int
    given_up: int
    wrong_tries: int


class DeskLoad(Struct, frozen=True):
    """How many entries a desk or the chief sent in each step of time, accepted or refused."""

    desk: str
    sent: list[int]
    refused: int


class PlotsView(Struct, frozen=True):
    """Scores are those at `times_ms` of play. The last step includes last call. The `median` is
    that of the teams with a rank whose line has got so far."""

    seq: int
    step_ms: int
    times_ms: list[int]
    lines: list[ScoreLine]
    median: list[float]
    problems: list[ProblemTally]
    desks: list[DeskLoad]


class _Plotter:
    """Takes notes on every step of a log, in order, and then on every team at its `end`."""

    def __init__(self, end: State, room: str | None) -> None:
        self._end, self._room = end, room
        self._end_ms = (end.clock.rooms[room] if room else end.clock).elapsed_at(end.time)
        self._step_ms = max(1, max(end.setup.rules.duration_ms, self._end_ms) // STEPS)
        self._steps = max(1, -(-self._end_ms // self._step_ms))
        self._gains: defaultdict[int, list[int]] = defaultdict(lambda: [0] * self._steps)
        self._sent: defaultdict[str, list[int]] = defaultdict(lambda: [0] * self._steps)
        self._opening: dict[int, int] = {}  # What a game gave each team to begin with.
        self._refused: Counter[str] = Counter()
        self._solved: Counter[int] = Counter()
        self._given_up: Counter[int] = Counter()
        self._wrong: Counter[int] = Counter()

    def note_step(self, step: Step) -> None:
        record = step.record
        if self._end.was_practice(record.seq):
            return
        for team, points in step.moved.items():
            own_room = self._end.teams[team].registration.room
            self._gains[team][self._index(step, own_room)] += points
        room = self._end.layout.room_of(record.by) or step.room
        if isinstance(record.command, EntryCommand) and self._room in (None, room):
            self._sent[record.by][self._index(step, room)] += 1
            self._refused[record.by] += isinstance(record.event, Refused)

    def _index(self, step: Step, room: str | None) -> int:
        elapsed_ms = step.clock_in(room).elapsed_at(step.record.time)
        return min(self._steps - 1, max(0, elapsed_ms - 1) // self._step_ms)

    def note_team(self, team: Team) -> None:
        number = team.registration.number
        self._opening[number] = score_of(self._end, team) - sum(self._gains[number])
        if self._room in (None, team.registration.room):
            self._solved.update(team.solved())
            self._given_up.update(team.given_up())
            self._wrong.update({n: team.wrong_tries(n) for n in team.wrong_checks})

    def _line(self, number: int) -> ScoreLine:
        team = self._end.teams[number]
        clock = self._end.clock_of(team)
        until_ms = self._end_ms if clock.is_over else clock.elapsed_at(self._end.time)
        gains = self._gains[number][: max(1, -(-until_ms // self._step_ms))]
        scores = list(accumulate(gains, initial=self._opening[number]))
        return ScoreLine(number, team.registration.name, scores, until_ms)

    def view(self, also: int | None = None) -> PlotsView:
        """With a line for each leader, and for the team `also`."""
        end, room = self._end, self._room
        ranked = [row.team for row in standings_of(end) if row.rank and room in (None, row.room)]
        lines = {n: self._line(n) for n in end.teams}
        by_step = zip_longest(*(lines[n].scores for n in ranked))
        drawn = [n for n in dict.fromkeys([*ranked[:LEADERS], also]) if n and n in lines]
        senders = [*end.layout.desks(room=room), CHIEF]
        return PlotsView(
            seq=end.seq,
            step_ms=self._step_ms,
            times_ms=[*(n * self._step_ms for n in range(self._steps)), self._end_ms],
            lines=[lines[n] for n in drawn],
            median=[median(s for s in scores if s is not None) for scores in by_step] or [0],
            problems=[
                ProblemTally(n, self._solved[n], self._given_up[n], self._wrong[n])
                for n in end.problems
            ],
            desks=[DeskLoad(by, self._sent[by], self._refused[by]) for by in senders],
        )


async def plots_of(
    end: State, steps: Iterable[Step], also: int | None = None, room: str | None = None
) -> PlotsView:
    """Of one room, or of all. It works in slices, so that the desks are served meanwhile."""
    if room and room not in end.layout.rooms:
        raise BadInputError(f"There is no room {room[:64]!r}.", reason="unknown_room", room=room)
    plotter = _Plotter(end, room or None)
    await paced(map(plotter.note_step, steps))
    await paced(map(plotter.note_team, end.teams.values()))
    return plotter.view(also)
