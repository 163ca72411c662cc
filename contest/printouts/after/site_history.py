"""One site's whole day, as its log has it."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import groupby

from msgspec.structs import replace

from contest.audit.reader import LogReader
from contest.events.events import Phase, TeamAdded
from contest.history.steps import Step, in_play, read_steps, stories_of
from contest.history.timeline import Line, lines_of
from contest.words import Words


class SiteHistory:
    """Verifies and folds a log's lines, and keeps every step."""

    def __init__(self, lines: Iterable[bytes]) -> None:
        reader = LogReader(lines)
        self.steps = list(read_steps(reader))
        self.state = reader.state
        self.joined_seq = {
            step.record.event.registration.number: step.record.seq
            for step in self.steps
            if isinstance(step.record.event, TeamAdded)
            and not self.state.was_practice(step.record.seq)
        }

    def stories(self, teams: Collection[int]) -> dict[int, Sequence[Step]]:
        """Each team's steps in real play, fit for the public."""
        stories = stories_of(map(_without_reason, self.steps), teams)
        return {team: in_play(self.state, stories[team], team) for team in teams}

    def timeline(self, team: int, story: Sequence[Step], words: Words) -> list[Line]:
        lines = lines_of(self.state, team, story, story, words.language)
        told = _without_others(lines, story, team, words)
        return [line for line in told if line.phase is not Phase.READY]

    def played_ms(self, since: int | None, until: int) -> int:
        """The time between two records, or from the start, on the clock of the later one's room."""
        last = self.steps[until - 2]
        if since is None:
            return last.clock_ms
        first = self.steps[since - 2]
        return last.clock_ms - first.clock_in(last.room).elapsed_at(first.record.time)


def _without_reason(step: Step) -> Step:
    """A reason is written for the log. It may accuse this team, or name another."""
    command = step.record.command
    if command is None or not getattr(command, "reason", None):
        return step
    return replace(step, record=replace(step.record, command=replace(command, reason="")))


def _without_others(
    lines: Sequence[Line], story: Sequence[Step], team: int, words: Words
) -> Iterator[Line]:
    """Other teams' records that moved this score are not told: a move may be a secret."""
    others = {step.record.seq for step in story if step.teams and team not in step.teams}
    for are_others, group in groupby(lines, lambda line: line.seq in others):
        run = list(group)
        if are_others:
            points = sum(line.points for line in run)
            run = [replace(run[-1], text=words.say("print.take_home.others"), points=points)]
        yield from run
