"""The three-way merge behind `contest update`: the files' changes, laid over today's set-up.

The files number their desks straight through the rooms, so one more desk in the first room shifts
every later id. Desks are therefore matched by room, role and place, and keep their cards' ids.
"""

from collections.abc import Iterable, Iterator
from itertools import chain, count
from typing import TypeVar

from msgspec.structs import replace

from contest.errors import BadInputError
from contest.events.setup import (
    DESK_ROLES,
    Desks,
    Problem,
    Registration,
    Role,
    Room,
    Setup,
    settings_of,
    with_settings,
)
from contest.projections.layout import Layout
from contest.projections.roster import current_setup
from contest.projections.state import State
from contest.rulings.rooms import new_names

TEAM_FIELDS = ("name", "school", "category", "guest")
PROBLEM_FIELDS = ("answer", "text", "piece", "points")
TEAM_ROLES = (Role.SWAPPER, Role.DRAWER)

Item = TypeVar("Item", Registration, Problem)


def merged_setup(state: State, files: Setup) -> Setup:
    """Teams that have left the files are still in it: no team ever leaves a log."""
    return _Merge(state, files).setup()


def _with_changes(today: Item, before: Item, now: Item, fields: Iterable[str]) -> Item:
    changed = {f: getattr(now, f) for f in fields if getattr(now, f) != getattr(before, f)}
    return replace(today, **changed)


class _Merge:
    def __init__(self, state: State, files: Setup) -> None:
        self._state, self._today = state, current_setup(state)
        self._before, self._now = state.files, files
        self._layout_before, self._layout_now = Layout.of(state.files), Layout.of(files)
        self._names = new_names(state, files)
        self._old_names = {new: old for old, new in self._names.items()}
        self._ids = dict(self._matched_ids())
        self._own = {
            (room, role): {self._ids[desk] for desk in self._layout_now.desks(role, room=room)}
            for room in self._layout_now.rooms
            for role in DESK_ROLES
        }

    def setup(self) -> Setup:
        before = settings_of(self._before)
        settings = {k: value for k, value in settings_of(self._now).items() if value != before[k]}
        rooms = tuple(map(self._room, self._now.rooms))
        hall = () if rooms else self._checkers("")
        problems = tuple(
            replace(self._problem(problem), checker=hall[problem.number - 1] if hall else None)
            for problem in self._now.problems
        )
        numbers = {team.number for team in (*self._today.teams, *self._now.teams)}
        listed = [{team.number: team for team in s.teams} for s in (self._before, self._now)]
        teams = tuple(self._team(n, listed[0].get(n), listed[1].get(n)) for n in sorted(numbers))
        setup = with_settings(self._today, settings)
        return replace(
            setup, desks=self._desk_counts(), rooms=rooms, problems=problems, teams=teams
        )

    def _desk_counts(self) -> Desks:
        """Up to the highest id in use. One that is in no room is out of use."""
        ids = [key.split("-") for key in self._ids.values()]
        highest = (max((int(n) for r, n in ids if r == role), default=0) for role in DESK_ROLES)
        return Desks(**dict(zip(Desks.__struct_fields__, highest, strict=True)))

    def _matched_ids(self) -> Iterator[tuple[str, str]]:
        """Each id of the files with the id to record. A new desk never gets a former one's key."""
        if not self._now.rooms:
            yield from ((desk, desk) for desk in self._layout_now.desks())
            return
        used = {*self._state.desks, *self._state.layout.leads, *self._state.replaced_keys}
        for role in (*DESK_ROLES, Role.LEAD):
            unused = (key for n in count(1) if (key := f"{role}-{n}") not in used)
            for room in self._now.rooms:
                old = self._state.layout.rooms.get(self._old_names.get(room.name, room.name))
                kept = _keys(old, role) if old else []
                yield from zip(_keys(room, role), chain(kept, unused), strict=False)

    def _room(self, room: Room) -> Room:
        desks = tuple(self._ids[desk] for desk in room.desks)
        checkers = self._checkers(room.name)
        return replace(room, lead=self._ids[room.lead], desks=desks, checkers=checkers)

    def _checkers(self, room: str) -> tuple[str | None, ...]:
        old_name = self._old_names.get(room, room)
        before, today = (
            dict(enumerate(layout.rooms[old_name].checkers, 1)) if old_name in layout.rooms else {}
            for layout in (self._layout_before, self._state.layout)
        )
        return tuple(
            self._desk(room, Role.CHECKER, n, today.get(n), now, self._is_same(before.get(n), now))
            for n, now in enumerate(self._layout_now.rooms[room].checkers, 1)
        )

    def _problem(self, now: Problem) -> Problem:
        if now.number > min(len(self._before.problems), len(self._today.problems)):
            return now
        today, before = (setup.problems[now.number - 1] for setup in (self._today, self._before))
        return _with_changes(today, before, now, PROBLEM_FIELDS)

    def _team(
        self, number: int, before: Registration | None, now: Registration | None
    ) -> Registration:
        known = self._state.teams.get(number)
        if known and known.withdrawn and now and not before:
            known = None  # It is back in the files, and is taken as they have it now.
        team = known.registration if known else now
        assert team
        room = self._names.get(team.room, team.room)
        if now:
            # A late team that the chief added keeps whatever its new row leaves blank.
            team = _with_changes(
                team, before or Registration(number=number, name=""), now, TEAM_FIELDS
            )
            is_moved = before is None or self._names.get(before.room) != now.room
            room = now.room if is_moved or room not in self._layout_now.rooms else room
        elif room not in self._layout_now.rooms:
            room = self._room_for_unlisted(team, is_dropped=before is not None)
        desks = {}
        for role in TEAM_ROLES:
            today = getattr(team, role) if known else None
            in_files = getattr(now, role) if now else None
            is_same = (
                before is None or now is None or self._is_same(getattr(before, role), in_files)
            )
            desks[role.value] = self._desk(room, role, number, today, in_files, is_same)
        return replace(team, room=room, **desks)

    def _room_for_unlisted(self, team: Registration, *, is_dropped: bool) -> str:
        is_gone = is_dropped or self._state.teams[team.number].withdrawn
        if is_gone or len(self._layout_now.rooms) == 1:
            # Prefer an existing room: a new one would take its clock from this team's room.
            return next(chain(self._names.values(), self._layout_now.rooms))
        raise BadInputError(
            f"Team {team.number} was added by the chief, and its room {team.room} is no longer in"
            " the contest file. Add the team to the team list, with its new room."
        )

    def _is_same(self, before: str | None, now: str | None) -> bool:
        """Whether the files name the same desk as they did, whatever its id in them is now."""
        if before is None or now is None:
            return before == now
        room = self._names.get(self._layout_before.room_of(before) or "")
        place_before = room, self._layout_before.local_number(before)
        return place_before == (self._layout_now.room_of(now), self._layout_now.local_number(now))

    def _desk(
        self,
        room: str,
        role: Role,
        number: int,
        today: str | None,
        in_files: str | None,
        keep: bool,
    ) -> str | None:
        """Today's desk if we `keep` it, or else the files'; but always one that the room has."""
        own = self._own[room, role]
        named = self._ids.get(in_files or "")
        dealt = self._ids.get(self._layout_now.in_turn(room, role, number) or "")
        keep &= bool(self._now.rooms or not self._today.rooms)  # One hall numbers its desks anew.
        choices = (today, named, dealt) if keep else (named, today, dealt)
        return next((desk for desk in choices if desk in own), None)


def _keys(room: Room, role: Role) -> list[str]:
    return [key for key in (room.lead, *room.desks) if key.startswith(f"{role}-")]
