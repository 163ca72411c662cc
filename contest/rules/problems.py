"""Problems: checks, asking for the working, swaps and give-ups."""

from contest.events import commands, events
from contest.events.commands import Vouch
from contest.events.events import Refused
from contest.events.refusals import Code
from contest.events.setup import Role
from contest.projections.teams import Team
from contest.rules.case import (
    Case,
    absent_team,
    desk_closed,
    not_started,
    refuse,
    unknown_problem,
    weightiest,
    wrong_desk,
)
from contest.rules.queues import visit_checker


def check_answer(case: Case, command: commands.CheckAnswer) -> events.AnswerChecked | Refused:
    state, problem = case.state, command.problem
    if refusal := absent_team(case, command.team) or unknown_problem(case, problem):
        return refusal
    team, desk = state.teams[command.team], _checker_of(case, problem)
    if refusal := wrong_desk(case, desk) or not_started(case):
        return refusal
    if not state.is_unconfirmed(team, problem):
        if team.is_solved(problem):
            return refuse(Code.ALREADY_SOLVED)
        if team.is_traded_in(problem):
            return refuse(Code.NOT_IN_HAND)
    visit = visit_checker(case, command.team, desk)
    return weightiest(visit.refusal, _never_had(case, team, problem)) or events.AnswerChecked(
        team=command.team,
        desk=desk,
        late=case.late,
        last=visit.last,
        problem=problem,
        correct=command.correct,
        answer=command.answer,
    )


def ask_for_working(case: Case, command: commands.AskForWorking) -> events.WorkingAsked | Refused:
    if refusal := absent_team(case, command.team) or unknown_problem(case, command.problem):
        return refusal
    desk = _checker_of(case, command.problem)
    refusal = wrong_desk(case, desk) or not_started(case) or desk_closed(case, desk)
    return refusal or events.WorkingAsked(team=command.team, problem=command.problem)


def swap_problem(case: Case, command: commands.SwapProblem) -> events.ProblemSwapped | Refused:
    state, problem = case.state, command.problem
    if refusal := absent_team(case, command.team) or unknown_problem(case, problem):
        return refusal
    team = state.teams[command.team]
    desk = team.registration.swapper or Role.SWAPPER.value
    if refusal := wrong_desk(case, desk) or not_started(case) or _bad_slip(case, team, command):
        return refusal
    if team.is_traded_in(problem):
        return refuse(Code.NOT_IN_HAND)
    handed = command.handed or team.next_problem(len(state.setup.problems), trading_in=problem)
    if not command.solved and (refusal := _cannot_give_up(case, team, problem, handed)):
        return refusal
    if state.clock.is_over and not case.late:
        return desk_closed(case, desk) or refuse(Code.QUEUE_CLOSED)
    unsolved = not_solved(case, team, problem) if command.solved else None
    return weightiest(_never_had(case, team, problem), unsolved) or events.ProblemSwapped(
        team=command.team,
        desk=desk,
        late=case.late,
        problem=problem,
        solved=command.solved,
        handed=handed,
    )


def not_solved(case: Case, team: Team, problem: int) -> Refused | None:
    if case.on_paper or team.is_solved(problem):
        return None
    return refuse(Code.NOT_SOLVED, Vouch.ON_PAPER)


def _never_had(case: Case, team: Team, problem: int) -> Refused | None:
    if team.has_had(problem) or case.on_paper:
        return None
    return refuse(Code.NOT_IN_HAND, Vouch.ON_PAPER)


def _bad_slip(case: Case, team: Team, command: commands.SwapProblem) -> Refused | None:
    if command.handed is None:
        return None
    if refusal := unknown_problem(case, command.handed):
        return refusal
    if command.handed == command.problem or team.was_handed(command.handed):
        return refuse(Code.ALREADY_HANDED)
    return None


def _cannot_give_up(case: Case, team: Team, problem: int, handed: int | None) -> Refused | None:
    if team.is_solved(problem):
        return refuse(Code.ALREADY_SOLVED)
    if len(team.given_up()) >= case.state.setup.rules.give_ups and not case.overruled:
        return refuse(Code.GIVE_UP_LIMIT)
    return refuse(Code.NO_PROBLEMS_LEFT) if handed is None else None


def _checker_of(case: Case, problem: int) -> str:
    return case.state.problems[problem].checker or Role.CHECKER.value
