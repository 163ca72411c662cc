"""The print pack: a PDF for each stack of paper that a contest needs."""

import re
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from itertools import islice
from math import ceil

from contest.errors import BadInputError
from contest.printouts.address import address_warnings, checked_address
from contest.printouts.document import Document
from contest.printouts.order import Order, PageKind
from contest.printouts.pack import desks, rules, slips, teams
from contest.printouts.pack.stack import Material, Stack
from contest.printouts.selection import chosen_teams
from contest.printouts.text import one_line
from contest.printouts.typeset import typeset
from contest.projections.state import State
from contest.words import Words

VOLUME_PAGES = 5 * slips.STACK_PAGES
"""A longer stack is split into files, so that memory stays level and a jam spoils little."""

MAX_PAGES = 50_000

_STACKS: dict[PageKind, Callable[[Material], Iterator[Stack]]] = {
    "cards": teams.cards,
    "pieces": partial(teams.game_pages, "pieces"),
    "sheets": partial(teams.game_pages, "sheets"),
    "slips": slips.slips,
    "answers": desks.answers,
    "desks": desks.desk_cards,
    "rules": rules.rules,
    "tallies": desks.tallies,
}
_TEAMS_OWN: tuple[PageKind, ...] = ("cards", "pieces", "sheets", "slips")


class Pack:
    """Planned and checked at once; each file is typeset only when it is asked for.

    Desk cards need `keys`. An order with teams and no kinds is for those teams' own pages.
    """

    def __init__(self, state: State, order: Order, keys: Mapping[str, str] | None = None) -> None:
        self.warnings: tuple[str, ...] = ()
        self._words = Words(order.lang, "sudoku-2012")
        self._title = one_line(state.setup.title)
        kinds = dict.fromkeys(order.pages or (_TEAMS_OWN if order.teams else _STACKS))
        self.address = ""
        if "desks" in kinds and keys:
            self.address = checked_address(order.address)
            self.warnings = address_warnings(self.address)
        elif "desks" in kinds:
            cause = "Desk cards hold keys: create the contest, and print them from its id."
            if order.pages:
                raise BadInputError(cause)
            del kinds["desks"]
            self.warnings = (cause,)
        problems = [state.problems[number] for number in sorted(state.problems)]
        self._stacks: list[Stack] = []
        for kind in kinds:
            numbers = order.teams if kind in _TEAMS_OWN else ()
            chosen = [team.registration for team in chosen_teams(state, numbers)]
            material = Material(
                state.setup, chosen, problems, self._words, keys or {}, self.address, order.stacked
            )
            self._stacks += [
                stack._replace(name=stack.name + _suffix(numbers))
                for stack in _STACKS[kind](material)
                if stack.length
            ]
        self._check_size()

    def _check_size(self) -> None:
        pages = sum(stack.length for stack in self._stacks)
        if not pages:
            raise BadInputError("This contest has no pages of that kind.")
        if pages > MAX_PAGES:
            raise BadInputError(
                f"The pack would have {pages:,} pages, and at most {MAX_PAGES:,} are made at once. "
                "Print some teams at a time."
            )

    def outdates(self, name: str) -> bool:
        """Whether a file is of a stack that this pack makes anew, perhaps in other parts."""
        return _family(name) in {_family(f"{stack.name}.pdf") for stack in self._stacks}

    def __len__(self) -> int:
        return sum(ceil(stack.length / VOLUME_PAGES) for stack in self._stacks)

    def __iter__(self) -> Iterator[Document]:
        for stack in self._stacks:
            pages, volumes = iter(stack.pages), ceil(stack.length / VOLUME_PAGES)
            shared = {"title": self._title, **stack.shared}
            files = {}
            if backdrop := stack.backdrop:
                own = {"title": self._title, **backdrop.data}
                made = typeset("", backdrop.template, self._words, own, game="sudoku-2012")
                files["backdrop.pdf"] = made.content
            for volume in range(1, volumes + 1):
                part = f"-part-{volume:0{len(str(volumes))}}" if volumes > 1 else ""
                data = {**shared, "pages": list(islice(pages, VOLUME_PAGES))}
                yield typeset(
                    f"{stack.name}{part}.pdf",
                    stack.template,
                    self._words,
                    data,
                    files,
                    "sudoku-2012",
                )


def _family(name: str) -> str:
    return re.sub(r"-(swapper-\d+|box|start|part-\d+)", "", name)


def _suffix(numbers: tuple[int, ...]) -> str:
    """A late team's files must not replace everybody's."""
    if not numbers:
        return ""
    first, last = min(numbers), max(numbers)
    return f"-team-{first}" if first == last else f"-teams-{first}-{last}"
