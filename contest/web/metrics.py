"""What one web process counts and times for Prometheus."""

import time
from collections import Counter
from collections.abc import Sequence

import msgspec
from prometheus_client import Histogram

from contest.events.record import Head, sender_in
from contest.referee.log import PAGE, Log

BUCKETS_S = (0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5)


class Metrics:
    def __init__(self) -> None:
        # Plain counters, since the library's take a lock for each command.
        self.commands: Counter[str] = Counter(ok=0)
        self.failures: Counter[str] = Counter()
        self.append_time = _histogram("append", "Time to make one batch of records durable.")
        self.lag = _histogram("projection_lag", "Age of another process's records on arrival.")


def _histogram(name: str, meaning: str) -> Histogram:
    return Histogram(f"contest_{name}_seconds", meaning, buckets=BUCKETS_S, registry=None)


class _Stamp(msgspec.Struct):
    time: int


_decode_stamp = msgspec.json.Decoder(_Stamp).decode


class MeasuredLog:
    """A `Log` that times another, and counts the bytes that each sender adds to it."""

    def __init__(self, log: Log, metrics: Metrics) -> None:
        self._log = log
        self._metrics = metrics
        self.answered_at = time.monotonic()
        self.bytes_added: Counter[str] = Counter()

    def now(self) -> int:
        return self._log.now()

    async def append(
        self, after: Head, lines: Sequence[bytes], decided_at: int, *, confirm: bool = False
    ) -> list[bytes] | None:
        started = time.monotonic()
        missed = await self._log.append(after, lines, decided_at, confirm=confirm)
        self.answered_at = time.monotonic()
        if missed:
            self._note_lag(missed[0])
        elif missed is None and lines:
            self._metrics.append_time.observe(self.answered_at - started)
            for line in lines:
                self.bytes_added[sender_in(line)] += len(line)
        return missed

    async def read(self, after: int, count: int = PAGE) -> list[bytes]:
        return await self._log.read(after, count)

    async def wait(self, after: int, timeout_ms: int) -> int:
        return await self._log.wait(after, timeout_ms)

    def _note_lag(self, line: bytes) -> None:
        try:
            written_at = _decode_stamp(line).time
        except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
            return  # The referee says what is wrong with it.
        self._metrics.lag.observe(max(0, self.now() - written_at) / 1000)
