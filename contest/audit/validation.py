"""Can a record be folded at all? The fold trusts the referee, but anyone can recompute a file's
hashes. This file asks what holds for every record, and `Handler.fault_of` what holds for one type
of event. Whether a record also follows the rules is the audit's question."""

from msgspec.structs import replace

from contest.events.commands import EndPlay
from contest.events.events import ContestCreated, EntryAmended, RefusalOverruled, Refused
from contest.events.limits import MAX_TIME_MS
from contest.events.record import Record
from contest.events.world import RoundPlayed
from contest.plugin.installed import game_named
from contest.projections.state import State
from contest.referee.handlers import handlers_of
from contest.rules.corrections import carried_command
from contest.rules.folding import NO_PROBLEM, NO_TEAM, NO_TIME
from contest.rules.rounds import fault_of_round
from contest.rules.setup import invalid_setup


def fault_of_first(record: Record) -> str | None:
    created = record.event
    assert isinstance(created, ContestCreated)
    if not 0 <= record.time < MAX_TIME_MS:
        return NO_TIME
    if created.format < 1:
        return f"there is no format {created.format}"
    return invalid_setup(game_named(created.setup.game), created.setup)


def fault_of(state: State, record: Record) -> str | None:
    """Why the record cannot follow `state`, if it cannot. One with no command says that a round
    was played, or that a room's time ran out."""
    command, event = record.command, record.event
    if not 0 <= record.time < MAX_TIME_MS:
        return NO_TIME
    if command is None and isinstance(event, RoundPlayed):
        return fault_of_round(state, event)
    if command is not None and type(event) is Refused:
        return None
    handler = handlers_of(state.game).get(EndPlay if command is None else type(command))
    if handler is None or type(event) is not handler.event:
        return "its event cannot come from its command"
    if hasattr(event, "team") and event.team not in state.teams:
        return NO_TEAM
    if hasattr(event, "problem") and event.problem not in state.problems:
        return NO_PROBLEM
    fault = handler.fault_of(state, event)
    if fault is None and (type(event) is EntryAmended or type(event) is RefusalOverruled):
        carried = carried_command(state, command, event.seq)
        return fault_of(state, replace(record, command=carried, event=event.entry))
    return fault
