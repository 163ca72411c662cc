"""One site's whole day, as its log has it."""

from collections.abc import Iterable

from contest.events.events import TeamAdded
from contest.history.reading import Reading
from contest.history.steps import read_steps


class SiteHistory:
    """Verifies and folds a log's lines, and keeps every step."""

    def __init__(self, lines: Iterable[bytes]) -> None:
        reading = Reading(lines)
        self.steps = list(read_steps(reading))
        self.state = reading.state
        self.joined_ms = {
            step.record.event.registration.number: step.clock_ms
            for step in self.steps
            if isinstance(step.record.event, TeamAdded)
        }

    def clock_ms(self, seq: int) -> int:
        """The contest clock at a record after the first."""
        return self.steps[seq - 2].clock_ms
