"""Which announcements and calls for help stand?"""

from collections.abc import Mapping
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from contest.events import messages as events
from contest.events.messages import Audience, MessageEvent
from contest.events.record import Record
from contest.events.setup import CHIEF
from contest.projections.layout import Layout


class Announcement(Struct, frozen=True):
    """`rooms` is empty if it is for all. `acknowledged` has the rooms where it was read out."""

    seq: int
    time: int
    by: str
    text: str
    to: Audience
    rooms: tuple[str, ...]
    acknowledged: tuple[str, ...] = ()

    def reaches(self, room: str) -> bool:
        return not self.rooms or room in self.rooms


class Call(Struct, frozen=True):
    """`desk` is who called, which may be a lead."""

    seq: int
    time: int
    desk: str
    text: str
    team: int | None


class Messages(Struct, frozen=True):
    """Those that stand, by their `seq`, oldest first."""

    announcements: Mapping[int, Announcement] = {}
    calls: Mapping[int, Call] = {}

    def announced_in(self, room: str | None) -> list[Announcement]:
        """With no room, all of them."""
        return [each for each in self.announcements.values() if not room or each.reaches(room)]

    def call_of(self, desk: str) -> Call | None:
        return next((call for call in self.calls.values() if call.desk == desk), None)

    def after(self, record: Record, event: MessageEvent) -> Self:
        seq, time = record.seq, record.time
        announcements, calls = dict(self.announcements), dict(self.calls)
        match event:
            case events.Announced():
                rooms = (event.room,) if event.room else ()
                announcements[seq] = Announcement(seq, time, record.by, event.text, event.to, rooms)
            case events.Retracted():
                del announcements[event.seq]
            case events.Acknowledged():
                old = announcements[event.seq]
                read_in = tuple(dict.fromkeys(old.acknowledged + event.rooms))
                announcements[event.seq] = replace(old, acknowledged=read_in)
            case events.HelpCalled():
                if earlier := self.call_of(event.desk):
                    del calls[earlier.seq]
                calls[seq] = Call(seq, time, event.desk, event.text, event.about)
            case events.CallClosed():
                del calls[event.seq]
        return replace(self, announcements=announcements, calls=calls)

    def before(self, seq: int) -> Self:
        """Without those that were sent from this record on."""
        return replace(
            self,
            announcements={n: each for n, each in self.announcements.items() if n < seq},
            calls={n: each for n, each in self.calls.items() if n < seq},
        )

    def rearranged(self, layout: Layout, former: Mapping[str, str]) -> Self:
        """An announcement follows its rooms, as their clocks do. `former` has each room's earlier
        name. What was for a room or from a desk that is gone ends."""

        def renamed(rooms: tuple[str, ...]) -> tuple[str, ...]:
            return tuple(room for room in layout.rooms if former.get(room) in rooms)

        announcements = {
            n: replace(each, rooms=renamed(each.rooms), acknowledged=renamed(each.acknowledged))
            for n, each in self.announcements.items()
            if renamed(each.rooms) or not each.rooms
        }
        senders = {CHIEF, *layout.desks(), *layout.leads}
        calls = {n: call for n, call in self.calls.items() if call.desk in senders}
        return replace(self, announcements=announcements, calls=calls)
