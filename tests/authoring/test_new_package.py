import os
import subprocess
import sys
import tomllib

import pytest

from contest import BadInputError, ContestError, Trial
from contest.authoring.template.sealed_auction import Auction, Bid
from contest.cli import run
from contest.files.samples import sample_setup
from contest.projections import worlds
from contest.rehearsal import ordinary_day
from tests.support.docs import ROOT
from tests.support.processes import environment
from tests.support.trial_games import BuggyPlots, as_installed, installing


def test_a_new_package_passes_its_own_test_and_needs_nothing_from_an_index(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert run(["game", "new", "stamps-2027"]) == 0
    folder = tmp_path / "stamps-2027"
    assert "dependencies" not in tomllib.loads((folder / "pyproject.toml").read_text())["project"]
    assert not any("sealed_auction" in path.read_text("utf-8") for path in folder.iterdir())
    path = os.pathsep.join(map(str, (ROOT, as_installed(folder))))
    command = [sys.executable, "-m", "pytest", "-q"]
    tested = subprocess.run(
        command, cwd=folder, env=environment(PYTHONPATH=path), capture_output=True, text=True
    )
    assert "2 passed" in tested.stdout, tested.stdout


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        *((name, "lower-case letters") for name in ("My Game", "2027", "../x", "a--b", "a" * 41)),
        ("water-2018", "an installed game has it"),
        *((name, "Add the year") for name in ("random", "class", "contest", "maso-contest")),
        ("here", "nothing was written"),
    ],
)
def test_a_bad_or_taken_name_writes_nothing(name, cause, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "here").mkdir()
    assert run(["game", "new", name]) == 2
    assert cause in capsys.readouterr().err
    assert list(tmp_path.rglob("*")) == [tmp_path / "here"]


def test_simulated_teams_play_a_game_with_money_of_its_own():
    with installing(Auction):
        state = ordinary_day(sample_setup(teams=6, game=Auction.name)).state
    assert all(worlds.game_score(state, team) for team in state.teams.values())


def test_chance_breaks_the_auctions_ties_now_one_way_and_now_the_other():
    with installing(Auction):
        trial = Trial(Auction.name, teams=2, stamps=1, values=(1,))
        for team in (1, 2):
            trial.solve(team)
        for _ in range(12):
            assert all(trial.move(team, Bid(1)).ok for team in (1, 2))
            trial.play_rounds()
    assert 0 < trial.score(1) == 12 - trial.score(2) < 12


def test_a_trial_says_what_is_wrong():
    with installing(Auction):
        with pytest.raises(BadInputError, match="list at least one value"):
            Trial(Auction.name, values=())
        with pytest.raises(BadInputError, match="No drawer could enter"):
            Trial(Auction.name).move(1, Bid(0))
        with pytest.raises(BadInputError, match="team"):
            Trial(Auction.name).solve(9)
    with installing(BuggyPlots), pytest.raises(ContestError, match="KeyError"):
        Trial("plots").play_rounds(2)
    with pytest.raises(BadInputError, match="not played in a world"):
        Trial("none")
