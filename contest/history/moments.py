"""A moment in a log: a record's `seq`, or a time on the contest clock."""

import re

from msgspec import Struct

from contest.errors import BadInputError
from contest.events.record import Record
from contest.projections.clock import Clock
from contest.projections.state import State

_CLOCK_TIME = re.compile(r"(?:(\d{1,3}):(?=[0-5]\d:))?(\d{1,6}):([0-5]\d)(?:[.,](\d{1,3}))?", re.A)
_SEQ = re.compile(r"\d{1,18}", re.A)


class AtSeq(Struct, frozen=True):
    """Just after this record."""

    seq: int

    def precedes(self, record: Record, _: Clock) -> bool:
        return record.seq > self.seq

    def require_within(self, end: State, _now: int) -> None:
        if self.seq > end.seq:
            raise BadInputError(f"There is no seq {self.seq}: the log ends at seq {end.seq}.")


class AtClock(Struct, frozen=True):
    """With this much time played. The clock stops at the end, so last call comes after it."""

    elapsed_ms: int

    def precedes(self, record: Record, clock: Clock) -> bool:
        elapsed_ms = clock.elapsed_at(record.time)
        return elapsed_ms > self.elapsed_ms or (elapsed_ms == self.elapsed_ms and clock.is_over)

    def require_within(self, end: State, now: int) -> None:
        if self.elapsed_ms > (reached_ms := end.clock.elapsed_at(now)):
            raise BadInputError(
                f"The clock never showed {exact_clock_text(self.elapsed_ms)}:"
                f" the log ends at {exact_clock_text(reached_ms)}."
            )


Moment = AtSeq | AtClock


def moment_of(until: int | None, at: str | None) -> Moment | None:
    """The moment that `until` or `at` names. Neither means the log's end."""
    if until is not None and at is not None:
        raise BadInputError("Name the moment by `until` or by `at`, not both.")
    if until is not None:
        return _at_seq(until)
    return None if at is None else _at_clock(at, "a time on the contest clock, such as 47:30")


def parse_moment(text: str) -> Moment:
    """`412` is a seq, and `47:30` a time on the clock."""
    if _SEQ.fullmatch(text.strip()):
        return _at_seq(int(text))
    return _at_clock(text, "a seq, such as 412, or a time on the contest clock, such as 47:30")


def clock_text(elapsed_ms: int) -> str:
    minutes, seconds = divmod(max(0, elapsed_ms) // 1000, 60)
    return f"{minutes}:{seconds:02}"


def exact_clock_text(elapsed_ms: int) -> str:
    fraction = max(0, elapsed_ms) % 1000
    return clock_text(elapsed_ms) + (f".{fraction:03}" if fraction else "")


def _at_seq(seq: int) -> AtSeq:
    if seq < 1:
        raise BadInputError(f"There is no seq {seq}: a log begins at seq 1.")
    return AtSeq(seq)


def _at_clock(text: str, expected: str) -> AtClock:
    if not (match := _CLOCK_TIME.fullmatch(text.strip())):
        raise BadInputError(f"{text[:40]!r} is not {expected}.")
    hours, minutes, seconds, fraction = match.groups("0")
    whole_s = (int(hours) * 60 + int(minutes)) * 60 + int(seconds)
    return AtClock(whole_s * 1000 + int(fraction.ljust(3, "0")))
