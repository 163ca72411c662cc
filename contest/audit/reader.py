"""The one way to fold a log that may have been tampered with."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain

from contest.audit.moments import AtClock, Moment
from contest.audit.validation import fault_of, fault_of_first
from contest.errors import BadInputError, BrokenLogError
from contest.events.events import Refused
from contest.events.messages import MessageEvent
from contest.events.record import Record
from contest.projections.clock import ContestClock
from contest.projections.state import State
from contest.referee.codec import verified
from contest.referee.folding import apply_stored, begin


class LogReader:
    """One pass over a log's lines. What it shows on the way holds only once it has finished.

    Raises `BrokenLogError`, also if the chain does not end in `head`, and `NewerFormatError`.
    Refusals and messages may follow `head`, since both still come after the results are printed.
    """

    def __init__(self, lines: Iterable[bytes], head: str | None = None) -> None:
        self._records = verified(lines)
        self.refusals_after_head = self.messages_after_head = 0
        if head is not None:
            self._records = self._ending_in(self._records, _parse_head(head))
        first = next(self._records, None)
        if first is None:
            raise BadInputError("The log is empty.")
        if fault := fault_of_first(first):
            raise BrokenLogError(first.seq, fault)
        self.first = first
        self.state = begin(first)
        self._held: Record | None = None
        self._latest: tuple[Record, ContestClock] | None = None

    def upcoming(self, moment: Moment | None = None) -> Iterator[Record]:
        """The records from here to the moment, or to the end. The caller folds each in."""
        if moment and self._latest and moment.precedes(*self._latest, self.state):
            raise BadInputError("The second moment comes before the first.")
        return self._until(moment) if moment else self._rest()

    def skip_to(self, moment: Moment | None) -> State:
        state = self.state
        for record in self.upcoming(moment):
            fold_in(state, record)
        return state

    def finish(self) -> State:
        """Verify and fold whatever is left."""
        return self.skip_to(None)

    def _rest(self) -> Iterator[Record]:
        held, self._held = self._held, None
        return chain([held], self._records) if held else self._records

    def _until(self, moment: Moment) -> Iterator[Record]:
        state, is_a_time = self.state, isinstance(moment, AtClock)
        while record := self._held or next(self._records, None):
            if not (is_a_time and state.practice) and moment.precedes(record, state.clock, state):
                self._held = record
                break
            self._held, self._latest = None, (record, state.clock)
            yield record
        if is_a_time and state.practice:
            raise BadInputError(
                "A clock time names a moment of real play. In practice, name a seq."
            )
        if is_a_time or not self._held:
            moment.require_within(state, self._held.time if self._held else state.time)

    def _ending_in(self, records: Iterator[Record], head: str) -> Iterator[Record]:
        record = None
        for record in records:
            yield record
            if record.hash == head:
                break
        if record and record.hash != head:
            cause = "the log ends without reaching the head that was given, so its tail was cut off"
            raise BrokenLogError(record.seq + 1, f"{cause} or its hashes were made anew")
        for record in records:
            if isinstance(record.event, Refused):
                self.refusals_after_head += 1
            elif isinstance(record.event, MessageEvent):
                self.messages_after_head += 1
            else:
                cause = "the log goes on past the head that was given"
                raise BrokenLogError(record.seq, f"{cause}, and not with a mere refusal or message")
            yield record


def fold_in(state: State, record: Record) -> None:
    """As the fold's `apply`, but a record that cannot be folded is a `BrokenLogError`."""
    if fault := fault_of(state, record):
        raise BrokenLogError(record.seq, fault)
    apply_stored(state, record)


def _parse_head(text: str) -> str:
    head = "".join(text.split()).lower()
    if not re.fullmatch(r"[0-9a-f]{64}", head):
        raise BadInputError(f"A head is 64 hexadecimal digits, and {text[:80]!r} is not.")
    return head
