"""Which rooms and desks are there? A contest that names no rooms has one, whose name is empty."""

from collections.abc import Iterable
from typing import Self

from msgspec import Struct

from contest.events.setup import DESK_ROLES, Role, Room, Setup, role_of


class Layout(Struct, frozen=True):
    rooms: dict[str, Room]
    _by_role: dict[str, dict[Role, tuple[str, ...]]]
    _room_of: dict[str, str]
    _local_numbers: dict[str, int]

    @classmethod
    def of(cls, setup: Setup) -> Self:
        checkers = tuple(problem.checker for problem in setup.problems)
        hall = Room(name="", lead="", desks=tuple(setup.desks.ids()), checkers=checkers)
        rooms = setup.rooms or (hall,)
        by_role = {
            room.name: {role: _of_role(room.desks, role) for role in DESK_ROLES} for room in rooms
        }
        room_of = {key: room.name for room in rooms for key in (room.lead, *room.desks) if key}
        lists = (desks for roles in by_role.values() for desks in roles.values())
        local_numbers = {desk: n for desks in lists for n, desk in enumerate(desks, 1)}
        return cls({room.name: room for room in rooms}, by_role, room_of, local_numbers)

    @property
    def has_rooms(self) -> bool:
        return "" not in self.rooms

    @property
    def leads(self) -> list[str]:
        return [room.lead for room in self.rooms.values() if room.lead]

    def room_of(self, sender: str) -> str | None:
        """The room of a desk or a lead."""
        return self._room_of.get(sender)

    def lead_of(self, sender: str) -> str | None:
        """The lead of a desk's room. A lead is its own."""
        room = self.room_of(sender)
        return self.rooms[room].lead if room else None

    def has_desk(self, desk: str, *roles: Role) -> bool:
        return desk in self._room_of and role_of(desk) in (roles or DESK_ROLES)

    def desks(self, *roles: Role, room: str | None = None) -> list[str]:
        """The desks of these roles, or of all; in one room, or in all."""
        rooms = self._by_role.values() if room is None else [self._by_role[room]]
        return [desk for role in roles or DESK_ROLES for desks in rooms for desk in desks[role]]

    def has_role(self, room: str, role: Role) -> bool:
        return bool(self._by_role[room][role])

    def local_number(self, desk: str) -> int | None:
        """The 2 of "M1, checker 2"."""
        return self._local_numbers.get(desk)

    def as_known(self, sender: str) -> str:
        """Such as "M1, checker 2" or "M1, lead". Outside any named room, the id."""
        if not (room := self.room_of(sender)):
            return sender
        return f"{room}, {role_of(sender)} {self.local_number(sender) or ''}".rstrip()

    def checker_of(self, room: str, problem: int) -> str | None:
        return self.rooms[room].checkers[problem - 1]

    def in_turn(self, room: str, role: Role, number: int) -> str | None:
        """The room's desk that gets a team or problem when they are dealt round."""
        desks = self._by_role[room][role]
        return desks[(number - 1) % len(desks)] if desks else None

    def stations(self, room: str) -> list[str]:
        """Every place in a room where an entry can be made."""
        return [*self.rooms[room].desks, *(self.stand_in(room, role) for role in DESK_ROLES)]

    @staticmethod
    def stand_in(room: str, role: Role) -> str:
        """Where the chief acts for a team or problem that has no desk of this role."""
        return f"{role}@{room}" if room else role.value


def _of_role(desks: Iterable[str], role: Role) -> tuple[str, ...]:
    return tuple(desk for desk in desks if desk.startswith(f"{role}-"))
