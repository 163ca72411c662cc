"""Rulings on a team: adjustments, disqualification, the paper check and the review list."""

from contest.events import commands, events
from contest.events.events import Refused
from contest.events.refusals import Code
from contest.games.sudoku2012.sheet import BLANK, differing_cells, repeating_cells, squares_in
from contest.projections.review import kinds_open_at
from contest.rules.case import Case, refuse, unknown_team, wrong_desk
from contest.rules.pieces import drawer_of


def adjust_score(case: Case, command: commands.AdjustScore) -> events.ScoreAdjusted | Refused:
    refusal = unknown_team(case, command.team)
    return refusal or events.ScoreAdjusted(team=command.team, points=command.points)


def disqualify(case: Case, command: commands.Disqualify) -> events.TeamDisqualified | Refused:
    return unknown_team(case, command.team) or events.TeamDisqualified(team=command.team)


def reinstate(case: Case, command: commands.Reinstate) -> events.TeamReinstated | Refused:
    return unknown_team(case, command.team) or events.TeamReinstated(team=command.team)


def check_paper(case: Case, command: commands.CheckPaper) -> events.PaperChecked | Refused:
    if refusal := unknown_team(case, command.team):
        return refusal
    team = case.state.teams[command.team]
    if refusal := wrong_desk(case, drawer_of(team)):
        return refusal
    if command.sheet not in team.sheets:
        return refuse(Code.UNKNOWN_SHEET)
    grid = "".join(command.grid)
    differences = differing_cells(grid, team.sheets[command.sheet])
    return events.PaperChecked(
        team=command.team, sheet=command.sheet, grid=grid, differences=differences
    )


def adopt_paper(case: Case, command: commands.AdoptPaper) -> events.PaperAdopted | Refused:
    if refusal := unknown_team(case, command.team):
        return refusal
    team = case.state.teams[command.team]
    if command.sheet not in team.sheets:
        return refuse(Code.UNKNOWN_SHEET)
    if command.sheet not in team.papers:
        return refuse(Code.NO_PAPER_CHECK)
    grid = team.papers[command.sheet].grid
    if cells := repeating_cells(BLANK, squares_in(grid)):
        return Refused(code=Code.DIGIT_REPEATS, cells=cells)
    return events.PaperAdopted(team=command.team, sheet=command.sheet, grid=grid)


def mark_reviewed(case: Case, command: commands.MarkReviewed) -> events.ReviewMarked | Refused:
    if kinds := kinds_open_at(case.state, command.seq):
        return events.ReviewMarked(seq=command.seq, kinds=kinds)
    return refuse(Code.NOT_IN_REVIEW)
