from collections import Counter

import pytest
from msgspec.structs import replace

from contest.audit.auditor import read_audit
from contest.audit.reader import LogReader
from contest.events.setup import Desks
from contest.events.world import Moved
from contest.files.samples import sample_setup
from contest.projections import worlds
from contest.referee.codec import verified
from contest.rehearsal import Assumptions, ordinary_day, simulate
from contest.rehearsal.squeezing import squeezed
from tests.support.processes import run_contest
from tests.support.trial_games import Plots, installing


def hall(game, desks=None, **rules):
    setup = sample_setup(teams=6, game=game, desks=desks)
    return replace(setup, rules=replace(setup.rules, duration_ms=30 * 60_000, **rules))


def scores(day):
    return [worlds.game_score(day.state, team) for team in day.state.teams.values()]


@pytest.mark.parametrize("game", ["water-2018", "maze-2023"])
def test_teams_move_err_and_score_and_the_day_is_seeded_and_passes_the_audit(game):
    day, again = (simulate(hall(game), Assumptions(mistakes=0.3), 1) for _ in range(2))
    records = list(verified(day.lines))
    told = Counter(getattr(r.event, "code", type(r.event).__name__) for r in records)
    reasons = {getattr(r.command, "reason", None) for r in records}
    assert day.lines == again.lines
    assert read_audit(LogReader(day.lines)).findings == []
    assert told["Moved"] > 30
    assert told["must_requeue"]
    assert "Tapped the wrong move" in reasons
    assert sum(score > 0 for score in scores(day)) >= 4


def test_looking_ahead_beats_staying_on_the_start():
    day = ordinary_day(hall("water-2018", Desks(checkers=1, drawers=1), hand=1, give_ups=0))
    flow_at_start = 4
    assert sum(scores(day)) > 2 * flow_at_start * (180 + 60)


@pytest.mark.parametrize("desks", [Desks(checkers=0), Desks(drawers=0)])
def test_moves_are_made_where_a_role_has_no_desks(desks):
    with installing(Plots):
        day = ordinary_day(hall("plots", desks))
        assert any(type(record.event) is Moved for record in verified(day.lines))


def test_a_squeeze_keeps_the_proportions_and_stops_at_the_shortest_round():
    maze = hall("maze-2023").world
    twice, utmost = squeezed(maze, 2), squeezed(maze, 100)
    assert (twice.round_ms, twice.items[1].appears_ms) == (10_000, 150_000)
    assert (utmost.round_ms, utmost.frozen_for_ms, utmost.hunt_steps) == (1000, 24_000, 24)


def test_the_forecast_speaks_of_no_pieces(tmp_path):
    run_contest("init", "--game", "water-2018", "--teams", "2", "--problems", "8", cwd=tmp_path)
    forecast = run_contest("rehearse", "contest.toml", "--drawers", "0", cwd=tmp_path).stdout
    assert "the chief enters every move" in forecast
    assert "piece" not in forecast
    assert "paper" not in forecast
