"""The four commands that make an entry, judged alike when sent, amended or overruled."""

from msgspec.structs import replace

from contest.events.commands import CheckAnswer, DrawPiece, EntryCommand, SwapProblem, Vouch
from contest.events.events import EntryEvent, Refused, ReviewKind
from contest.rules import pieces, problems
from contest.rules.case import Case


def make_entry(case: Case, command: EntryCommand) -> EntryEvent | Refused:
    if command.vouch:
        case = replace(case, vouches=case.vouches + command.vouch)
    event = _judge(case, command)
    came_after_the_end = Vouch.ENTERED_LATE in command.vouch and case.state.clock.is_over
    if came_after_the_end and not case.overruled and not isinstance(event, Refused):
        return replace(event, review=(ReviewKind.LATE_ENTRY,))
    return event


def _judge(case: Case, command: EntryCommand) -> EntryEvent | Refused:
    if isinstance(command, CheckAnswer):
        return problems.check_answer(case, command)
    if isinstance(command, SwapProblem):
        return problems.swap_problem(case, command)
    if isinstance(command, DrawPiece):
        return pieces.draw_piece(case, command)
    return pieces.issue_sheet(case, command)
