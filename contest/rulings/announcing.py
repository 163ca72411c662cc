"""A change to a problem together with its announcement, so that neither is recorded alone."""

from collections.abc import Iterator

from contest.events.commands import CorrectAnswer, CorrectProblem, UnvoidProblem, VoidProblem
from contest.events.limits import Id
from contest.events.messages import Announce, AnnouncedText
from contest.events.setup import Problem
from contest.projections.state import State
from contest.rulings.commands import check_formulas, note_what_it_touches
from contest.rulings.plan import Ruling, RulingPlan
from contest.words import Words

ProblemChange = VoidProblem | UnvoidProblem | CorrectProblem | CorrectAnswer


class AnnounceChange(Ruling, tag="announce_change", frozen=True, kw_only=True):
    """Change a problem and tell the teams. With no `text`, a ready one in `lang` says it."""

    command: ProblemChange
    text: AnnouncedText | None = None
    lang: Id = "en"

    def plan(self, plan: RulingPlan) -> None:
        state, command = plan.state, self.command
        words, old = Words(self.lang, state.setup.game), state.problems.get(command.problem)
        check_formulas(state, command)
        note_what_it_touches(plan, command)
        if plan.add(command) and old:
            ready = (
                words.say(key, problem=old.number, points=state.problems[old.number].points)
                for key in _what_to_say(state, command, old)
            )
            if text := self.text or " ".join(ready):
                plan.add(Announce(text=text))


def _what_to_say(state: State, command: ProblemChange, old: Problem) -> Iterator[str]:
    """It is public, so it never holds the problem's text or answer."""
    new = state.problems[old.number]
    if isinstance(command, VoidProblem):
        yield "ready.awarded" if command.award else "ready.voided"
    if isinstance(command, UnvoidProblem):
        yield "ready.unvoided"
    if new.text != old.text:
        yield "ready.text"
    if new.answer != old.answer:
        yield "ready.answer"
    if new.piece != old.piece:
        yield "ready.earns"
    if new.points != old.points:
        yield "ready.points"
