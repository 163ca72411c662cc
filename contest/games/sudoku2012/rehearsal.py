"""A simulated team's sheets, and what it does with them at its drawer."""

from contest.events.events import Vouch
from contest.events.setup import CHIEF
from contest.games.sudoku2012.commands import (
    AdoptPaper,
    CheckPaper,
    DrawPiece,
    IssueSheet,
    SudokuRules,
)
from contest.games.sudoku2012.piece import SQUARES
from contest.games.sudoku2012.placing import PencilSheet, Placement
from contest.games.sudoku2012.sheet import rows_of
from contest.rehearsal.drawing import PlannedMove
from contest.rehearsal.team import SimulatedTeam

HASTY_SHARE = 0.3


class Player:
    def __init__(self, team: SimulatedTeam) -> None:
        rules = team.hall.setup.rules
        assert isinstance(rules, SudokuRules)
        self._team = team
        self._most_blank = rules.blank_sheets
        self._is_hasty = team.chance(HASTY_SHARE)  # It starts a new sheet rather than overhang.
        self._sheets = {number + 1: PencilSheet() for number in range(rules.sheets)}

    def arrive(self, true: tuple[Vouch, ...]) -> None:
        team = self._team
        if team.drawer.by and (len(self._blank()) <= self._most_blank or team.errs()):
            outcome = team.hall.enter(team.drawer, IssueSheet(team=team.number), *true)
            if outcome.sheet:
                self._sheets[outcome.sheet] = PencilSheet()

    def plan(self, problem: int) -> PlannedMove | None:
        piece = self._team.hall.setup.problems[problem - 1].piece
        if not (choice := self._choose(piece)):
            return None
        number, move = choice
        sheet = self._sheets[number]

        def draw(placement: Placement) -> DrawPiece:
            return DrawPiece(
                team=self._team.number,
                problem=problem,
                sheet=number,
                row=placement.row,
                column=placement.column,
                rotation=placement.rotation,
                joker=placement.joker,
            )

        def mistake() -> DrawPiece | None:
            clash = sheet.clashing_move(piece)
            return draw(clash) if clash else None

        return PlannedMove(draw(move), mistake, lambda: sheet.draw(move))

    def hand_in(self) -> None:
        team, hall = self._team, self._team.hall
        for number, sheet in self._sheets.items():
            if sheet.filled:
                grid = tuple(rows_of(sheet.grid))
                check = CheckPaper(team=team.number, sheet=number, grid=grid)
                hall.send(team.drawer.by or CHIEF, check)
                if team.drawer.by is None:
                    hall.send(
                        CHIEF, AdoptPaper(team=team.number, sheet=number, reason="No stations")
                    )

    def _blank(self) -> list[int]:
        return [number for number, sheet in self._sheets.items() if not sheet.filled]

    def _choose(self, piece: str) -> tuple[int, Placement] | None:
        """A sheet, and the placement on it."""
        started = [number for number, sheet in self._sheets.items() if sheet.filled]
        choices = [
            (not self._is_hasty or len(best[1].squares) == SQUARES, best[0], number, best[1])
            for number in started[-2:]
            if (best := self._sheets[number].best_move(piece))
        ]
        if not any(welcome for welcome, *_ in choices):
            for number in self._blank()[:1]:
                if best := self._sheets[number].best_move(piece):
                    return number, best[1]
        return max(choices)[2:] if choices else None
