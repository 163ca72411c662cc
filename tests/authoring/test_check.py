import inspect

import pytest

from contest.authoring.check import flaws_of
from contest.authoring.whole_day import ruled_day
from contest.cli import run
from contest.plugin.installed import game_names
from contest.referee.codec import verified
from tests.support import flawed_games as flawed
from tests.support.trial_games import installing

FLAWS = [
    (flawed.Dice, "is not deterministic", "round()", "two results"),
    (flawed.SetOrder, "is not deterministic", "round()", "another process"),
    (flawed.OnSelf, "is not deterministic", "move()", "`self.last`"),
    (flawed.InModule, "is not deterministic", "round()", "`SEEN`"),
    (flawed.Opaque, "is not deterministic", "start()", "a Market cannot be compared"),
    (flawed.Mutating, "changes its input", "round()", "in round 1"),
    (flawed.RaisesOnTheLargest, "fails", "move()", "Bid(amount=5000)"),
    (flawed.NeedsATeam, "fails", "round()", "ValueError"),
    (flawed.NoLateTeams, "fails", "join()", "AssertionError"),
    (flawed.FractionAtTheEnd, "fails", "score()", "after the end of play"),
    (flawed.MisspeltSecret, "fails", "join()", "'bids'"),
    (flawed.BadSample, "fails", "its `sample`, world.values", "at least one"),
    (flawed.PaysEveryone, "changes a withdrawn team", "round()", "team 1 has withdrawn"),
    (flawed.ShowsTheBestBid, "leaks a secret", "picture()", "the public picture changes"),
    (flawed.TellsOtherTeams, "leaks a secret", "facts()", "`bid`"),
    (flawed.ScoresTheBid, "leaks a secret", "score()", "a score changes"),
    (flawed.RefusesLowerBids, "leaks a secret", "move()", "moves are refused"),
    (flawed.CopiesTheBid, "leaks a secret", "picture()", "the public picture changes"),
    (flawed.ShowsScores, "leaks a secret", "picture()", "score, which the hall may have to hide"),
    (flawed.EnglishOnly, "lacks words", 'words["cs"]', "move.bid"),
    (flawed.WrongBlank, "lacks words", 'words["cs"]["rules"]', "{round_ms} is no setting"),
    (flawed.UnwordedRefusal, "lacks words", 'words["cs"]', "add refusal.late"),
    (flawed.Slow, "is too slow", "round()", "with 400 teams"),
    (flawed.BadMove, "cannot be loaded", "sealed-auction", "Shout.text must be"),
    (flawed.OneMove, "cannot be loaded", "sealed-auction", "a comma after its only item"),
    (flawed.OneSecret, "cannot be loaded", "sealed-auction", "a comma after its only item"),
    (flawed.CzechOnly, "cannot be loaded", "sealed-auction", 'a table for "en"'),
]


@pytest.mark.parametrize("name", game_names())
def test_every_built_in_game_keeps_the_contract(name, capsys):
    assert (run(["game", "check", name]), capsys.readouterr().out) == (
        0,
        f"No flaws were found in {name}.\n",
    )


@pytest.mark.parametrize("case", FLAWS, ids=lambda case: case[0].__name__)
def test_a_flaw_is_the_first_thing_found(case):
    game, kind, place, detail = case
    with installing(game):
        flaw = next(flaws_of(game.name))
    assert (flaw.kind, flaw.place[: len(place)]) == (kind, place)
    assert detail in flaw.detail


def test_a_flaw_is_told_with_its_file_and_lines_and_status_1(capsys):
    line = inspect.getsourcelines(flawed.NeedsATeam.round)[1]
    with installing(flawed.NeedsATeam):
        assert run(["game", "check", "sealed-auction"]) == 1
    printed = capsys.readouterr().out
    assert f"The game fails: round(), {flawed.__file__}, line {line}\n" in printed
    assert f"at line {line + 1} of" in printed


def test_a_game_that_is_not_installed_gets_status_2(capsys):
    assert run(["game", "check", "chess"]) == 2
    assert '"chess" is not installed' in capsys.readouterr().err


def test_in_the_whole_day_the_chief_withdraws_adds_and_undoes():
    records = verified(ruled_day("water-2018").lines)
    ruled = [r.event for r in records if r.command and r.command.id.startswith("ruling")]
    assert [type(event).__name__ for event in ruled] == [
        *("TeamWithdrawn", "TeamAdded", "EntriesUndone", "EntriesUndone", "TeamReinstated")
    ]
