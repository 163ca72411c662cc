"""A moment in a log: a record's `seq`, or a time on the contest clock."""

import re

from msgspec import Struct
from msgspec.structs import replace

from contest.errors import BadInputError
from contest.events.record import Record
from contest.projections.clock import Clock, ContestClock
from contest.projections.state import State

_CLOCK_TIME = re.compile(r"(?:(\d{1,3}):(?=[0-5]\d:))?(\d{1,6}):([0-5]\d)(?:[.,](\d{1,3}))?", re.A)
_SEQ = re.compile(r"\d{1,18}", re.A)


class AtSeq(Struct, frozen=True):
    """Just after this record."""

    seq: int

    def for_team(self, _: int) -> "AtSeq":
        return self

    def precedes(self, record: Record, _clocks: ContestClock, _state: State) -> bool:
        return record.seq > self.seq

    def require_within(self, end: State, _now: int) -> None:
        if self.seq > end.seq:
            raise BadInputError(f"There is no seq {self.seq}: the log ends at seq {end.seq}.")


class AtClock(Struct, frozen=True):
    """With this much time played: in a room, in a team's room, or else in the room that has
    played longest. The clock stops at the end, so last call comes after it."""

    elapsed_ms: int
    room: str | None = None
    team: int | None = None

    def for_team(self, team: int) -> "AtClock":
        return replace(self, team=team)

    def precedes(self, record: Record, clocks: ContestClock, state: State) -> bool:
        """`clocks` are those before the record. `state` tells the team's room."""
        clock = self._clock(clocks, state)
        elapsed_ms = clock.elapsed_at(record.time)
        return elapsed_ms > self.elapsed_ms or (elapsed_ms == self.elapsed_ms and clock.is_over)

    def require_within(self, end: State, now: int) -> None:
        if self.room and self.room not in end.layout.rooms:
            raise BadInputError(f"There is no room {self.room[:64]!r}.")
        if self.elapsed_ms > (reached_ms := self._clock(end.clock, end).elapsed_at(now)):
            raise BadInputError(
                f"The clock never showed {exact_clock_text(self.elapsed_ms)}:"
                f" the log ends at {exact_clock_text(reached_ms)}."
            )

    def _clock(self, clocks: ContestClock, state: State) -> Clock | ContestClock:
        team = None if self.team is None else state.teams.get(self.team)
        room = self.room or (team.registration.room if team else None)
        return clocks if room is None else clocks.rooms.get(room, clocks)


Moment = AtSeq | AtClock


def moment_of(until: int | None, at: str | None, room: str | None = None) -> Moment | None:
    """The moment that `until` or `at` names. Neither means the log's end."""
    if until is not None and at is not None:
        raise BadInputError("Name the moment by `until` or by `at`, not both.")
    if until is not None:
        return _at_seq(until)
    return None if at is None else _at_clock(at, room, "a time on the contest clock, such as 47:30")


def parse_moment(text: str, room: str | None = None) -> Moment:
    """`412` is a seq, and `47:30` a time on the clock."""
    if _SEQ.fullmatch(text.strip()):
        return _at_seq(int(text))
    return _at_clock(
        text, room, "a seq, such as 412, or a time on the contest clock, such as 47:30"
    )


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


def _at_clock(text: str, room: str | None, expected: str) -> AtClock:
    if not (match := _CLOCK_TIME.fullmatch(text.strip())):
        raise BadInputError(f"{text[:40]!r} is not {expected}.")
    hours, minutes, seconds, fraction = match.groups("0")
    whole_s = (int(hours) * 60 + int(minutes)) * 60 + int(seconds)
    return AtClock(whole_s * 1000 + int(fraction.ljust(3, "0")), room)
