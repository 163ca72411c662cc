"""Warnings about what a command of the chief's leads to. They decide nothing, so the audit leaves
them out, and they may change from one version to the next."""

from collections.abc import Iterable, Iterator
from enum import StrEnum

from msgspec.structs import replace

from contest.events import events
from contest.events.commands import Command, Finalise
from contest.events.events import Caution, Event, Phase
from contest.events.refusals import Code
from contest.events.setup import Problem, Role
from contest.projections.alerts import alerts_of
from contest.projections.freeze import is_past_the_freeze
from contest.projections.problems import entries_spending
from contest.projections.state import State
from contest.projections.teams import shows_solved
from contest.rules.case import Case
from contest.rules.queues import visit_drawer


class Advice(StrEnum):
    AWARD_GIVEN = "award_given"
    AWARD_LOST = "award_lost"
    KEY_IN_DOUBT = "key_in_doubt"
    MOVES_TO_REVIEW = "moves_to_review"
    PIECE_NEVER_FITS = "piece_never_fits"
    ROOMS_NOT_CLOSED = "rooms_not_closed"
    TEXT_NOT_PRINTED = "text_not_printed"
    THAW_AFTER_END = "thaw_after_end"
    THAW_IN_FREEZE = "thaw_in_freeze"
    TOO_LATE_TO_MOVE = "too_late_to_move"


def advice_on(case: Case, command: Command, event: Event) -> Iterator[Caution]:
    """`case` is as it was before the event."""
    state = case.state
    match getattr(event, "entry", event):
        case events.AnswerChecked() | events.ProblemSwapped() as entry if shows_solved(entry):
            team = state.teams[entry.team]
            if state.clock_of(team).is_over and not team.is_solved(entry.problem):
                yield from _too_late_to_move(case, [entry.team])
        case events.EntryEvent():
            pass
        case events.ProblemVoided(award=True, problem=problem):
            gaining = _not_solved_by_play(state, problem)
            yield from _about(Advice.AWARD_GIVEN, gaining)
            yield from _too_late_to_move(case, gaining)
        case events.ProblemUnvoided(problem=problem) if state.voidings[problem].award:
            yield from _about(Advice.AWARD_LOST, _not_solved_by_play(state, problem))
        case events.ProblemCorrected(corrected=corrected):
            yield from _on_a_correction(state, state.problems[corrected.number], corrected)
        case events.ProblemListChanged(added=added):
            yield from _on_pieces(state, added)
        case events.Thawed() if is_past_the_freeze(state, case.time):
            yield Caution(Advice.THAW_AFTER_END if state.clock.is_over else Advice.THAW_IN_FREEZE)
        case events.Finalised():
            if doubtful := sorted({alert.problem for alert in alerts_of(state)}):
                yield Caution(Advice.KEY_IN_DOUBT, text=", ".join(map(str, doubtful)))
        case events.Refused(code=Code.WRONG_PHASE) if isinstance(command, Finalise):
            rooms = (name for name, c in state.clock.rooms.items() if c.phase is not Phase.CLOSED)
            if state.layout.has_rooms:
                yield Caution(Advice.ROOMS_NOT_CLOSED, text=", ".join(rooms))


def without_advice(event: Event) -> Event:
    if not event.warnings:
        return event
    return replace(event, warnings=tuple(w for w in event.warnings if w.kind not in tuple(Advice)))


def _on_a_correction(state: State, old: Problem, new: Problem) -> Iterator[Caution]:
    if new.piece != old.piece:
        yield from _on_pieces(state, [new])
        spent = entries_spending(state, new.number)
        yield from _about(Advice.MOVES_TO_REVIEW, (entry.event.team for entry in spent))
    if new.text != old.text and state.setup.statements:
        yield Caution(Advice.TEXT_NOT_PRINTED)


def _on_pieces(state: State, problems: Iterable[Problem]) -> Iterator[Caution]:
    for problem in problems:
        if not state.game.piece_fits(problem.piece):
            yield Caution(Advice.PIECE_NEVER_FITS, text=problem.piece)


def _too_late_to_move(case: Case, teams: Iterable[int]) -> Iterator[Caution]:
    def is_too_late(team: int) -> bool:
        own = case.with_team(team)
        if not (own.clock.is_over and case.state.game.has_moves):
            return False
        refusal = visit_drawer(own, team, own.desk_of(team, Role.DRAWER)).refusal
        return refusal is not None and refusal.code != Code.NOT_YOUR_TURN

    return _about(Advice.TOO_LATE_TO_MOVE, filter(is_too_late, teams))


def _not_solved_by_play(state: State, problem: int) -> list[int]:
    return [
        number
        for number, team in state.teams.items()
        if not team.withdrawn
        and not any(shows_solved(entry.event) for entry in team.evidence.get(problem, ()))
    ]


def _about(kind: Advice, teams: Iterable[int]) -> Iterator[Caution]:
    if numbers := tuple(sorted(teams)):
        yield Caution(kind, numbers)
