"""The one rule engine: who may send each command, and the rule that judges it."""

from collections.abc import Callable
from typing import Any, NamedTuple

from contest.events import commands
from contest.events.commands import Command
from contest.events.events import Event, Phase
from contest.events.refusals import Code
from contest.events.setup import CHIEF, DESK_ROLES, Role
from contest.projections.state import State
from contest.rules import clock, corrections, problems, queues, roster, rulings
from contest.rules.case import Case, refuse
from contest.rules.entries import make_entry


class Rule(NamedTuple):
    judge: Callable[[Case, Any], Event]
    roles: tuple[Role, ...] = ()  # Besides the chief, who may send everything.


RULES: dict[type[Command], Rule] = {
    commands.CheckAnswer: Rule(make_entry, (Role.CHECKER,)),
    commands.AskForWorking: Rule(problems.ask_for_working, (Role.CHECKER,)),
    commands.SwapProblem: Rule(make_entry, (Role.SWAPPER,)),
    commands.IssueSheet: Rule(make_entry, (Role.DRAWER,)),
    commands.DrawPiece: Rule(make_entry, (Role.DRAWER,)),
    commands.JoinQueue: Rule(queues.join_queue, (Role.CHECKER, Role.DRAWER)),
    commands.LeaveQueue: Rule(queues.leave_queue, (Role.CHECKER, Role.DRAWER)),
    commands.CloseDesk: Rule(clock.close_desk, DESK_ROLES),
    commands.StartClock: Rule(clock.start_clock),
    commands.PauseClock: Rule(clock.pause_clock),
    commands.ResumeClock: Rule(clock.resume_clock),
    commands.EndPlay: Rule(clock.end_play),
    commands.ExtendClock: Rule(clock.extend_clock),
    commands.Finalise: Rule(clock.finalise),
    commands.Reopen: Rule(clock.reopen),
    commands.Undo: Rule(corrections.undo, DESK_ROLES),
    commands.Amend: Rule(corrections.amend, DESK_ROLES),
    commands.Overrule: Rule(corrections.overrule),
    commands.AdjustScore: Rule(rulings.adjust_score),
    commands.Disqualify: Rule(rulings.disqualify),
    commands.Reinstate: Rule(rulings.reinstate),
    commands.CheckPaper: Rule(rulings.check_paper, (Role.DRAWER,)),
    commands.AdoptPaper: Rule(rulings.adopt_paper),
    commands.MarkReviewed: Rule(rulings.mark_reviewed),
    commands.AddTeam: Rule(roster.add_team),
    commands.RenameTeam: Rule(roster.rename_team),
    commands.WithdrawTeam: Rule(roster.withdraw_team),
    commands.MoveTeams: Rule(roster.move_teams),
    commands.MoveProblems: Rule(roster.move_problems),
    commands.CorrectAnswer: Rule(roster.correct_answer),
    commands.ReplaceKey: Rule(roster.replace_key),
}


def may_send(by: str, command: Command) -> bool:
    return by == CHIEF or by.partition("-")[0] in RULES[type(command)].roles


def decide(state: State, by: str, command: Command, time: int) -> Event:
    """Judge a command that `by` may send. An end of play that is due must be applied first."""
    if state.clock.phase is Phase.FINAL and not isinstance(command, commands.Reopen):
        return refuse(Code.CONTEST_FINAL)
    return RULES[type(command)].judge(Case(state, by, time), command)
