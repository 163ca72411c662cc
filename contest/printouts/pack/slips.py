"""Problem slips: the first hands, and then each swapper's box by team and problem."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from contest.events.setup import Registration
from contest.printouts.pack.codes import as_svg, slip_code, slip_qr
from contest.printouts.pack.problems import AREA_MM, SlipSize
from contest.printouts.pack.stack import Folder, Stack
from contest.words.spans import spans

GUILLOTINE_PAGES = 20
"""What an office guillotine cuts at once."""

_DESK_LETTERS = 28
_QR_MM, _EDGE_MM = 14, 3.5  # As in team-pages.typ.
_SLACK_MM = 0.01


class Slip(NamedTuple):
    """With no problem, it is the divider before a team's slips."""

    team: Registration
    problem: int | None
    size: SlipSize


Page = list[tuple[float, float, Slip]]
"""Each slip with its x and y, in mm."""


def first_hands(folder: Folder) -> Iterator[Stack]:
    slips = [slip for team in folder.teams for slip in first_hand(folder, team)]
    label, advice = folder.words.say("print.slips.start"), folder.words.say("print.guide.start")
    yield from _stacks(folder, "slips-start", label, advice, slips)


def first_hand(folder: Folder, team: Registration) -> list[Slip]:
    sizes = list(folder.problems.sizes.items())[: folder.state.setup.rules.hand]
    return [Slip(team, problem, size) for problem, size in sizes]


def boxes(folder: Folder) -> Iterator[Stack]:
    state, words = folder.state, folder.words
    later = list(folder.problems.sizes.items())[state.setup.rules.hand :]
    later = [(problem, size) for problem, size in later if problem not in state.voidings]
    if not later:
        return
    ((usual_size, _),) = Counter(size for _, size in later).most_common(1)
    elsewhere = spans(n for n, size in later if folder.stacked and size != usual_size)
    note = elsewhere and words.say("print.slips.larger", problems=elsewhere)
    yield from _by_swapper(folder, [(None, usual_size), *later], "print.guide.box", note)


def replacements(folder: Folder, problems: Collection[int]) -> Iterator[Stack]:
    """Only these problems' slips, in the order of the boxes."""
    chosen = [(n, size) for n, size in folder.problems.sizes.items() if n in problems]
    return _by_swapper(folder, chosen, "print.guide.replacements")


def _by_swapper(
    folder: Folder, each_teams: Sequence[tuple[int | None, SlipSize]], advice: str, note: str = ""
) -> Iterator[Stack]:
    state, words = folder.state, folder.words
    by_swapper: dict[str | None, list[Slip]] = defaultdict(list)
    for team in folder.teams:
        by_swapper[team.swapper] += [Slip(team, *slip) for slip in each_teams]
    for desk in sorted(by_swapper, key=lambda desk: state.layout.local_number(desk or "") or 0):
        name = f"slips-swapper-{state.layout.local_number(desk)}" if desk else "slips-box"
        label = words.say(
            "print.slips.box" if desk else "print.slips.any_box", desk=folder.full_name(desk)
        )
        yield from _stacks(
            folder, name, label, words.say(advice, label=label), by_swapper[desk], note
        )


def _stacks(
    folder: Folder, name: str, label: str, advice: str, slips: list[Slip], divider_note: str = ""
) -> Iterator[Stack]:
    """A guillotine needs the same cuts on every page, so then each size is a stack of its own."""
    note = ""
    if folder.stacked:
        note = folder.words.say("print.slips.stacked", pages=GUILLOTINE_PAGES)
        sizes = Counter(slip.size for slip in slips).most_common()
        layouts = [stacked([slip for slip in slips if slip.size == size]) for size, _ in sizes]
    else:
        layouts = [in_reading_order(slips)]
    shared = {"label": label, "note": note, "divider_note": divider_note}
    for number, layout in enumerate(layouts, 1):
        yield Stack(
            name if number == 1 else f"{name}-size-{number}",
            "team-pages",
            f"{advice} {note}".strip(),
            shared,
            _numbered(folder, label, layout),
            len(layout),
            {"faces.pdf": folder.problems.faces.content},
            GUILLOTINE_PAGES if folder.stacked else 1,
        )


def _numbered(folder: Folder, label: str, layout: list[Page]) -> Iterator[object]:
    for number, page in enumerate(layout, 1):
        yield page_of_slips(folder, page, label, f"{number} / {len(layout)}")


def in_reading_order(slips: Sequence[Slip]) -> list[Page]:
    """In rows that run across the page, so that straight cuts part them."""
    pages: list[Page] = []
    x = y = tallest = 0.0
    for slip in slips:
        width, height = slip.size.width_mm, slip.size.height_mm
        if x + width > AREA_MM[0] + _SLACK_MM:
            x, y, tallest = 0, y + tallest, 0
        if not pages or y + height > AREA_MM[1] + _SLACK_MM:
            pages.append([])
            x = y = tallest = 0
        pages[-1].append((x, y, slip))
        x, tallest = x + width, max(tallest, height)
    return pages


def stacked(slips: Sequence[Slip]) -> list[Page]:
    """Slips of one size, which follow one another down through the pages."""
    size = slips[0].size
    per_page, pages = size.columns * size.rows, []
    for start in range(0, len(slips), per_page * GUILLOTINE_PAGES):
        pile = slips[start : start + per_page * GUILLOTINE_PAGES]
        depth = -(-len(pile) // per_page)
        for page in range(depth):
            pages += in_reading_order(pile[page::depth])
    return pages


def page_of_slips(folder: Folder, page: Page, label: str, number: str = "") -> dict[str, object]:
    slips, codes = [], []
    for x, y, (team, problem, size) in page:
        code = checker = ""
        if problem:
            code = slip_code(team.number, problem)
            checker = _tail(folder.full_name(folder.state.layout.checker_of(team.room, problem)))
            codes.append((x + size.width_mm - _EDGE_MM - _QR_MM, y + _EDGE_MM, slip_qr(code)))
        area = (x, y, size.width_mm, size.height_mm)
        slips.append((*area, team.number, folder.short_names[team.number], problem, code, checker))
    return {
        "slips": slips,
        "codes": as_svg(codes, _QR_MM, AREA_MM),
        "footer": (_tail(label, 45), number),
    }


def _tail(desk: str, letters: int = _DESK_LETTERS) -> str:
    """However long the room's name is, the desk's number must show."""
    return desk if len(desk) <= letters else f"…{desk[1 - letters :]}"
