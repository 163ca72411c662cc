"""What everything printed after the day says of its origin."""

from collections.abc import Sequence

from msgspec import Struct

from contest.events.events import Phase
from contest.printouts.text import one_line
from contest.projections.state import State
from contest.words import Words


class Source(Struct, frozen=True):
    label: str
    hash: str


class Proof(Struct, frozen=True):
    """Which logs a printout was made from, and whether all are final and none is a practice."""

    final: bool
    status: str
    note: str
    sources: list[Source]


def proof_of(states: Sequence[State], words: Words) -> Proof:
    status = "final" if all(s.clock.phase is Phase.FINAL for s in states) else "provisional"
    status = "practice" if any(state.practice for state in states) else status
    sources = [
        Source(words.say("print.proof.source", id=state.setup.id, seq=state.seq), state.hash)
        for state in states
    ]
    label, note = words.say(f"print.proof.{status}"), words.say(f"print.proof.{status}_note")
    return Proof(status == "final", label, note, sources)


def title_of(states: Sequence[State]) -> str:
    return " + ".join(dict.fromkeys(one_line(state.setup.title) for state in states))
