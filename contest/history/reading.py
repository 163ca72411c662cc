"""The one way to fold a log that may have been tampered with."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain

from contest.errors import BadInputError, BrokenLogError
from contest.events.record import Record
from contest.history.moments import Moment
from contest.history.validation import fault_of, fault_of_first
from contest.projections.clock import Clock
from contest.projections.fold import apply, begin
from contest.projections.state import State
from contest.referee.codec import verified


class Reading:
    """One pass over a log's lines. What it shows on the way holds only once it has finished.

    Raises `BrokenLogError`, also if the chain does not end in `head`, and `NewerFormatError`.
    """

    def __init__(self, lines: Iterable[bytes], head: str | None = None) -> None:
        self._records = verified(lines)
        if head is not None:
            self._records = _ending_in(self._records, _parse_head(head))
        first = next(self._records, None)
        if first is None:
            raise BadInputError("The log is empty.")
        if fault := fault_of_first(first):
            raise BrokenLogError(first.seq, fault)
        self.first = first
        self.state = begin(first)
        self._held: Record | None = None
        self._latest: tuple[Record, Clock] | None = None

    def upcoming(self, moment: Moment | None = None) -> Iterator[Record]:
        """The records from here to the moment, or to the end. The caller folds each in."""
        if moment and self._latest and moment.precedes(*self._latest):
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
        while record := self._held or next(self._records, None):
            if moment.precedes(record, self.state.clock):
                self._held = record
                return
            self._held, self._latest = None, (record, self.state.clock)
            yield record
        moment.require_within(self.state, self.state.time)


def fold_in(state: State, record: Record) -> None:
    """As the fold's `apply`, but a record that cannot be folded is a `BrokenLogError`."""
    if fault := fault_of(state, record):
        raise BrokenLogError(record.seq, fault)
    try:
        apply(state, record)
    except (LookupError, ValueError, StopIteration) as error:
        raise BrokenLogError(record.seq, "its event contradicts the records before it") from error


def _parse_head(text: str) -> str:
    head = "".join(text.split()).lower()
    if not re.fullmatch(r"[0-9a-f]{64}", head):
        raise BadInputError(f"A head is 64 hexadecimal digits, and {text[:80]!r} is not.")
    return head


def _ending_in(records: Iterator[Record], head: str) -> Iterator[Record]:
    last = None
    for record in records:
        if last and last.hash == head:
            raise BrokenLogError(record.seq, "the log goes on past the head that was given")
        last = record
        yield record
    if last and last.hash != head:
        cause = "the log ends without reaching the head that was given, so its tail was cut off"
        raise BrokenLogError(last.seq + 1, f"{cause} or its hashes were made anew")
