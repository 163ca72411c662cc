import json

import pytest
from msgspec.structs import replace

from contest.audit.auditor import read_audit
from contest.audit.reader import LogReader
from contest.events.setup import Hall as Public
from contest.projections.public import public_standings
from contest.referee.batch import Batch
from contest.referee.codec import codec_of
from contest.rulings.update import UpdateFromFiles
from tests.support.hall import command
from tests.support.processes import create_contest, on_store
from tests.support.rulings import rule

TWO_ROOMS = {"rooms": ["A", "B"], "teams": 4}


def rounds(hall):
    events = (json.loads(line) for line in hall.referee.lines)
    played = (each for each in events if each["event"]["type"] == "round_played")
    return [(each["time"] // 1000, each["event"].get("room", "")) for each in played]


def test_rounds_are_recorded_at_their_instants_by_whoever_comes_next(water):
    hall = water(rules={"duration_ms": 40_000})
    hall.seconds = 15
    hall.do("pause_clock")
    hall.seconds = 115
    hall.do("resume_clock")
    hall.wait(1000)
    assert [time for time, _ in rounds(hall)] == [10, 120, 130, 140]
    assert json.loads(hall.referee.lines[-1])["event"]["type"] == "play_ended"


def test_an_early_end_plays_no_round_and_more_time_takes_the_extra_ones_away(water):
    hall = water(teams=1)
    hall.wait(19)
    hall.do("end_play")
    hall.wait(100)
    assert hall.scores() == [10 + 3 * 10]
    hall.do("extend_clock", seconds=60)
    assert hall.scores() == [10]
    hall.wait(1)
    assert hall.scores() == [20]


def test_guests_and_the_disqualified_share_and_a_late_team_begins_at_the_start(water):
    hall = water(teams=3)
    hall.do("disqualify", team=1, reason="A calculator")
    hall.do("edit_team", team=2, guest=True)
    hall.do("withdraw_team", team=3)
    hall.wait(10)
    hall.do("add_team", team=4, name="Late")
    hall.do("end_play")
    assert hall.scores() == [5 + 9, 5 + 9, 0, 9]


def test_rooms_of_one_world_have_one_clock_and_close_one_by_one(water):
    hall = water(**TWO_ROOMS)
    assert hall.send("pause_clock", room="A").code == "one_clock"
    assert hall.send("end_play", by="lead-1").code == "one_clock"
    hall.wait(10)
    assert (rounds(hall), hall.scores()) == ([(10, "")], [2] * 4)
    hall.do("end_play")
    hall.do("close_desk", by="lead-1")
    assert [clock.phase for clock in hall.state.clock.rooms.values()] == ["closed", "last_call"]


def test_each_room_of_a_maze_has_its_own_rounds(maze):
    hall = maze(started=False, **TWO_ROOMS)
    hall.do("start_clock", by="lead-1")
    hall.wait(5)
    hall.do("start_clock", by="lead-2")
    hall.wait(36)
    assert rounds(hall) == [(20, "A"), (25, "B"), (40, "A")]


def test_a_team_that_has_moved_stays_in_its_room_unless_the_world_is_one(maze, water):
    apart, together = maze(**TWO_ROOMS), water(**TWO_ROOMS)
    move = apart.move(1, "east", vouch=["on_paper"]).seq
    refused = apart.send("edit_team", team=1, room="B")
    assert (refused.code, refused.dependents) == ("has_dependents", (move,))
    apart.do("edit_team", team=3, room="B")
    assert [world.snapshot.teams for world in apart.state.worlds.values()] == [(1,), (2, 3, 4)]
    together.move(1, "north", vouch=["on_paper"])
    together.do("edit_team", team=1, room="B")
    assert together.team(1).player["row"] == 1


def test_a_practice_has_its_own_chance_and_leaves_nothing(plots):
    hall, twin = plots(started=False), plots()
    hall.do("start_practice"), hall.do("start_clock")
    hall.wait(30), twin.wait(30)
    assert hall.scores() != twin.scores()
    hall.move(1, {"type": "claim", "plot": 1}, vouch=["on_paper"])
    hall.do("add_team", team=4, name="Late")
    hall.do("end_practice"), hall.do("start_clock")
    hall.wait(30)
    assert hall.scores()[:3] == twin.scores()
    assert hall.scores()[3] > 0
    assert read_audit(LogReader(hall.referee.lines)).ok


def test_each_contest_draws_its_own_seed(redis_url, contest_id, water):
    seeds = set()
    for each in (contest_id, f"{contest_id}-2"):
        create_contest(redis_url, replace(water().state.setup, id=each))
        (line,) = on_store(redis_url, lambda store, each=each: store.log(each).read(0))
        seeds.add(json.loads(line)["event"]["seed"])
    assert [len(seed) for seed in seeds] == [32, 32]


def test_a_freeze_keeps_the_scores_while_the_rounds_go_on(water):
    public = Public(standings="live", freeze_ms=35_000)
    hall = water(teams=1, hall=public, rules={"duration_ms": 60_000})
    hall.wait(50)
    assert (hall.scores(), public_standings(hall.state, 50_000).standings[0].score) == ([50], 20)


def test_a_preview_can_be_confirmed_after_a_round(water):
    hall = water()
    move = hall.move(1, "north", vouch=["on_paper"]).seq
    undo, effects = command("undo", codec_of(hall.state.game), seq=move, reason="No"), set()
    for _ in range(2):
        hall.wait(10)
        batch = Batch(hall.state, hall.state.time)
        batch.judge("chief", undo)
        effects.add(batch.effect())
    assert len(effects) == 1


@pytest.mark.parametrize(("started", "code"), [(False, None), (True, "play_started")])
def test_the_world_can_be_changed_only_before_play(water, started, code):
    hall = water(started=started)
    bad, good = ({"world": json.dumps({"flows": [[7]], "start": [n, 1]})} for n in (2, 1))
    assert hall.send("change_settings", settings=bad).code == (code or "bad_setting")
    assert hall.send("change_settings", settings=good).code == code
    assert hall.team(1).player["row"] == (2 if started else 1)


def test_a_renamed_maze_room_keeps_its_clock_and_its_world_whoever_moves_in(maze):
    hall = maze(started=False, **TWO_ROOMS)
    hall.do("start_clock", room="B")
    hall.move(2, "east", vouch=["on_paper"])
    hall.wait(25)
    files, seat = hall.state.files, {"room": "X", "swapper": "swapper-2", "drawer": "drawer-2"}
    teams = tuple(team if team.number == 3 else replace(team, **seat) for team in files.teams)
    files = replace(files, teams=teams, rooms=(files.rooms[0], replace(files.rooms[1], name="X")))
    rule(hall, UpdateFromFiles(id="rename", files=files))
    hall.wait(15)
    assert (rounds(hall), hall.scores()) == ([(20, "B"), (40, "X")], [0, 10, 0, 0])
    assert hall.state.worlds["X"].snapshot.teams == (1, 2, 4)
    assert read_audit(LogReader(hall.referee.lines)).ok
