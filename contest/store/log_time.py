"""A log's time: Redis's time of day plus a stored skew, which cancels each step of that time.

Redis has no steady clock. So every process that follows a log compares the log's time with its own
steady clock, and the first to see a step changes the skew.
"""

import sys
import time

TOLERANCE_MS = 1000

Bounds = tuple[int, int]
"""The least and the most that the log's time can be ahead of the steady clock."""


def steady_ms() -> int:
    """By a clock that nobody can set, and that runs on while the machine is suspended."""
    if sys.platform == "win32":
        return time.monotonic_ns() // 1_000_000
    # Linux's monotonic clock stops during a suspend. That of macOS does not.
    clock = getattr(time, "CLOCK_BOOTTIME", time.CLOCK_MONOTONIC)
    return time.clock_gettime_ns(clock) // 1_000_000


class LogTime:
    """What one process knows of a log's time, from the replies to its appends."""

    def __init__(self) -> None:
        self.last_step_ms = 0
        self._skew_ms = 0
        self._bounds: Bounds | None = None

    def now(self) -> int:
        return steady_ms() + self._bounds[0] if self._bounds else 0

    def forget(self) -> None:
        self._bounds = None

    def step_shown_by(self, reading: Bounds) -> int:
        """How far the log's time has jumped. A slow reply has wide bounds, so it shows no step."""
        (low, high), (least, most) = self._bounds or reading, reading
        step_ms = max(0, least - high) + min(0, most - low)
        return step_ms if abs(step_ms) > TOLERANCE_MS else 0

    def take(self, reading: Bounds, skew_ms: int, cancelled_ms: int) -> None:
        """Narrow the bounds, or move them just far enough to agree with the reading."""
        # Otherwise another process has corrected the skew.
        step_ms = cancelled_ms or self._skew_ms - skew_ms
        if self._bounds and abs(step_ms) > TOLERANCE_MS:
            self.last_step_ms = step_ms
        least, most = reading
        low, high = (min(max(bound, least), most) for bound in self._bounds or reading)
        self._bounds, self._skew_ms = (low, high), skew_ms
