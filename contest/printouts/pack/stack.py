"""What the pack's pages are made from, and a stack of pages of one kind."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from contest.events.setup import Problem, Registration, Setup
from contest.printouts.game import Backdrop
from contest.printouts.text import joined, one_line
from contest.words import Words


class Material(NamedTuple):
    """`teams` and `problems` are as they are now, which `setup` may no longer be."""

    setup: Setup
    teams: list[Registration]
    problems: list[Problem]
    words: Words
    keys: Mapping[str, str]
    address: str
    stacked: bool

    def heading(self, team: Registration) -> dict[str, object]:
        return {
            "number": team.number,
            "name": one_line(team.name),
            "detail": joined(team.school, team.category),
            "desks": joined(self.words.desk(team.swapper), self.words.desk(team.drawer)),
        }


class Stack(NamedTuple):
    """The template gets `shared` and some of the `pages`, which may be made only when read."""

    name: str
    template: str
    shared: Mapping[str, object]
    pages: Iterable[object]
    length: int
    backdrop: Backdrop | None = None
