"""The four commands that make an entry, judged alike when sent, amended or overruled."""

from msgspec.structs import replace

from contest.events.commands import CheckAnswer, DrawPiece, EntryCommand, SwapProblem, Vouch
from contest.events.events import EntryEvent, Refused, ReviewKind
from contest.rules import pieces, problems
from contest.rules.case import Case


def make_entry(case: Case, command: EntryCommand) -> EntryEvent | Refused:
    if not command.vouch:
        return _judge(case, command)
    event = _judge(replace(case, vouches=case.vouches + command.vouch), command)
    came_after_the_end = Vouch.ENTERED_LATE in command.vouch and case.state.clock.is_over
    if came_after_the_end and not case.overruled and not isinstance(event, Refused):
        return replace(event, review=(ReviewKind.LATE_ENTRY,))
    return event


def _judge(case: Case, command: EntryCommand) -> EntryEvent | Refused:
    if type(command) is CheckAnswer:
        return problems.check_answer(case, command)
    if type(command) is SwapProblem:
        return problems.swap_problem(case, command)
    if type(command) is DrawPiece:
        return pieces.draw_piece(case, command)
    return pieces.issue_sheet(case, command)
