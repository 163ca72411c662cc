"""What time is it in each room, and in the contest?"""

from typing import Self

from msgspec import Struct

from contest.events.events import Phase, RoomClock

# Looked up once, since every entry needs it and enums are slow in Python 3.11.
RUNNING = Phase.RUNNING
IN_PLAY = (Phase.RUNNING, Phase.PAUSED)
AFTER_PLAY = (Phase.LAST_CALL, Phase.CLOSED, Phase.FINAL)
_PRECEDENCE = (*IN_PLAY, Phase.LAST_CALL, Phase.READY, Phase.CLOSED, Phase.FINAL)


class Clock(Struct, frozen=True):
    """A room's clock as record `seq` left it, at the real time `since`."""

    seq: int
    since: int
    phase: Phase
    elapsed_ms: int
    duration_ms: int
    ended_seq: int = 0  # The latest end of play. Last visits before it are forgotten.
    ended_at: int = 0
    started_at: int | None = None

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

    def after(self, seq: int, time: int, now: RoomClock) -> "Clock":
        ends = self.phase in IN_PLAY and now.phase in AFTER_PLAY
        ended = (seq, time) if ends else (self.ended_seq, self.ended_at)
        started_at = None if now.phase is Phase.READY else self.started_at or time
        return Clock(seq, time, now.phase, now.elapsed_ms, now.duration_ms, *ended, started_at)


class ContestClock(Struct, frozen=True):
    """All the rooms' clocks. What every command asks is worked out once, when a clock changes."""

    seq: int
    since: int
    rooms: dict[str, Clock]
    phase: Phase
    ends_at: int | None  # When the next room's time runs out.

    @classmethod
    def of(cls, seq: int, since: int, rooms: dict[str, Clock]) -> Self:
        phase = min((clock.phase for clock in rooms.values()), key=_PRECEDENCE.index)
        ends = [end for clock in rooms.values() if (end := clock.ends_at) is not None]
        return cls(seq, since, rooms, phase, min(ends, default=None))

    def elapsed_at(self, time: int) -> int:
        return max(clock.elapsed_at(time) for clock in self.rooms.values())

    def remaining_at(self, time: int) -> int:
        return max(clock.remaining_at(time) for clock in self.rooms.values())

    @property
    def is_over(self) -> bool:
        return self.phase in AFTER_PLAY

    @property
    def has_started(self) -> bool:
        return any(clock.phase is not Phase.READY for clock in self.rooms.values())
