"""What lies on a team's table: its card, the game's own pages, the rules and its first slips."""

from collections.abc import Iterator

from contest.printouts.card_grid import card_grid
from contest.printouts.game import Backdrop, printouts_of
from contest.printouts.pack import slips
from contest.printouts.pack.rules import rules_page
from contest.printouts.pack.stack import Folder, Stack
from contest.printouts.text import joined, voided_remark
from contest.printouts.typeset import typeset

_AT_THE_TOP = (10,)


def kits(folder: Folder) -> Iterator[Stack]:
    """All of a team's pages together, team after team."""
    setup, words = folder.state.setup, folder.words
    game = printouts_of(setup.game)
    kinds = game.KINDS if game else ()
    backdrops = [
        _rules(folder),
        _card(folder),
        *(game.kit_pages(kind, setup) for kind in kinds if game),
    ]

    def pages() -> Iterator[object]:
        for team in folder.teams:
            yield from _headed(folder.heading(team), backdrops)
            label = joined(f"{words.say('print.common.team')} {team.number}", folder.full_name())
            for page in slips.in_reading_order(slips.first_hand(folder, team)):
                yield slips.page_of_slips(folder, page, label)

    each = sum(len(backdrop.headings) for backdrop in backdrops)
    each += len(slips.in_reading_order(slips.first_hand(folder, folder.teams[0])))
    yield Stack(
        "kits",
        "team-pages",
        words.say("print.guide.kits", pages=each),
        {"label": words.say("print.kits.title")},
        pages(),
        each * len(folder.teams),
        {"faces.pdf": folder.problems.faces.content, **_files(backdrops)},
        each,
    )
    for kind in kinds:
        yield from _spares(folder, kind)


def one_kind(folder: Folder, kind: str) -> Iterator[Stack]:
    """The cards, or one of the game's kinds of page, for all teams."""
    setup, words = folder.state.setup, folder.words
    game = printouts_of(setup.game)
    backdrop = game.kit_pages(kind, setup) if game and kind in game.KINDS else _card(folder)
    each = len(backdrop.headings)
    yield Stack(
        kind,
        "team-pages",
        words.say(f"print.guide.{kind}"),
        {"label": words.say(f"print.{kind}.title")},
        (page for team in folder.teams for page in _headed(folder.heading(team), [backdrop])),
        each * len(folder.teams),
        _files([backdrop]),
        each,
    )
    yield from _spares(folder, kind)


def _spares(folder: Folder, kind: str) -> Iterator[Stack]:
    setup, words = folder.state.setup, folder.words
    game = printouts_of(setup.game)
    if spares := game and game.spare_pages(kind, setup, len(folder.teams)):
        backdrop, copies = spares
        yield Stack(
            f"{kind}-spare",
            "team-pages",
            words.say(f"print.guide.{kind}_spare"),
            {"label": words.say(f"print.{kind}.title")},
            [*_headed(None, [backdrop])] * copies,
            copies,
            _files([backdrop]),
        )


def _rules(folder: Folder) -> Backdrop:
    """A world's rules and map take as many pages as they need, and only typesetting tells."""
    data = {"pages": [rules_page(folder)], "in_a_kit": True}
    pages = typeset("", "rules", folder.words, data).pages if folder.state.worlds else 1
    return Backdrop("rules", data, [_AT_THE_TOP] * pages)


def _card(folder: Folder) -> Backdrop:
    assert folder.room is not None
    problems = [
        {
            "number": problem.number,
            "piece": problem.piece,
            "worth": folder.words.say("print.common.points", points=problem.points),
            "checker": folder.local_name(problem.checker),
            "voided": voided_remark(folder.state, problem.number, folder.words),
        }
        for problem in folder.state.problems_in(folder.room)
    ]
    columns, rows = card_grid(len(problems))
    size = columns * rows
    pages = [problems[start : start + size] for start in range(0, len(problems), size)]
    give_ups = folder.state.setup.rules.give_ups
    data = {"pages": pages, "columns": columns, "rows": rows, "give_ups": give_ups}
    return Backdrop("cards", data, [_AT_THE_TOP] * len(pages))


def _headed(heading: object, backdrops: list[Backdrop]) -> Iterator[object]:
    for backdrop in backdrops:
        for page, ys in enumerate(backdrop.headings, 1):
            yield {"backdrop": f"{backdrop.template}.pdf", "page": page, "ys": ys, "team": heading}


def _files(backdrops: list[Backdrop]) -> dict[str, Backdrop]:
    return {f"{backdrop.template}.pdf": backdrop for backdrop in backdrops if backdrop.headings}
