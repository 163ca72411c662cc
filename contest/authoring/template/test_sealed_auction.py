"""Install the game, and then run `pytest`. A `Trial` plays by the rules of a real contest."""

from contest import Trial
from contest.authoring.template.sealed_auction import Bid


def test_the_highest_bid_buys_the_stamp_and_only_the_winner_pays() -> None:
    trial = Trial("sealed-auction", teams=2, stamps=1, values=(10,))
    trial.solve(team=1)
    trial.solve(team=2)
    assert trial.move(1, Bid(30)).ok
    assert trial.move(2, Bid(40)).ok
    trial.play_rounds(1)
    assert (trial.score(1), trial.score(2)) == (0, 10)
    assert (trial.player(1).spent, trial.player(2).spent) == (0, 40)


def test_a_team_cannot_bid_more_than_it_has() -> None:
    trial = Trial("sealed-auction", income=100)
    trial.solve(team=1)
    assert trial.move(1, Bid(101)).code == "too_dear"
