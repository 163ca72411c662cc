"""What holds for all rooms at once: practice, thawing the standings, finalising and reopening."""

from msgspec.structs import replace

from contest.events import commands, events
from contest.events.commands import ClockCommand
from contest.events.events import Caution, Phase, Refused
from contest.events.refusals import Code
from contest.projections.freeze import frozen_at
from contest.projections.review import review_list
from contest.projections.standings import standings_of
from contest.projections.state import State
from contest.projections.worlds import digest_of_all
from contest.rules.case import Case, Handler, refuse
from contest.rules.clock import fault_of_clocks, step
from contest.rules.folding import always_folds, unless

_EVERY_ROOM = ClockCommand()


def start_practice(case: Case, _: commands.StartPractice) -> events.PracticeStarted | Refused:
    if case.state.practice or case.state.clock.has_started:
        return refuse(Code.WRONG_PHASE)
    return events.PracticeStarted()


def end_practice(case: Case, _: commands.EndPractice) -> events.PracticeEnded | Refused:
    return events.PracticeEnded() if case.state.practice else refuse(Code.WRONG_PHASE)


def thaw(case: Case, _: commands.Thaw) -> events.Thawed | Refused:
    return events.Thawed() if frozen_at(case.state, case.time) else refuse(Code.NOT_FROZEN)


def finalise(case: Case, command: commands.Finalise) -> events.Finalised | Refused:
    state = case.state
    if state.clock.phase is not Phase.CLOSED:
        return refuse(Code.WRONG_PHASE)
    if not (command.reason and command.reason.strip()) and review_list(state):
        return refuse(Code.REVIEW_OPEN)
    event = step(case, _EVERY_ROOM, events.Finalised, (Phase.CLOSED,), Phase.FINAL)
    if isinstance(event, Refused):
        return event
    warnings = []
    if absent := tuple(row.team for row in standings_of(state) if row.rank and not row.took_part):
        warnings.append(Caution("teams_without_entries", absent))
    if state.failed_rounds:
        warnings.append(Caution("rounds_failed", text=str(len(state.failed_rounds))))
    digest = digest_of_all(state) if state.worlds else ""
    return replace(event, warnings=tuple(warnings), digest=digest)


def reopen(case: Case, _: commands.Reopen) -> events.Reopened | Refused:
    return step(case, _EVERY_ROOM, events.Reopened, (Phase.FINAL,), Phase.CLOSED)


def _fault_of_start(state: State, _: events.PracticeStarted) -> str | None:
    return unless(not state.practice, "it starts a practice during another")


def _fault_of_end(state: State, _: events.PracticeEnded) -> str | None:
    return unless(state.practice, "it ends a practice that has not started")


HANDLERS = (
    Handler(commands.StartPractice, start_practice, events.PracticeStarted, _fault_of_start),
    Handler(commands.EndPractice, end_practice, events.PracticeEnded, _fault_of_end),
    Handler(commands.Thaw, thaw, events.Thawed, always_folds),
    Handler(commands.Finalise, finalise, events.Finalised, fault_of_clocks),
    Handler(commands.Reopen, reopen, events.Reopened, fault_of_clocks),
)
