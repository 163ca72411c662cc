"""A game is anybody's code. Whatever it does, checks and swaps go on and no record is lost."""

import json
import os

import pytest

from contest import Refusal
from contest.audit.auditor import read_audit
from contest.audit.reader import LogReader
from contest.errors import GameChangedError, GameError
from contest.projections.world_views import failure_of, world_view
from contest.referee.folding import fold
from tests.support.docs import ROOT
from tests.support.hall import Hall, sample_setup
from tests.support.processes import Api, create_contest, run_contest, wait_until, web_server
from tests.support.trial_games import BuggyPlots, Plots, RicherPlots, installing, package_folder


def claim(plot):
    return {"type": "claim", "plot": plot}


def restart(hall):
    hall.state = hall.referee.state = fold(hall.referee.lines)


def test_a_move_that_raises_records_nothing_and_names_its_line():
    with installing(BuggyPlots):
        hall = Hall(game="plots")
        with pytest.raises(GameError, match=r"move\(\): ZeroDivisionError.*line \d+ of tests"):
            hall.move(1, claim(7), vouch=["on_paper"])
        assert hall.state.seq == len(hall.referee.lines) == 2


def test_a_round_that_raised_is_played_in_its_place_once_the_game_is_mended():
    def day(hall):
        hall.earn(1, 1)
        hall.move(1, claim(3))
        hall.wait(25)
        hall.earn(2, 1)
        hall.move(2, claim(4))
        hall.wait(10)
        return hall

    with installing(BuggyPlots):
        hall = day(Hall(game="plots"))
        assert "round(): KeyError" in hall.state.failed_rounds[0][1]
        with pytest.raises(GameError):
            hall.send("play_failed_rounds", reason="Not yet mended")
    with installing(Plots):
        restart(hall)
        right = day(Hall(game="plots")).scores()
        assert hall.scores() != right
        hall.do("play_failed_rounds", reason="Mended")
        assert hall.scores() == right
        assert hall.send("play_failed_rounds", reason="Again").code == "no_failed_rounds"
        assert read_audit(LogReader(hall.referee.lines)).findings == []


class Flood(Plots):
    def move(self, world, team, move, now):
        is_flooded = world.players[team].crop > 50_000
        return Refusal("taken") if is_flooded else super().move(world, team, move, now)

    def round(self, world, now):
        flooded = {1: type(world.players[1])(crop=99_000)} if now.round == 2 else {}
        return super().round(world, now).with_players(flooded)


def test_moves_that_a_mended_round_rules_out_fall_only_if_the_chief_says_so():
    with installing(BuggyPlots):
        hall = Hall(game="plots")
        hall.earn(1, 1), hall.wait(20)
        move = hall.move(1, claim(3)).seq
    with installing(Flood):
        restart(hall)
        assert hall.send("play_failed_rounds", reason="Mended").dependents == (move,)
        hall.do("play_failed_rounds", reason="Mended", with_dependents=True)
        assert (hall.team(1).moves_left, hall.team(1).player["plot"]) == (3, 0)
        assert read_audit(LogReader(hall.referee.lines)).findings == []


def test_finalising_warns_of_rounds_that_failed():
    with installing(BuggyPlots):
        hall = Hall(game="plots")
        hall.wait(20), hall.do("end_play"), hall.do("close_desk")
        assert "rounds_failed" in [each.kind for each in hall.send("finalise").warning_details]


class NoEnd(Plots):
    def score(self, world, team, now):
        return 0.5 if now.over else super().score(world, team, now)

    def picture(self, world, reader, now):
        return None if now.over else super().picture(world, reader, now)


def test_scores_that_the_game_cannot_give_stop_no_desk_and_are_never_final():
    with installing(NoEnd):
        hall = Hall(game="plots", hall={"standings": "live", "until": "reveal"})
        hall.do("end_play")
        hall.do("check_answer", team=1, problem=1, correct=True, vouch=["queued_in_time"])
        hall.do("close_desk")
        assert "whole number" in failure_of(hall.state, 0).cause
        assert world_view(hall.state, "", "public", 0).failed
        with pytest.raises(GameError):
            hall.send("finalise")
        with pytest.raises(GameError):
            read_audit(LogReader(hall.referee.lines))


@pytest.mark.parametrize("changed", [RicherPlots, BuggyPlots])
@pytest.mark.parametrize("read", [fold, lambda lines: read_audit(LogReader(lines))])
def test_a_replay_stops_where_the_installed_game_first_differs(plots, changed, read):
    hall = plots()
    hall.wait(30)
    with installing(changed), pytest.raises(GameChangedError, match="stops at seq 4"):
        read(hall.referee.lines)


class OtherEnd(Plots):
    def score(self, world, team, now):
        return super().score(world, team, now) + now.over


def test_final_results_hold_the_game_to_its_last_scores(plots):
    hall = plots()
    hall.do("end_play"), hall.do("close_desk")
    final = hall.do("finalise")
    with installing(OtherEnd), pytest.raises(GameChangedError, match=f"seq {final}"):
        fold(hall.referee.lines)


def with_package(folder, game):
    return {"PYTHONPATH": os.pathsep.join(map(str, (package_folder(folder, game), ROOT)))}


def test_without_its_package_a_log_names_the_game_and_the_version(tmp_path):
    installed = with_package(tmp_path / "site", Plots)
    run_contest("init", tmp_path, "--game", "plots", "--teams", 2, **installed)
    log, start = tmp_path / "log.jsonl", json.dumps({"at": 0, "type": "start_clock"})
    run_contest("play", tmp_path / "contest.toml", "-", "--log", log, input=start, **installed)
    assert run_contest("replay", log, **installed).returncode == 0
    for arguments in (("replay", log), ("restore", log)):
        ran = run_contest(*arguments, CONTEST_DATA=tmp_path / "data")
        assert ran.returncode == 2
        assert "'plots'" in ran.stderr
        assert "trial-games 1.2" in ran.stderr


def test_a_server_plays_rounds_by_itself_and_raises_alarms(tmp_path, redis_url, contest_id):
    with installing(BuggyPlots):
        setup = sample_setup(contest_id, game="plots", world={"round_ms": 1000})
        keys = create_contest(redis_url, setup)
    installed = with_package(tmp_path / "site", BuggyPlots)
    with web_server(redis_url, tmp_path / "web.log", **installed) as server:
        api = Api(server.url, contest_id, keys)
        with api.http, api.follow("/world", by=None) as worlds:
            api.do("start_clock")
            assert any(world["round"] >= 3 for _, world in worlds)
            reply = api.send("make_move", "drawer-1", team=1, move=claim(7), vouch=["on_paper"])
            assert (reply.status_code, reply.json()["code"]) == (422, "game_failed")
            api.do("check_answer", "checker-1", team=1, problem=1, correct=True)
            kinds = wait_until(lambda: {a["kind"] for a in api.get("/alarms").json()["alarms"]})
            assert {"move_failed", "rounds_failed"} <= kinds
            assert b"make_move" not in api.get("/events").content
