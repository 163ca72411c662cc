"""In a world, a score moves with rounds, other teams' play, corrections and the end."""

import asyncio
from random import Random

import pytest

from contest.audit.moments import AtClock, AtSeq
from contest.audit.reader import LogReader, fold_in
from contest.audit.replay import read_replay
from contest.history.compare import read_comparison
from contest.history.explain import explanation_of, read_explanation
from contest.history.plots import plots_of
from contest.history.steps import read_steps, read_story, stories_of
from contest.history.timeline import read_timeline, timeline_of
from contest.projections.standings import score_of
from tests.support.hall import Hall
from tests.support.trial_games import BuggyPlots, Plots, installing
from tests.world.test_failing_games import Flood, claim, restart
from tests.world.test_model import GAMES, play_a_day

WATER = {"flows": [[30, 12], [6, 10]], "start": [2, 2], "extra_rounds": 3}
MAZE = {"map": ["...."], "start": [1, 1], "items": [{"at": [1, 1], "points": 10}]}


class Envy(Plots):
    """A score that begins at 50, and follows the time, the team's problems and all the plots."""

    def score(self, world, team, now):
        envy = sum(farmer.plot for farmer in world.players.values()) + now.time // 7000
        return 50 + super().score(world, team, now) - envy - len(now.solved[team])


def told(hall, team, **options):
    lines = read_timeline(LogReader(hall.referee.lines), team, **options).lines
    return [(line.text, line.points) for line in lines]


def scores_by_seq(lines):
    reader, scores = LogReader(lines), {}
    for record in reader.upcoming():
        fold_in(state := reader.state, record)
        scores[record.seq] = {n: score_of(state, team) for n, team in state.teams.items()}
    return scores


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize(("name", "game"), [*((name, Plots) for name in GAMES), ("plots", Envy)])
def test_every_point_is_credited_to_the_record_that_made_it(name, game, seed):
    with installing(game):
        hall = play_a_day(name, random := Random(seed))
        hall.send("resume_clock")
        hall.wait(400)
        hall.move(1, GAMES[name][1][-1], vouch=["its_turn", "on_paper", "queued_in_time"])
        hall.do("adjust_score", team=2, points=-3, reason="x")
        hall.send("withdraw_team", team=3, reason="x")
        lines, state = hall.referee.lines, hall.state
        scores, steps = scores_by_seq(lines), list(read_steps(LogReader(lines)))
        for step in steps[1:]:
            before, after = scores[step.record.seq - 1], scores[step.record.seq]
            gains = {n: after[n] - before.get(n, 0) for n in after}
            assert {n: step.moved.get(n, 0) for n in after} == gains
        for team, story in stories_of(steps, state.teams).items():
            timeline = timeline_of(state, team, story)
            assert timeline == timeline_of(state, team, read_story(LogReader(lines), team))
            assert sum(line.points for line in timeline.lines) == scores[state.seq][team]
            why = explanation_of(state, team, story)
            parts = {part.source: part.points for part in why.world.parts}
            assert parts.get("start") == (50 if game is Envy and team < 5 else None)
            assert sum(parts.values()) == why.world.score
            rest = sum(why.problems.values()) + sum(line.points for line in why.adjustments)
            assert why.world.score + rest == why.score
        first, last = sorted(random.sample(range(2, state.seq), 2))
        changes = read_comparison(LogReader(lines), AtSeq(first), AtSeq(last)).changes
        assert changes
        for change in changes:
            gain = scores[last][change.team] - scores[first].get(change.team, 0)
            assert sum(line.points for line in change.entries) == gain


def test_rounds_in_a_row_are_one_line_and_the_end_and_last_visits_have_their_own():
    hall = Hall(game="water-2018", teams=2, world=WATER)
    hall.wait(30)
    hall.move(1, "north", vouch=["on_paper"])
    hall.wait(10)
    hall.do("end_play")
    hall.move(2, "north", vouch=["on_paper", "queued_in_time"])
    lines = told(hall, 1)
    assert [points for _, points in lines] == [0, 15, 0, 12, 36, -18]
    assert (lines[1][0], lines[3][0]) == ("Rounds 1 to 3.", "Round 4.")
    assert lines[-1][0].startswith("Move: Step, north, last visit, team 2")
    world = read_explanation(LogReader(hall.referee.lines), 1).world
    assert [(p.source, p.points) for p in world.parts] == [
        ("rounds", 27),
        ("other", -18),
        ("end", 36),
    ]
    assert [mark.at for mark in world.picture.marks] == [(1, 2)]


def test_a_failed_round_is_shown():
    with installing(BuggyPlots):
        hall = Hall(game="plots", teams=1)
        hall.wait(40)
        texts = [text for text, _ in told(hall, 1)]
    assert texts[1:] == ["Round 1.", "Round 2, in which the game failed.", "Rounds 3 to 4."]


def test_a_mended_round_gives_its_points_and_tells_the_moves_that_it_undid():
    with installing(BuggyPlots):
        hall = Hall(game="plots", teams=1)
        hall.earn(1, 1), hall.wait(20)
        move = hall.move(1, claim(3)).seq
    with installing(Flood):
        restart(hall)
        (before,) = hall.scores()
        seq = hall.do("play_failed_rounds", reason="Mended", with_dependents=True)
        *_, (undone, _), (mended, points) = told(hall, 1)
        assert points == hall.scores()[0] - before > 0
    assert undone.endswith(f"Undone by #{seq}.")
    assert f"Undone by it: #{move} (Move: claim, plot 3)" in mended


@pytest.mark.parametrize("practice", [False, True])
def test_a_round_belongs_to_its_very_instant_on_its_own_rooms_clock(practice):
    hall = Hall(game="maze-2023", world=MAZE, teams=2, rooms=["A", "B"], started=False)
    if practice:
        hall.do("start_practice")
        hall.do("start_clock")
        hall.wait(65)
        hall.do("end_practice")
    hall.do("start_clock", room="A")
    hall.wait(25)
    hall.do("start_clock", room="B")
    hall.wait(65)
    for ms, points in [(19_999, 0), (20_000, 10)]:
        for team, room in [(1, "A"), (2, "B")]:
            lines = told(hall, team, moment=AtClock(ms))
            assert lines[1:] == [("Round 1.", 10)] * bool(points)
            replay = read_replay(LogReader(hall.referee.lines), AtClock(ms, room))
            assert replay.teams[team - 1].score == points
    assert told(hall, 2)[1:] == [("Round 1.", 10)]  # The later rounds gave it nothing.


@pytest.mark.parametrize("name", ["water-2018", "plots"])
def test_plots_follow_the_true_scores(name):
    with installing(Envy):
        hall = Hall(game=name, rules={"duration_ms": 900_000})
        true = [hall.scores()[0]]
        for _ in range(5):
            hall.wait(10)
            true.append(hall.scores()[0])
        reader = LogReader(hall.referee.lines)
        plots = asyncio.run(plots_of(reader.state, list(read_steps(reader))))
    assert next(line.scores for line in plots.lines if line.team == 1) == true
