from contest.events.setup import Desks
from tests.support.hall import Hall


def test_the_end_is_recorded_at_its_instant_however_late_it_is_noticed(hall):
    hall.referee.pass_time(9_000_000)
    assert (hall.state.clock.phase, hall.state.time) == ("last_call", 5_400_000)


def test_before_the_start_some_time_must_remain():
    hall = Hall(started=False)
    assert hall.send("extend_clock", seconds=-5400).code == "wrong_phase"
    hall.do("extend_clock", seconds=-5399)
    assert hall.state.clock.remaining_at(0) == 1000


def test_moving_the_end_to_the_present_ends_play(hall):
    hall.seconds = 400
    hall.do("extend_clock", seconds=-5000)
    assert hall.state.clock.phase == "last_call"


def test_the_hall_is_closed_once_every_checker_and_drawer_is():
    hall = Hall(desks=Desks(checkers=2))
    hall.do("end_play")
    for desk in ("checker-1", "checker-2", "drawer-1"):
        assert hall.state.clock.phase == "last_call"
        hall.do("close_desk", desk, desk=desk)
    assert hall.state.clock.phase == "closed"


def test_only_the_chief_closes_other_desks(hall):
    hall.do("end_play")
    assert hall.send("close_desk", "drawer-1").code == "wrong_desk"
    assert hall.send("close_desk", "drawer-1", desk="checker-1").code == "wrong_desk"
