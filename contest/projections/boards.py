"""What is on a team's sheets?"""

from contest.events.events import EntryEvent, PieceDrawn, SheetIssued
from contest.games.sudoku2012.sheet import BLANK, drawn, erased
from contest.projections.teams import Team


def issue(team: Team, event: SheetIssued) -> None:
    team.sheets[event.sheet] = BLANK


def draw(team: Team, event: PieceDrawn) -> None:
    team.sheets[event.sheet] = drawn(team.sheets[event.sheet], event.squares)


def take_back(team: Team, event: EntryEvent) -> None:
    if isinstance(event, PieceDrawn):
        team.sheets[event.sheet] = erased(team.sheets[event.sheet], event.squares)
    elif isinstance(event, SheetIssued):
        del team.sheets[event.sheet]
        team.merit = None
        team.papers.pop(event.sheet, None)


def blank_sheets(team: Team) -> int:
    return sum(grid == BLANK for grid in team.sheets.values())


def lowest_free_sheet(team: Team) -> int:
    return next(number for number in range(1, len(team.sheets) + 2) if number not in team.sheets)
