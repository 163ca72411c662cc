import pytest

from contest.events.setup import Rules
from tests.support.hall import Hall


def with_a_spent_turn(hall):
    hall.earn(1, 1, 2, 3, 4, 5)
    return [hall.draw(1, n).seq for n in (1, 2, 3)]


def test_a_fourth_draw_waits_unless_the_drawer_vouches(hall):
    with_a_spent_turn(hall)
    refusal = hall.draw(1, 4)
    assert (refusal.code, refusal.lifted_by) == ("must_requeue", ("its_turn",))
    assert hall.draw(1, 4, vouch=["its_turn"]).ok


def test_with_recorded_queues_a_vouch_counts_for_nothing():
    hall = Hall(rules=Rules(queues="recorded"))
    with_a_spent_turn(hall)
    hall.do("join_queue", team=2, desk="drawer-1")
    refusal = hall.draw(1, 4, vouch=["its_turn"])
    assert (refusal.code, refusal.lifted_by) == ("must_requeue", ())


@pytest.mark.parametrize(("seconds", "accepted"), [(119.999, False), (120, True)])
def test_a_turn_lapses_on_the_instant(hall, seconds, accepted):
    with_a_spent_turn(hall)
    hall.seconds = seconds
    assert hall.draw(1, 4).ok is accepted


def test_a_turn_does_not_lapse_in_a_pause(hall):
    with_a_spent_turn(hall)
    hall.do("pause_clock")
    hall.seconds = 1000
    assert hall.draw(1, 4).code == "must_requeue"


def test_an_undone_draw_goes_back_to_its_turn(hall):
    first, *_ = with_a_spent_turn(hall)
    hall.do("undo", seq=first, reason="slip")
    assert [hall.draw(1, n).code for n in (4, 5)] == [None, "must_requeue"]


def test_a_late_entry_with_no_time_touches_no_turn_or_queue(hall):
    hall.earn(1, 1)
    hall.do("join_queue", team=1, desk="drawer-1")
    assert hall.draw(1, 1, vouch=["entered_late"]).ok
    desk = hall.state.desks["drawer-1"]
    assert (desk.queue, desk.turn) == ((1,), None)


def test_an_undone_last_check_is_free_again(hall):
    hall.do("join_queue", team=1, desk="checker-1")
    hall.seconds = 5400
    last = hall.do("check_answer", team=1, problem=1, correct=False)
    assert hall.send("check_answer", team=1, problem=1, correct=True).code == "queue_closed"
    hall.do("undo", seq=last, reason="slip")
    assert hall.send("check_answer", team=1, problem=1, correct=True).ok


def test_more_time_forgets_last_visits_and_reopens_desks(hall):
    check = {"team": 1, "problem": 1, "correct": False, "vouch": ["queued_in_time"]}
    hall.seconds = 5400
    hall.do("check_answer", **check)
    hall.do("close_desk")
    hall.do("extend_clock", seconds=60)
    hall.seconds = 5460
    assert [hall.send("check_answer", **check).code for _ in "12"] == [None, "queue_closed"]
