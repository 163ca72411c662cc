"""Reasons why an event cannot be folded that several handlers share. See `Handler.fault_of`."""

from contest.events.events import BoardEvent, EntryEvent, Event, ReviewKind
from contest.events.limits import MAX_TIME_MS
from contest.projections.consistency import NO_DESK
from contest.projections.state import State

NO_TEAM = "it names a team that does not exist"
NO_PROBLEM = "it names a problem that does not exist"
NO_TIME = "its time is out of range"

_ENTRY_REVIEWS = {ReviewKind.LATE_ENTRY, ReviewKind.LATE_AMENDMENT, ReviewKind.OUT_OF_TURN}


def always_folds(state: State, event: Event) -> None:
    """For an event whose fold needs no more than that its `team` and `problem` exist."""


def fault_of_entry(state: State, event: EntryEvent) -> str | None:
    if event.desk not in state.desks:
        return NO_DESK
    if event.review and not _ENTRY_REVIEWS.issuperset(event.review):
        return "it is marked for a review that no entry can need"
    return None if event.made_ms is None or 0 <= event.made_ms < MAX_TIME_MS else NO_TIME


def fault_on_board(state: State, event: EntryEvent | BoardEvent) -> str | None:
    if isinstance(event, EntryEvent) and (fault := fault_of_entry(state, event)):
        return fault
    return state.teams[event.team].board.fault_of(event)


def unless(holds: bool, fault: str) -> str | None:
    return None if holds else fault
