"""Between two moments: which scores and ranks moved, and by which records."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from msgspec import Struct, field

from contest.audit.moments import Moment
from contest.audit.reader import LogReader
from contest.history.steps import Step, read_steps
from contest.history.timeline import Line, lines_of
from contest.projections.standings import Standing, changes_between, standings_of
from contest.projections.state import State
from contest.words import Language


class Point(Struct, frozen=True):
    seq: int
    head: str
    clock_ms: int

    @classmethod
    def of(cls, state: State) -> "Point":
        return cls(state.seq, state.hash, state.clock.elapsed_at(state.time))


class ExplainedChange(Struct, frozen=True):
    """The entries' points add up to the change in score. With none, other teams moved this one."""

    team: int
    score: tuple[int | None, int | None]
    rank: tuple[int | None, int | None]
    name: str
    entries: list[Line]


class Comparison(Struct, frozen=True):
    start: Point = field(name="from")
    end: Point = field(name="to")
    changes: list[ExplainedChange]


def read_comparison(
    reader: LogReader, start: Moment, end: Moment | None = None, language: Language = "en"
) -> Comparison:
    state = reader.skip_to(start)
    first, before = Point.of(state), standings_of(state)
    steps = [step for step in read_steps(reader, end) if step.moved]
    comparison = Comparison(first, Point.of(state), list(moves(before, state, steps, language)))
    reader.finish()
    return comparison


def moves(
    before: list[Standing], after: State, between: Iterable[Step], language: Language
) -> Iterator[ExplainedChange]:
    causes: defaultdict[int, list[Step]] = defaultdict(list)
    for step in between:
        for team in step.moved:
            causes[team].append(step)
    for change in changes_between(before, standings_of(after)):
        if change.score[0] == change.score[1] and change.rank[0] == change.rank[1]:
            continue  # It moved only within its category, which no entry explains.
        team, steps = change.team, causes[change.team]
        name = after.teams[team].registration.name
        lines = lines_of(after, team, steps, steps, language)
        yield ExplainedChange(team, change.score, change.rank, name, lines)
