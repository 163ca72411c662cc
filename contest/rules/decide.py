"""The one rule engine: it finds a command's rule, and applies what holds for every command."""

from collections.abc import Mapping

from contest.events import commands
from contest.events.commands import Command, EntryCommand
from contest.events.events import Event, Phase, Refused
from contest.events.messages import Message
from contest.events.refusals import Code
from contest.projections.state import State
from contest.rules import (
    clock,
    corrections,
    messages,
    moves,
    problems,
    queues,
    review,
    roster,
    rounds,
    setup,
    stages,
)
from contest.rules.case import Case, Handler, refuse
from contest.rules.entries import make_entry

_TOPICS = (problems, queues, clock, stages, corrections, review, roster, setup, messages)
CORE_HANDLERS: tuple[Handler, ...] = tuple(each for topic in _TOPICS for each in topic.HANDLERS)

WORLD_HANDLERS = (*moves.HANDLERS, *rounds.HANDLERS)
_AFTER_FINAL = (commands.Reopen, commands.EndPractice, Message)


def decide(
    handlers: Mapping[type[Command], Handler], state: State, by: str, command: Command, time: int
) -> Event:
    """Judge a command that `by` may send. An end of play that is due must be applied first."""
    if not state.practice and _is_from_practice(state, command):
        return refuse(Code.PRACTICE_OVER)
    if state.clock.phase is Phase.FINAL and not isinstance(command, _AFTER_FINAL):
        return refuse(Code.CONTEST_FINAL)
    case = Case(handlers, state, by, time)
    if isinstance(command, EntryCommand):
        return make_entry(case, command)
    return handlers[type(command)].judge(case, command)


def _is_from_practice(state: State, command: Command) -> bool:
    if type(command) is commands.Amend and state.format > 2 and command.command.practice:
        return True
    return command.practice


def not_in_this_game(_case: Case, _command: Command) -> Refused:
    return refuse(Code.NOT_IN_THIS_GAME)
