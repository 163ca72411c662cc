"""What do the console and a lead's page follow? One view each, since a browser allows a host
only a few connections."""

from msgspec import Struct

from contest.projections import views
from contest.projections.attendance import AttendanceView, attendance_view
from contest.projections.freeze import frozen_at
from contest.projections.messages import Announcement, Call
from contest.projections.review import ReviewItem, review_list
from contest.projections.standings import Standing, standings_of
from contest.projections.state import State


class DeskSummary(Struct, frozen=True):
    desk: str
    closed: bool
    queue: int
    last_entry: int | None  # In the log's time.


class ConsoleView(Struct, frozen=True):
    """`roster` changes when the set-up view does. `frozen` is how the public sees standings."""

    seq: int
    clock: views.ClockView
    standings: list[Standing]
    frozen: bool
    review: list[ReviewItem]
    desks: list[DeskSummary]
    roster: str
    announcements: list[Announcement]
    calls: list[Call]
    attendance: AttendanceView


class LeadView(Struct, frozen=True):
    """One room as its lead sees it. `roster` changes when the set-up view does."""

    seq: int
    room: str
    clock: views.ClockView
    desks: list[DeskSummary]
    roster: str
    announcements: list[Announcement]
    calls: list[Call]
    attendance: AttendanceView


def console_view(state: State, time: int) -> ConsoleView:
    return ConsoleView(
        seq=state.seq,
        clock=views.clock_view(state, time),
        standings=standings_of(state),
        frozen=frozen_at(state, time) is not None,
        review=review_list(state),
        desks=[_summary(state, name) for name in state.layout.desks()],
        roster=state.roster,
        announcements=state.messages.announced_in(None),
        calls=calls_in(state, None),
        attendance=attendance_view(state),
    )


def lead_view(state: State, time: int, room: str) -> LeadView:
    return LeadView(
        seq=state.seq,
        room=room,
        clock=views.clock_view(state, time, room),
        desks=[_summary(state, name) for name in state.layout.desks(room=room)],
        roster=state.roster,
        announcements=state.messages.announced_in(room),
        calls=calls_in(state, room),
        attendance=attendance_view(state, room),
    )


def calls_in(state: State, room: str | None) -> list[Call]:
    """With no room, all of them."""
    calls = state.messages.calls.values()
    return [call for call in calls if room in (None, state.layout.room_of(call.desk))]


def _summary(state: State, name: str) -> DeskSummary:
    desk, latest = state.desks[name], next(state.sent_by(name), None)
    return DeskSummary(name, desk.closed, len(desk.queue), latest.time if latest else None)
