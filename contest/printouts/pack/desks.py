"""What lies on a volunteer's desk: its card, the checker's answers and a paper tally."""

from collections.abc import Iterator
from urllib.parse import quote

from contest.events.setup import CHIEF, DESK_ROLES, Role, role_of
from contest.printouts.address import link_of
from contest.printouts.network import is_local
from contest.printouts.pack.codes import as_svg, link_qr
from contest.printouts.pack.stack import Folder, Stack
from contest.projections.worlds import has_one_world
from contest.words import Words
from contest.words.spans import spans


def desk_cards(folder: Folder) -> Iterator[Stack]:
    first = folder.state.layout.rooms[folder.room].lead if folder.room else CHIEF
    pages = [_card(folder, sender) for sender in (first, *folder.desks())]
    shared = _joining(folder.address, folder.words)
    yield Stack("desks", "desks", folder.words.say("print.guide.desks"), shared, pages, len(pages))


def _joining(address: str, words: Words) -> dict[str, object]:
    """A local address needs the hall's Wi-Fi, and has no certificate that a phone knows."""
    hints = ["no_internet"] if is_local(address) else []
    hints += ["certificate"] if is_local(address) and address.lower().startswith("https") else []
    return {
        "scan": words.say("print.desks.scan" if is_local(address) else "print.desks.scan_anywhere"),
        "hints": [words.say(f"print.desks.{hint}") for hint in (*hints, "camera")],
    }


def _card(folder: Folder, sender: str) -> dict[str, object]:
    setup, words, role = folder.state.setup, folder.words, role_of(sender)
    link = link_of(folder.address, setup.id, sender, folder.keys[sender])
    hall = f"{folder.address}/c/{setup.id}/hall"
    kind = "lead_one_clock" if role is Role.LEAD and has_one_world(folder.state) else role
    steps = words.each(
        f"print.desks.{kind}",
        give_ups=setup.rules.give_ups,
        draws=setup.rules.draws_per_turn,
        hall=f"{hall}?room={quote(folder.room, safe='')}" if folder.room else hall,
    )
    serves = words.say("print.desks.problems" if role is Role.CHECKER else "print.desks.teams")
    served = _served(folder, sender)
    return {
        "desk": folder.full_name(sender),
        "serves": f"{serves} {spans(served)}" if served else "",
        "link": link,
        "qr": as_svg([(0, 0, link_qr(link))], 1, (1, 1)),
        "steps": steps,
        "secret": words.say(
            f"print.desks.{kind}_secret" if role not in DESK_ROLES else "print.desks.secret"
        ),
    }


def _served(folder: Folder, desk: str) -> list[int]:
    """The numbers of a checker's problems, or of another desk's teams."""
    if role_of(desk) is Role.CHECKER:
        return [number for number in folder.state.problems if folder.state.checks(desk, number)]
    return [team.number for team in folder.teams if desk in (team.swapper, team.drawer)]


def answers(folder: Folder) -> Iterator[Stack]:
    """A list for each checker. The whole one is for the chief, and for a room in which some
    problem has no checker's desk."""
    state, words = folder.state, folder.words
    checkers = [desk for desk in folder.desks() if role_of(desk) is Role.CHECKER]
    lists = [(folder.full_name(desk), _served(folder, desk)) for desk in checkers]
    if not folder.room or None in state.layout.rooms[folder.room].checkers:
        lists.append((words.say("print.answers.all"), list(state.problems)))
    pages = [
        {
            "desk": desk,
            "problems": [folder.problems.with_answer(state.problems[n]) for n in numbers],
        }
        for desk, numbers in lists
        if numbers
    ]
    files = {name: trimmed.pdf for name, trimmed in folder.problems.files.items()}
    yield Stack(
        "answers", "answers", words.say("print.guide.answers"), {}, pages, len(pages), files
    )


def tallies(folder: Folder) -> Iterator[Stack]:
    pages = [{"desk": folder.full_name(desk), "role": role_of(desk)} for desk in folder.desks()]
    yield Stack(
        "tallies", "tallies", folder.words.say("print.guide.tallies"), {}, pages, len(pages)
    )
