"""No game: each solved problem scores its points."""

from contest.events.setup import Desks, PlainScoring, Setup
from contest.plugin.game import Game


class PlainSetup(Setup, tag="none", frozen=True, kw_only=True):
    desks: Desks = Desks(drawers=0)
    scoring: PlainScoring = PlainScoring()


class NoGame(Game):
    setup_type = PlainSetup
