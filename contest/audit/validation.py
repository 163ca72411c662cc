"""Can a record be folded at all? The fold trusts the referee, but anyone can recompute a file's
hashes. Whether a record also follows the rules is the audit's question."""

from contest.events import commands, events
from contest.events.commands import Command
from contest.events.events import AnswerChecked, EntryEvent, MoveMade, ProblemSwapped, ReviewKind
from contest.events.record import Record
from contest.events.setup import Role, Setup, settings_of
from contest.games.table import GAMES, HANDLERS, RULES_OF
from contest.projections.consistency import NO_DESK, fault_of_setup, fault_of_team, is_piece
from contest.projections.problems import with_problem_list
from contest.projections.roster import arranged, current_setup
from contest.projections.state import State
from contest.rules.corrections import AMENDABLE

MAX_TIME_MS = 2**46
"""About the year 4200: any later, and a date could not be printed."""

# For each game, every type of command with each type of event that it can lead to.
_CAUSES = {
    GAMES[name]: {(type(None), events.PlayEnded)}
    | {(rule.command, rule.event) for rule in rules.values()}
    | {(command, events.Refused) for command in HANDLERS}
    for name, rules in RULES_OF.items()
}
_ENTRY_REVIEWS = frozenset((ReviewKind.LATE_ENTRY, ReviewKind.LATE_AMENDMENT))
_NO_TEAM = "it names a team that does not exist"
_NO_PROBLEM = "it names a problem that does not exist"
_NO_ROOM = "it names a room that does not exist"
_NOT_ITS_COMMAND = "its event cannot come from its command"
_NO_TIME = "its time is out of range"


def fault_of_first(record: Record) -> str | None:
    created = record.event
    assert isinstance(created, events.ContestCreated)
    if not 0 <= record.time < MAX_TIME_MS:
        return _NO_TIME
    if created.format < 1:
        return f"there is no format {created.format}"
    return _of_setup(created.setup)


def fault_of(state: State, record: Record) -> str | None:
    """Why the record cannot follow `state`, if it cannot."""
    command, event = record.command, record.event
    if not 0 <= record.time < MAX_TIME_MS:
        return _NO_TIME
    if not _leads_to(state, command, event):
        return _NOT_ITS_COMMAND
    if isinstance(event, EntryEvent):
        return _of_entry(state, event)
    if type(event) is events.Refused:
        return None
    if hasattr(event, "team") and event.team not in state.teams:
        return _NO_TEAM
    if hasattr(event, "problem") and event.problem not in state.problems:
        return _NO_PROBLEM
    return _of_play(state, command, event) or _of_change_to_setup(state, event)


def _leads_to(state: State, command: Command | None, event: events.Event) -> bool:
    return (type(command), type(event)) in _CAUSES[state.game]


def _of_entry(state: State, event: EntryEvent) -> str | None:
    if event.team not in state.teams:
        return _NO_TEAM
    if event.desk not in state.desks:
        return NO_DESK
    if event.review and not _ENTRY_REVIEWS.issuperset(event.review):
        return "it is marked for a review that no entry can need"
    if type(event) is AnswerChecked:
        return None if event.problem in state.problems else _NO_PROBLEM
    if type(event) is ProblemSwapped:
        handed = event.problem if event.handed is None else event.handed
        return None if event.problem in state.problems and handed in state.problems else _NO_PROBLEM
    if isinstance(event, MoveMade) and event.problem not in state.problems:
        return _NO_PROBLEM
    return state.teams[event.team].board.fault_of(event)


def _of_play(state: State, command: Command | None, event: events.Event) -> str | None:
    match event:
        case events.ClockEvent():
            if not all(clock.room in state.layout.rooms for clock in event.clocks()):
                return _NO_ROOM
            in_range = (0 <= c.elapsed_ms <= c.duration_ms < MAX_TIME_MS for c in event.clocks())
            return _unless(all(in_range), _NO_TIME)
        case events.QueueJoined() | events.QueueLeft():
            return _unless(state.has_desk(event.desk), NO_DESK)
        case events.DesksClosed():
            return _unless(all(map(state.has_desk, event.desks)), NO_DESK)
        case events.EntriesUndone():
            return _of_undo(state, event)
        case events.EntryAmended() if isinstance(command, commands.Amend):
            if not (
                _stands(state, event.seq) and isinstance(state.entries[event.seq].event, AMENDABLE)
            ):
                return "it amends something that is no standing check, swap or draw"
            is_caused = _leads_to(state, command.command, event.entry)
            return _of_entry(state, event.entry) if is_caused else _NOT_ITS_COMMAND
        case events.RefusalOverruled():
            if not _leads_to(state, state.refused.get(event.seq), event.entry):
                return "it overrules something that is no refusal of such an entry"
            return _of_entry(state, event.entry)
        case events.BoardEvent():
            return state.teams[event.team].board.fault_of(event)
        case events.PracticeStarted():
            return _unless(not state.practice, "it starts a practice during another")
        case events.PracticeEnded():
            return _unless(state.practice, "it ends a practice that has not started")
    return None


def _of_undo(state: State, event: events.EntriesUndone) -> str | None:
    if not event.seqs or len(set(event.seqs)) < len(event.seqs):
        return "it does not name each entry once"
    if not all(_stands(state, seq) for seq in event.seqs):
        return "it takes back something that is no standing entry"
    undone = [state.entries[seq].event for seq in event.seqs]
    if any(entry.team != event.team for entry in undone):
        return "it takes back another team's entry"
    if event.requeued_at not in (None, undone[0].desk):
        return "it puts the team in another desk's queue"
    resting = {seq for entry in undone for seq in state.teams[event.team].board.resting_on(entry)}
    return _unless(resting.issubset(event.seqs), "it leaves moves that rest on what it takes back")


def _of_change_to_setup(state: State, event: events.Event) -> str | None:
    layout = state.layout
    match event:
        case events.TeamAdded(registration=team) if team.number in state.teams:
            return "it adds a team that exists"
        case events.TeamEdited(registration=team) if team.number not in state.teams:
            return _NO_TEAM
        case events.TeamAdded() | events.TeamEdited():
            return fault_of_team(layout, event.registration)
        case events.TeamsMoved():
            if not all(team in state.teams for team in event.teams):
                return _NO_TEAM
            rooms = {state.teams[team].registration.room for team in event.teams}
            is_theirs = rooms <= {layout.room_of(event.desk)}
            return _unless(
                is_theirs and layout.has_desk(event.desk, Role.SWAPPER, Role.DRAWER), NO_DESK
            )
        case events.ProblemsMoved():
            if not all(problem in state.problems for problem in event.problems):
                return _NO_PROBLEM
            return _unless(layout.has_desk(event.desk, Role.CHECKER), NO_DESK)
        case events.ProblemCorrected(corrected=problem):
            old = state.problems.get(problem.number)
            is_sound = (
                old and old.checker == problem.checker and is_piece(state.game, problem.piece)
            )
            return _unless(bool(is_sound), "it is no correction of a problem")
        case events.ProblemListChanged():
            if event.keep < len(state.problems) and state.entries:
                return "it removes problems after play has started"
            return _of_setup(with_problem_list(current_setup(state), event))
        case events.RoomsArranged():
            return _of_setup(arranged(current_setup(state), event))
        case events.SettingsChanged() if state.entries:
            now = settings_of(state.setup)
            changed = (key for key, value in event.settings.items() if now.get(key) != value)
            is_harmless = not any(key.startswith(("rules.", "scoring.")) for key in changed)
            return _unless(is_harmless, "it changes the rules after play has started")
        case events.KeyReplaced():
            is_possible = event.desk in state.key_generations and 0 < event.generation < MAX_TIME_MS
            return _unless(is_possible, "it names a key that cannot exist")
    return None


def _of_setup(setup: Setup) -> str | None:
    fault = fault_of_setup(GAMES[setup.game], setup)
    return fault and f"the set-up is not valid, as {fault}"


def _stands(state: State, seq: int) -> bool:
    return seq in state.entries and seq not in state.superseded


def _unless(holds: bool, fault: str) -> str | None:
    return None if holds else fault
