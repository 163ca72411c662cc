"""Which teams are ranked together: all, a site's or a room's."""

from typing import NamedTuple

from contest.projections.state import State
from contest.projections.teams import Team


class Scope(NamedTuple):
    site: str | None = None
    room: str | None = None

    def has(self, state: State, team: Team) -> bool:
        room = team.registration.room
        return self.room in (None, room) and self.site in (None, site_of(state, room))

    @property
    def name(self) -> str:
        return self.room or self.site or ""


EVERYWHERE = Scope()


def site_of(state: State, room: str) -> str:
    """A withdrawn team's room may be gone."""
    return state.layout.rooms[room].site if room in state.layout.rooms else ""


def sites_of(state: State) -> list[str]:
    return list(dict.fromkeys(room.site for room in state.layout.rooms.values() if room.site))
