"""The print pack: a PDF for each stack of paper that a contest needs, in a folder for each room."""

import re
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from itertools import count, islice
from pathlib import PurePosixPath

import msgspec

from contest.errors import BadInputError
from contest.printouts.address import address_warnings, checked_address
from contest.printouts.document import Document, FileReader, Notice
from contest.printouts.game import Backdrop
from contest.printouts.order import TEAMS_OWN, WHOLE_PACK, Order, page_kinds
from contest.printouts.pack import desks, lists, rules, slips, teams
from contest.printouts.pack.problems import SMALLEST, ProblemPages
from contest.printouts.pack.short_names import short_names
from contest.printouts.pack.stack import Folder, Stack
from contest.printouts.selection import check_teams, checked_scope
from contest.printouts.text import one_line
from contest.printouts.typeset import side_by_side, typeset
from contest.projections.state import State
from contest.words import Words
from contest.words.spans import spans

FILE_PAGES = 500
"""A longer stack is split into files, so that memory stays level and each takes one ream."""

MAX_PAGES = 50_000
GUIDE = "00-guide.pdf"

_FOR_DESKS: dict[str, Callable[[Folder], Iterator[Stack]]] = {
    "answers": desks.answers,
    "desks": desks.desk_cards,
    "rules": rules.rules,
    "tallies": desks.tallies,
    "lists": lists.lists,
}
_INSTEAD_OF_KITS = ("cards", "pieces", "sheets", "slips-start")
"""The first release wrote these stacks, so its kind of contest still gets them beside the kits."""


class Pack:
    """Planned and checked at once; each file is typeset only when it is asked for.

    Desk cards need `keys`, and the organiser's PDFs `read_file`.
    An order with no kinds is for its problems' slips, or its teams' own pages, or everything.
    """

    def __init__(
        self,
        state: State,
        order: Order,
        keys: Mapping[str, str] | None = None,
        read_file: FileReader | None = None,
    ) -> None:
        self._state, self._words = state, Words(order.lang, state.setup.game)
        self._backdrops: dict[bytes, Document] = {}
        self._kinds, self._order = _kinds(state, order), order
        self.address, self.warnings = "", check_teams([state], order.teams)
        if "desks" in self._kinds and keys:
            self.address = checked_address(order.address)
            self.warnings += address_warnings(self.address)
        elif "desks" in self._kinds:
            if order.pages:
                raise BadInputError(str(Notice("no_desk_cards")))
            self._kinds.remove("desks")
            self.warnings += (Notice("no_desk_cards"),)
        problems = ProblemPages(state, self._words, read_file, order.slips_per_page)
        names = short_names({n: team.registration.name for n, team in state.teams.items()})
        shared = (problems, keys or {}, self.address, order.stacked, names)
        folders = {
            room: Folder(state, self._words, room, [], *shared) for room in _rooms(state, order)
        }
        for _, team in sorted(state.teams.items()):
            if not team.withdrawn and team.registration.room in folders:
                folders[team.registration.room].teams.append(team.registration)
        if {"boxes", "slips"}.intersection(self._kinds):  # Before millions of slips are laid out.
            chosen = sum(len(_chosen(folder, order.teams).teams) for folder in folders.values())
            _check_size(
                chosen * len(order.problems or state.problems) // (SMALLEST.columns * SMALLEST.rows)
            )
        self._paths = _folder_names(state)
        stacks = {
            (room, stack.name): stack  # The kits and the sheets bring the same spares.
            for room, folder in folders.items()
            for stack in self._stacks_of(folder, order.teams)
            if stack.length
        }
        self._stacks = [(room, stack) for (room, _), stack in stacks.items()]
        _check_size(sum(stack.length for _, stack in self._stacks))
        if not self._stacks:
            raise BadInputError("This contest has no pages of that kind.", reason="no_pages")
        if {"kits", "boxes", "slips"}.intersection(self._kinds):
            problems.check_they_fit(order.problems or state.problems)
            self.warnings += problems.faces.warnings
        if {"kits", "boxes", "slips", "answers"}.intersection(self._kinds):
            self.warnings += problems.warnings()

    def _stacks_of(self, folder: Folder, numbers: tuple[int, ...]) -> Iterator[Stack]:
        own = _chosen(folder, numbers)
        for kind in self._kinds:
            if kind in _FOR_DESKS:
                yield from _FOR_DESKS[kind](folder)
            elif kind != "guide" and own.teams:
                for stack in _for_teams(own, kind, self._order.problems):
                    yield stack._replace(name=stack.name + _suffix("team", numbers))

    def is_instead_of_kits(self, name: str) -> bool:
        """Whether a file holds pages that this pack's kits hold too."""
        return "kits" in self._kinds and _family(name).removesuffix(".pdf") in _INSTEAD_OF_KITS

    def outdates(self, name: str) -> bool:
        """Whether a file is of a stack that this pack makes anew, perhaps in other parts."""
        made = (f"{self._paths[room]}{stack.name}.pdf" for room, stack in self._stacks)
        folder = f"{PurePosixPath(name).parent}/".removeprefix("./")
        is_of_a_former_room = folder.startswith("room-") and folder not in self._paths.values()
        return is_of_a_former_room or _family(name) in set(map(_family, made))

    @property
    def pages(self) -> int:
        """Before typesetting, which may add a few where a list runs over."""
        stacks = (stack for _, stack in self._stacks)
        return sum(each.length for each in stacks if not self.is_instead_of_kits(each.name))

    def __len__(self) -> int:
        return sum(len(_parts(stack)) for _, stack in self._stacks) + ("guide" in self._kinds)

    def __iter__(self) -> Iterator[Document]:
        """The guide comes last, since it counts the others' pages."""
        listed: dict[str | None, list[tuple[str, int, str]]] = {}
        stacks = (each for each in self._stacks for _ in _parts(each[1]))
        jobs = (job for _, stack in self._stacks for job in self._jobs(stack))
        for (room, stack), document in zip(stacks, side_by_side(jobs), strict=True):
            is_spare = self.is_instead_of_kits(document.name)
            advice = self._words.say("print.guide.instead") if is_spare else ""
            row = (document.name, document.pages, f"{advice} {stack.advice}".strip())
            listed.setdefault(room, []).append(row)
            yield document._replace(name=self._paths[room] + document.name)
        if "guide" in self._kinds:
            yield self._guide(listed)

    def _jobs(self, stack: Stack) -> Iterator[Callable[[], Document]]:
        files = {
            name: self._backdrop(file).content if isinstance(file, Backdrop) else file
            for name, file in stack.files.items()
        }
        pages = iter(stack.pages)
        for name, length in _parts(stack).items():
            data = {**stack.shared, "pages": list(islice(pages, length))}
            data["practice"] = self._state.practice
            yield partial(self._document, name, stack.template, data, files)

    def _backdrop(self, backdrop: Backdrop) -> Document:
        key = msgspec.json.encode(backdrop)
        if key not in self._backdrops:
            self._backdrops[key] = self._document("", backdrop.template, backdrop.data, {})
        return self._backdrops[key]

    def _guide(self, listed: dict[str | None, list[tuple[str, int, str]]]) -> Document:
        words = self._words
        folders = [
            {
                "heading": words.say("print.guide.room", room=one_line(room)) if room else "",
                "path": self._paths[room],
                "files": files,
            }
            for room, files in listed.items()
        ]
        if None in listed:
            folders[0]["heading"] = words.say("print.guide.chief")
        rows = (row for files in listed.values() for row in files)
        pages = sum(pages for name, pages, _ in rows if not self.is_instead_of_kits(name))
        data = {"lead": words.say("print.guide.lead", pages=pages), "folders": folders}
        return self._document(GUIDE, "guide", data | {"practice": self._state.practice}, {})

    def _document(
        self, name: str, template: str, data: Mapping[str, object], files: Mapping[str, bytes]
    ) -> Document:
        setup = self._state.setup
        whole = {"title": one_line(setup.title), **data}
        return typeset(name, template, self._words, whole, files, setup.game)


def _kinds(state: State, order: Order) -> list[str]:
    if unknown := spans(set(order.problems) - state.problems.keys()):
        message = f"There is no problem {unknown}."
        raise BadInputError(message, reason="no_such_problems", problems=unknown)
    kinds = list(dict.fromkeys(order.pages or _usual_kinds(state, order)))
    if order.problems and {"boxes", "slips"}.isdisjoint(kinds):
        kinds.append("boxes")
    if foreign := [kind for kind in kinds if kind not in page_kinds(state.setup.game)]:
        raise BadInputError(f"This contest's game has no {foreign[0]}.", reason="no_pages")
    return [kind for kind in kinds if kind != "boxes" or "slips" not in kinds]


def _usual_kinds(state: State, order: Order) -> tuple[str, ...]:
    if order.problems or order.teams:
        return ("boxes",) if order.problems else TEAMS_OWN
    if state.layout.has_rooms or not state.game.has_pieces:
        return WHOLE_PACK
    return page_kinds(state.setup.game)


def _rooms(state: State, order: Order) -> list[str | None]:
    if chosen := {checked_scope([state], None, room).room for room in order.rooms}:
        return [room for room in state.layout.rooms if room in chosen]
    return [None, *state.layout.rooms] if state.layout.has_rooms else [""]


def _chosen(folder: Folder, numbers: tuple[int, ...]) -> Folder:
    wanted = set(numbers)
    return folder._replace(teams=[t for t in folder.teams if not wanted or t.number in wanted])


def _for_teams(folder: Folder, kind: str, problems: tuple[int, ...]) -> Iterator[Stack]:
    if kind == "kits":
        yield from teams.kits(folder)
    elif kind in ("slips", "boxes") and problems:
        for stack in slips.replacements(folder, problems):
            yield stack._replace(name=stack.name + _suffix("problem", problems))
    elif kind in ("slips", "boxes"):
        yield from slips.first_hands(folder) if kind == "slips" else ()
        yield from slips.boxes(folder)
    else:
        yield from teams.one_kind(folder, kind)


def _check_size(pages: int) -> None:
    if pages > MAX_PAGES:
        raise BadInputError(
            f"The pack would have at least {pages:,} pages, and at most {MAX_PAGES:,} are made "
            "at once. Print some teams at a time.",
            reason="too_many_pages",
        )


def _parts(stack: Stack) -> dict[str, int]:
    """The stack's files, each with its number of pages."""
    most = max(stack.together, FILE_PAGES - FILE_PAGES % stack.together)
    lengths = [min(most, stack.length - start) for start in range(0, stack.length, most)]
    if len(lengths) == 1:
        return {f"{stack.name}.pdf": stack.length}
    digits = len(str(len(lengths)))
    return {f"{stack.name}-part-{n:0{digits}}.pdf": each for n, each in enumerate(lengths, 1)}


def _folder_names(state: State) -> dict[str | None, str]:
    """Names that any file system takes, and that differ even where it ignores case."""
    names: dict[str | None, str] = {None: "", "": ""}
    taken: set[str] = set()
    for room in filter(None, state.layout.rooms):
        stem = "room-" + re.sub(r"\W+", "-", room)[:40].strip("-")
        choices = (stem if n == 1 else f"{stem}-{n}" for n in count(1))
        name = next(name for name in choices if name.casefold() not in taken)
        taken.add(name.casefold())
        names[room] = f"{name}/"
    return names


def _family(name: str) -> str:
    return re.sub(r"-(swapper-\d+|box|size-\d+|part-\d+)(?=[^/]*$)", "", name)


def _suffix(noun: str, numbers: tuple[int, ...]) -> str:
    """A late team's files, or a corrected problem's, must not replace the whole ones."""
    if not numbers:
        return ""
    first, last = min(numbers), max(numbers)
    return f"-{noun}-{first}" if first == last else f"-{noun}s-{first}-{last}"
