"""What lies on a volunteer's desk: its card, the checker's answers and a paper tally."""

from collections import defaultdict
from collections.abc import Iterator

from contest.events.setup import CHIEF, Problem, Role, role_of
from contest.printouts.pack.codes import link_qr
from contest.printouts.pack.stack import Material, Stack
from contest.printouts.text import spans


def desk_cards(material: Material) -> Iterator[Stack]:
    setup, words = material.setup, material.words
    base = f"{material.address}/c/{setup.id}"
    rules = setup.rules
    values = {"give_ups": rules.give_ups, "draws": rules.draws_per_turn, "hall": f"{base}/hall"}
    served = _served(material)

    def card(desk: str) -> dict[str, object]:
        role = role_of(desk)
        link = f"{base}/{'chief' if desk == CHIEF else 'desk'}#{material.keys[desk]}"
        serves = words.say("print.desks.problems" if role is Role.CHECKER else "print.desks.teams")
        return {
            "desk": words.desk(desk),
            "serves": f"{serves} {spans(served[desk])}" if served[desk] else "",
            "link": link,
            "qr": link_qr(link),
            "steps": words.each(f"print.desks.{role}", **values),
            "secret": words.say(
                "print.desks.chief_secret" if desk == CHIEF else "print.desks.secret"
            ),
        }

    desks = [CHIEF, *setup.desks.ids()]
    yield Stack("desks", "desks", {}, map(card, desks), len(desks))


def _served(material: Material) -> dict[str | None, list[int]]:
    served = defaultdict(list)
    for problem in material.problems:
        served[problem.checker].append(problem.number)
    for team in material.teams:
        served[team.swapper].append(team.number)
        served[team.drawer].append(team.number)
    return served


def answers(material: Material) -> Iterator[Stack]:
    """A list for each checker, and a whole one for the chief or for checkers with no desks."""
    words = material.words
    lists: dict[str, list[Problem]] = {desk: [] for desk in material.setup.desks.ids(Role.CHECKER)}
    for problem in material.problems:
        if problem.checker:
            lists[problem.checker].append(problem)
    pages = [{"desk": words.desk(desk), "problems": own} for desk, own in lists.items() if own]
    pages.append({"desk": words.say("print.answers.all"), "problems": material.problems})
    yield Stack("answers", "answers", {}, pages, len(pages))


def tallies(material: Material) -> Iterator[Stack]:
    words, desks = material.words, material.setup.desks.ids()
    pages = [{"desk": words.desk(desk), "role": role_of(desk)} for desk in desks]
    yield Stack("tallies", "tallies", {}, pages, len(pages))
