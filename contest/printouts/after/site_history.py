"""One site's whole day, as its log has it."""

from collections.abc import Iterable

from contest.audit.reader import LogReader
from contest.events.events import TeamAdded
from contest.history.steps import read_steps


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

    def played_ms(self, since: int | None, until: int) -> int:
        """The time between two records, or from the start, on the clock of the later one's room."""
        last = self.steps[until - 2]
        if since is None:
            return last.clock_ms
        first = self.steps[since - 2]
        return last.clock_ms - first.clock_in(last.room).elapsed_at(first.record.time)
