"""No game: each solved problem scores its points."""

from collections.abc import Mapping

from contest.events.setup import BaseScoring, Desks, Problem, Setup, Ties
from contest.projections.game import Game
from contest.projections.teams import Team


class PlainScoring(BaseScoring, frozen=True):
    ties: Ties = "shared"


class PlainSetup(Setup, tag="none", frozen=True, kw_only=True):
    desks: Desks = Desks(drawers=0)
    scoring: PlainScoring = PlainScoring()


class NoGame(Game):
    setup_type = PlainSetup

    def score(self, team: Team, problems: Mapping[int, Problem]) -> int:
        return sum(problems[number].points for number in team.solved())
