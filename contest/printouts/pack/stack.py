"""What the pack's pages are made from, and a stack of pages of one kind."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from contest.events.setup import CHIEF, Registration, role_of
from contest.printouts.game import Backdrop
from contest.printouts.pack.problems import ProblemPages
from contest.printouts.text import joined, one_line
from contest.projections.state import State
from contest.words import Words


class Folder(NamedTuple):
    """One folder of the pack: a room's, the chief's (`room` is None), or with no rooms both."""

    state: State
    words: Words
    room: str | None
    teams: list[Registration]
    problems: ProblemPages
    keys: Mapping[str, str]
    address: str
    stacked: bool
    short_names: Mapping[int, str]

    @property
    def is_the_chiefs(self) -> bool:
        return not self.room

    def desks(self) -> list[str]:
        return [] if self.room is None else self.state.layout.desks(room=self.room)

    def local_name(self, desk: str | None) -> str:
        """`Checker 2`, as its room counts. Where there is no desk, there is nothing to say."""
        if desk is None:
            return ""
        return self.words.desk(role_of(desk), self.state.layout.local_number(desk))

    def full_name(self, *desks: str | None) -> str:
        """`M1, checker 2`."""
        names = [self.local_name(desk) for desk in desks if desk]
        if not self.room or CHIEF in desks:
            return joined(*names)
        return ", ".join([one_line(self.room), *(name[0].lower() + name[1:] for name in names)])

    def heading(self, team: Registration) -> dict[str, object]:
        return {
            "number": team.number,
            "name": one_line(team.name),
            "detail": joined(team.school, team.category),
            "desks": self.full_name(team.swapper, team.drawer),
        }


class Stack(NamedTuple):
    """The template gets `shared` and some of the `pages`, which may be made only when read.

    `advice` is for the guide. `files` are what the template reads, by name. A long stack is split
    into files only at a multiple of `together` pages.
    """

    name: str
    template: str
    advice: str
    shared: Mapping[str, object]
    pages: Iterable[object]
    length: int
    files: Mapping[str, Backdrop | bytes] = {}
    together: int = 1
