"""Problems: checks, asking for the working, swaps, give-ups, and voiding a flawed problem."""

from contest.events import commands, events
from contest.events.events import ProblemSwapped, Refused, Vouch
from contest.events.refusals import Code
from contest.events.setup import Role
from contest.projections.state import State
from contest.projections.teams import Entry, Team, shows_solved
from contest.rules.case import (
    Case,
    Handler,
    absent_team,
    combined_refusal,
    desk_closed,
    not_started,
    refuse,
    unknown_problem,
    wrong_desk,
)
from contest.rules.folding import NO_PROBLEM, always_folds, fault_of_entry, unless
from contest.rules.queues import visit_checker


def check_answer(case: Case, command: commands.CheckAnswer) -> events.AnswerChecked | Refused:
    state, problem = case.state, command.problem
    if refusal := unknown_problem(case, problem):
        return refusal
    team, desk = state.teams[command.team], _checker_of(case, problem)
    if refusal := wrong_desk(case, desk) or not_started(case):
        return refusal
    is_only_a_try = case.late and not command.correct and state.format > 1
    if not (is_only_a_try or state.is_unconfirmed(team, problem)):
        if team.is_solved(problem):
            return refuse(Code.ALREADY_SOLVED)
        if team.is_traded_in(problem):
            return refuse(Code.NOT_IN_HAND)
    visit = visit_checker(case, command.team, desk)
    return combined_refusal(visit.refusal, _never_had(case, team, problem)) or events.AnswerChecked(
        team=command.team,
        desk=desk,
        late=case.late,
        last=visit.last,
        problem=problem,
        correct=command.correct,
        answer=command.answer,
    )


def ask_for_working(case: Case, command: commands.AskForWorking) -> events.WorkingAsked | Refused:
    team, problem = command.team, command.problem
    if refusal := absent_team(case, team) or unknown_problem(case, problem):
        return refusal
    case = case.with_team(team)
    desk = _checker_of(case, problem)
    refusal = wrong_desk(case, desk) or not_started(case) or desk_closed(case, desk)
    return refusal or events.WorkingAsked(team=team, problem=problem, asked=command.asked)


def swap_problem(case: Case, command: commands.SwapProblem) -> ProblemSwapped | Refused:
    state, problem = case.state, command.problem
    if refusal := unknown_problem(case, problem):
        return refusal
    team, desk = state.teams[command.team], case.desk_of(command.team, Role.SWAPPER)
    if refusal := wrong_desk(case, desk) or not_started(case) or _bad_slip(case, team, command):
        return refusal
    if team.is_traded_in(problem):
        return refuse(Code.NOT_IN_HAND)
    handed = command.handed or team.next_problem(len(state.problems), trading_in=problem)
    if not command.solved and (refusal := _cannot_give_up(case, team, problem, handed)):
        return refusal
    if case.clock.is_over and not case.late:
        return desk_closed(case, desk) or refuse(Code.QUEUE_CLOSED)
    unsolved = not_solved(case, team, problem) if command.solved else None
    return combined_refusal(_never_had(case, team, problem), unsolved) or ProblemSwapped(
        team=command.team,
        desk=desk,
        late=case.late,
        problem=problem,
        solved=command.solved,
        handed=handed,
    )


def void_problem(case: Case, command: commands.VoidProblem) -> events.ProblemVoided | Refused:
    """A problem that was voided with no award can still be awarded."""
    if refusal := unknown_problem(case, command.problem):
        return refusal
    earlier = case.state.voidings.get(command.problem)
    if earlier and (earlier.award or not command.award):
        return refuse(Code.ALREADY_VOIDED)
    return events.ProblemVoided(problem=command.problem, award=command.award)


def unvoid_problem(case: Case, command: commands.UnvoidProblem) -> events.ProblemUnvoided | Refused:
    state, problem = case.state, command.problem
    if refusal := unknown_problem(case, problem):
        return refusal
    if problem not in state.voidings:
        return refuse(Code.NOT_VOIDED)
    needing = [
        entry.seq
        for team in state.teams.values()
        for entry in (
            *_needing_the_award(team, problem),
            *_needing_a_free_give_up(case, team, problem),
        )
    ]
    if needing:
        return Refused(code=Code.HAS_DEPENDENTS, dependents=tuple(sorted(needing)))
    return events.ProblemUnvoided(problem=problem)


def not_solved(case: Case, team: Team, problem: int) -> Refused | None:
    if team.is_solved(problem) or case.on_paper:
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
    is_free = problem in team.voidings or case.overruled
    if team.give_ups_used() >= case.state.setup.rules.give_ups and not is_free:
        return refuse(Code.GIVE_UP_LIMIT)
    return refuse(Code.NO_PROBLEMS_LEFT) if handed is None else None


def _needing_the_award(team: Team, problem: int) -> list[Entry]:
    """The moves and solved swaps that only the award allowed."""
    voiding = team.voidings[problem]
    solving = [entry for entry in team.evidence.get(problem, ()) if shows_solved(entry.event)]
    solved_anyway = any(
        entry.seq < voiding.seq or isinstance(entry.event, events.AnswerChecked)
        for entry in solving
    )
    return solving if voiding.award and not solved_anyway else []


def _needing_a_free_give_up(case: Case, team: Team, problem: int) -> list[Entry]:
    """The give-ups since the voiding that would be over the limit without it."""
    if not team.is_given_up(problem):
        return []
    counted = [n for n in team.given_up() if n == problem or n not in team.voidings]
    swaps = [e for n in counted for e in team.evidence[n] if isinstance(e.event, ProblemSwapped)]
    over = sorted(swaps, key=lambda entry: entry.seq)[case.state.setup.rules.give_ups :]
    return [entry for entry in over if entry.seq > team.voidings[problem].seq]


def _checker_of(case: Case, problem: int) -> str:
    layout = case.state.layout
    return layout.checker_of(case.room, problem) or layout.stand_in(case.room, Role.CHECKER)


def _fault_of_swap(state: State, event: ProblemSwapped) -> str | None:
    is_known = event.handed is None or event.handed in state.problems
    return fault_of_entry(state, event) or unless(is_known, NO_PROBLEM)


HANDLERS = (
    Handler(
        commands.CheckAnswer, check_answer, events.AnswerChecked, fault_of_entry, (Role.CHECKER,)
    ),
    Handler(
        commands.AskForWorking, ask_for_working, events.WorkingAsked, always_folds, (Role.CHECKER,)
    ),
    Handler(commands.SwapProblem, swap_problem, ProblemSwapped, _fault_of_swap, (Role.SWAPPER,)),
    Handler(commands.VoidProblem, void_problem, events.ProblemVoided, always_folds),
    Handler(commands.UnvoidProblem, unvoid_problem, events.ProblemUnvoided, always_folds),
)
