"""What time is it in the contest?"""

from msgspec import Struct

from contest.events.events import ClockEvent, Phase

RUNNING = Phase.RUNNING  # Every entry asks, and Python 3.11 is slow to find an enum's member.
IN_PLAY = (Phase.RUNNING, Phase.PAUSED)
AFTER_PLAY = (Phase.LAST_CALL, Phase.CLOSED, Phase.FINAL)


class Clock(Struct, frozen=True):
    """The clock as record `seq` left it, at the real time `since`."""

    seq: int
    since: int
    phase: Phase
    elapsed_ms: int
    duration_ms: int
    ended_seq: int = 0  # The latest end of play. Last visits before it are forgotten.

    def elapsed_at(self, time: int) -> int:
        if self.phase is not RUNNING:
            return self.elapsed_ms
        elapsed_ms = self.elapsed_ms + time - self.since
        return elapsed_ms if elapsed_ms < self.duration_ms else self.duration_ms

    def remaining_at(self, time: int) -> int:
        return 0 if self.is_over else self.duration_ms - self.elapsed_at(time)

    @property
    def is_over(self) -> bool:
        return self.phase in AFTER_PLAY

    @property
    def ends_at(self) -> int | None:
        """The real time at which play will end, while the clock runs."""
        if self.phase is not RUNNING:
            return None
        return self.since + self.duration_ms - self.elapsed_ms

    def after(self, seq: int, time: int, event: ClockEvent) -> "Clock":
        ended_seq = seq if self.phase in IN_PLAY and event.phase in AFTER_PLAY else self.ended_seq
        return Clock(seq, time, event.phase, event.elapsed_ms, event.duration_ms, ended_seq)
