"""Changes to the set-up while the contest is on: teams, desks, answers and keys."""

from contest.events import commands, events
from contest.events.events import Refused
from contest.events.limits import MAX_TEAMS
from contest.events.refusals import Code
from contest.events.setup import Registration, Role, role_of
from contest.rules.case import Case, absent_team, refuse, unknown_problem, unknown_team


def add_team(case: Case, command: commands.AddTeam) -> events.TeamAdded | Refused:
    desks = case.state.setup.desks
    if command.team in case.state.teams:
        return refuse(Code.TEAM_EXISTS)
    if len(case.state.teams) >= MAX_TEAMS:
        return refuse(Code.TOO_MANY_TEAMS)
    for desk, role in ((command.swapper, Role.SWAPPER), (command.drawer, Role.DRAWER)):
        if desk and (refusal := _no_such_desk(case, desk, role)):
            return refusal
    registration = Registration(
        number=command.team,
        name=command.name,
        school=command.school,
        category=command.category,
        swapper=command.swapper or desks.in_turn(Role.SWAPPER, command.team),
        drawer=command.drawer or desks.in_turn(Role.DRAWER, command.team),
    )
    return events.TeamAdded(registration=registration)


def rename_team(case: Case, command: commands.RenameTeam) -> events.TeamRenamed | Refused:
    refusal = unknown_team(case, command.team)
    return refusal or events.TeamRenamed(team=command.team, name=command.name)


def withdraw_team(case: Case, command: commands.WithdrawTeam) -> events.TeamWithdrawn | Refused:
    return absent_team(case, command.team) or events.TeamWithdrawn(team=command.team)


def move_teams(case: Case, command: commands.MoveTeams) -> events.TeamsMoved | Refused:
    for team in command.teams:
        if refusal := unknown_team(case, team):
            return refusal
    refusal = _no_such_desk(case, command.desk, Role.SWAPPER, Role.DRAWER)
    return refusal or events.TeamsMoved(teams=command.teams, desk=command.desk)


def move_problems(case: Case, command: commands.MoveProblems) -> events.ProblemsMoved | Refused:
    for problem in command.problems:
        if refusal := unknown_problem(case, problem):
            return refusal
    refusal = _no_such_desk(case, command.desk, Role.CHECKER)
    return refusal or events.ProblemsMoved(problems=command.problems, desk=command.desk)


def correct_answer(case: Case, command: commands.CorrectAnswer) -> events.AnswerCorrected | Refused:
    refusal = unknown_problem(case, command.problem)
    return refusal or events.AnswerCorrected(problem=command.problem, answer=command.answer)


def replace_key(case: Case, command: commands.ReplaceKey) -> events.KeyReplaced | Refused:
    generations = case.state.key_generations
    if command.desk not in generations:
        return refuse(Code.UNKNOWN_DESK)
    return events.KeyReplaced(desk=command.desk, generation=generations[command.desk] + 1)


def _no_such_desk(case: Case, desk: str, *roles: Role) -> Refused | None:
    exists = case.state.has_desk(desk) and role_of(desk) in roles
    return None if exists else refuse(Code.UNKNOWN_DESK)
