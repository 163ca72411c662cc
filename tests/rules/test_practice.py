from random import Random

import msgspec
import pytest

from contest.audit.moments import moment_of
from contest.audit.reader import LogReader
from contest.audit.replay import read_replay
from contest.history.explain import read_explanation
from contest.history.timeline import read_timeline
from contest.referee.offline import OfflineReferee
from tests.support.chaos import WEIGHTS, random_command, random_setup
from tests.support.hall import Hall, command
from tests.support.invariants import everything_shown

STAYS = {"add_team", "edit_team", "rename_team", "withdraw_team", "move_teams", "move_problems"}
STAYS |= {"correct_answer", "correct_problem", "change_settings", "arrange_rooms"}
STAYS |= {"change_problem_list", "start_practice", "end_practice"}


@pytest.fixture
def hall():
    hall = Hall(started=False)
    hall.do("start_practice")
    hall.do("start_clock")
    return hall


def timeless(value):
    if isinstance(value, dict):
        return {key: timeless(each) for key, each in value.items() if key not in ("seq", "time")}
    return [timeless(each) for each in value] if isinstance(value, list | tuple) else value


@pytest.mark.parametrize("seed", range(10))
def test_whatever_is_played_in_practice_is_gone_when_it_ends(seed):
    random = Random(seed)
    referee = OfflineReferee(random_setup(random, duration_s=200))
    referee.submit("chief", command("adjust_score", team=1, points=7, reason="Before it"), 0)
    before = timeless(msgspec.to_builtins(everything_shown(referee.state)))
    assert referee.submit("chief", command("start_practice"), 0).ok
    play = {kind: weight for kind, weight in WEIGHTS.items() if kind not in STAYS}
    for second in range(300):
        by, fields = random_command(random, referee.state, play)
        referee.submit(by, command(**fields), second * 1000)
    assert referee.submit("chief", command("end_practice"), 300_000).ok
    assert timeless(msgspec.to_builtins(everything_shown(referee.state))) == before


def test_it_starts_only_before_play_and_ends_even_when_final(hall):
    assert hall.send("start_practice").code == Hall().send("start_practice").code == "wrong_phase"
    for step in ("end_play", "close_desk", "finalise", "end_practice"):
        hall.do(step)
    assert (hall.state.clock.phase, hall.send("end_practice").code) == ("ready", "wrong_phase")


def test_changes_to_teams_problems_and_keys_stay(hall):
    hall.do("add_team", team=4, name="Late")
    hall.earn(4, 1)
    hall.do("withdraw_team", team=3)
    hall.do("correct_problem", problem=1, answer="3/4")
    hall.do("replace_key", desk="drawer-1")
    hall.do("end_practice")
    assert (hall.team(4).solved, hall.team(3).withdrawn) == ([], True)
    assert (hall.state.problems[1].answer, hall.state.key_generations["drawer-1"]) == ("3/4", 1)


def test_problems_added_in_practice_are_dealt_at_the_real_start():
    hall = Hall(started=False)
    hall.do("change_problem_list", keep=6)
    hall.do("start_practice")
    hall.do("change_problem_list", keep=6, added=[{"number": 7, "piece": "1234"}])
    hall.do("end_practice")
    assert hall.team(1).hand == [1, 2, 3, 4, 5, 6, 7]


def test_nothing_made_in_practice_can_count_afterwards(hall):
    [entry], refusal = hall.earn(1, 1), hall.draw(1, 2).seq
    hall.do("end_practice")
    hall.do("start_clock")
    offline = {"team": 1, "problem": 3, "correct": True, "vouch": ["entered_late"]}
    late = hall.send("check_answer", "checker-1", practice=True, **offline)
    assert (late.code, hall.state.flagged) == ("practice_over", {})
    assert hall.send("undo", seq=entry, reason="r").code == "not_undoable"
    for seq in (refusal, late.seq):
        assert hall.send("overrule", seq=seq, reason="r").code == "not_overrulable"


def test_a_teams_history_and_clock_times_leave_the_practice_out(hall):
    hall.earn(1, 1)
    hall.draw(1, 1)
    hall.do("adjust_score", team=1, points=5, reason="r")
    hall.seconds = 600
    hall.do("end_practice")
    start = hall.do("start_clock")
    hall.seconds = 660
    [check] = hall.earn(1, 2)
    hall.seconds = 900
    draw = hall.draw(1, 2).seq
    lines = hall.referee.lines
    assert [line.seq for line in read_timeline(LogReader(lines), 1).lines] == [start, check, draw]
    explanation = read_explanation(LogReader(lines), 1)
    assert ([d.seq for d in explanation.sheets[0].draws], explanation.adjustments) == ([draw], [])
    assert read_replay(LogReader(lines), moment_of(None, "2:00")).seq == check
