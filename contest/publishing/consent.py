"""What must be settled before a site is made: is it time, and what would its log give away?"""

import re
from collections.abc import Iterable, Mapping

from contest.errors import BadInputError
from contest.events.events import Phase
from contest.events.messages import Message
from contest.history.steps import Step
from contest.printouts.text import one_line
from contest.projections.reveal import NOT_BEGUN, Position
from contest.projections.state import State
from contest.rulings.rooms import NEW_CARD_REASON
from contest.rulings.update import REASON


def check_is_due(state: State, position: Position) -> None:
    cure = "To publish them anyway, add --early."
    if state.practice or state.clock.phase is not Phase.FINAL:
        raise BadInputError(f"The results are not final. {cure}", reason="site_not_final")
    is_awaited = state.setup.hall.until == "reveal" or position != NOT_BEGUN
    if is_awaited and not position.shows_everything:
        message = f"The prize-giving has not reached the table of all teams. {cure}"
        raise BadInputError(message, reason="site_not_revealed")


def free_texts(steps: Iterable[Step], members: Mapping[int, str]) -> list[str]:
    """Each reason and message once, those of refusals and practices too. A log cannot be edited,
    so one that holds a pupil's name is refused."""
    first_seq: dict[str, int] = {}
    for step in steps:
        command = step.record.command
        text = getattr(command, "text" if isinstance(command, Message) else "reason", None)
        first_seq.setdefault(one_line(text or ""), step.record.seq)
    names = {_words_of(name) for listed in members.values() for name in listed.split(",")}
    for text, seq in first_seq.items():
        words = _words_of(text)
        if any(name and name <= words for name in names):
            message = f"Record {seq} names a pupil: {text!r}. Publish with --no-log."
            raise BadInputError(message, reason="site_names_a_pupil", seq=seq, text=text)
    written_by_nobody = ("", REASON, NEW_CARD_REASON)
    return [text for text in first_seq if text not in written_by_nobody]


def _words_of(text: str) -> frozenset[str]:
    """In any order, since lists often put the surname first."""
    return frozenset(re.findall(r"\w+", text.casefold()))
