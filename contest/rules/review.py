"""Rulings on a team: adjustments, disqualification, the check of its card, and the review list."""

from contest.events import commands, events
from contest.events.events import Refused
from contest.events.refusals import Code
from contest.events.setup import Role
from contest.projections.review import UNCHECKED, kinds_open_at
from contest.rules.case import Case, Handler, refuse, unknown_problem, unknown_team, wrong_desk
from contest.rules.folding import always_folds


def adjust_score(case: Case, command: commands.AdjustScore) -> events.ScoreAdjusted | Refused:
    refusal = unknown_team(case, command.team)
    return refusal or events.ScoreAdjusted(team=command.team, points=command.points)


def disqualify(case: Case, command: commands.Disqualify) -> events.TeamDisqualified | Refused:
    return unknown_team(case, command.team) or events.TeamDisqualified(team=command.team)


def reinstate(case: Case, command: commands.Reinstate) -> events.TeamReinstated | Refused:
    refusal = unknown_team(case, command.team)
    return refusal or events.TeamReinstated(team=command.team, only=command.only)


def check_card(case: Case, command: commands.CheckCard) -> events.CardChecked | Refused:
    team, solved = command.team, tuple(sorted(set(command.solved)))
    if refusal := unknown_team(case, team):
        return refusal
    refusal = wrong_desk(case, case.with_team(team).desk_of(team, Role.DRAWER))
    for problem in solved:
        refusal = refusal or unknown_problem(case, problem)
    return refusal or events.CardChecked(team=team, solved=solved)


def discard_check(case: Case, command: commands.DiscardCheck) -> events.CheckDiscarded | Refused:
    if refusal := unknown_team(case, command.team):
        return refusal
    team, seq = case.state.teams[command.team], command.seq
    if (team.card and team.card.seq == seq) or team.board.without_check(seq) is not team.board:
        return events.CheckDiscarded(team=command.team, seq=seq)
    return refuse(Code.CHECK_NOT_STANDING)


def mark_reviewed(case: Case, command: commands.MarkReviewed) -> events.ReviewMarked | Refused:
    """Marking an entry as reviewed leaves its unchecked paper on the review list."""
    still_open = [k for k in kinds_open_at(case.state, command.seq) if command.kind in (k, None)]
    if kinds := [kind for kind in still_open if kind not in UNCHECKED] or still_open:
        return events.ReviewMarked(seq=command.seq, kinds=tuple(kinds))
    return refuse(Code.NOT_IN_REVIEW)


def mark_seen(case: Case, command: commands.MarkSeen) -> events.ChecksSeen | Refused:
    if refusal := unknown_problem(case, command.problem):
        return refusal
    for seq in command.seqs:
        event = entry.event if (entry := case.state.entries.get(seq)) else None
        if not (isinstance(event, events.AnswerChecked) and event.problem == command.problem):
            return refuse(Code.NOT_IN_REVIEW)
    return events.ChecksSeen(problem=command.problem, seqs=command.seqs)


HANDLERS = (
    Handler(commands.AdjustScore, adjust_score, events.ScoreAdjusted, always_folds),
    Handler(commands.Disqualify, disqualify, events.TeamDisqualified, always_folds),
    Handler(commands.Reinstate, reinstate, events.TeamReinstated, always_folds),
    Handler(commands.CheckCard, check_card, events.CardChecked, always_folds, (Role.DRAWER,)),
    Handler(commands.DiscardCheck, discard_check, events.CheckDiscarded, always_folds),
    Handler(commands.MarkReviewed, mark_reviewed, events.ReviewMarked, always_folds),
    Handler(commands.MarkSeen, mark_seen, events.ChecksSeen, always_folds),
)
