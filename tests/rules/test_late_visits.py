"""A late check or draw that says when it was made counts as the visit that it was."""

import pytest

from contest.events.setup import Rules
from contest.projections.review import review_list
from contest.projections.views import desk_view
from tests.support.hall import Hall
from tests.support.rulings import rule

END = 5400
DRAWER, CHECKER = "drawer-1", "checker-1"
WHY = {"reason": "a typo"}


def stocked(**rules):
    hall = Hall(rules=Rules(**rules))
    for team in (1, 2, 3):
        hall.earn(team, 1, 2, 3, 4, 5, 6)
    return hall


@pytest.fixture
def hall():
    return stocked()


def late(seconds, *vouches):
    return {"vouch": ["entered_late", *vouches], "made_ms": seconds * 1000}


def drew(hall, team, *problems, **fields):
    outcomes = [hall.draw(team, n, **{"by": DRAWER} | fields) for n in problems]
    assert all(outcome.ok for outcome in outcomes), outcomes
    return outcomes[-1].seq


def check(hall, team, **fields):
    return hall.send("check_answer", CHECKER, team=team, problem=7, correct=False, **fields)


def join(hall, *teams, desk=DRAWER):
    for team in teams:
        hall.do("join_queue", team=team, desk=desk)


def shown(hall, desk=DRAWER):
    """The queue, and whose turn it is with how many draws left."""
    view = desk_view(hall.state, desk, hall.seconds * 1000)
    return view.queue, view.turn and (view.turn.team, view.turn.draws_left)


def out_of_turn(hall):
    return [item.seq for item in review_list(hall.state) if item.kind == "out_of_turn"]


def test_three_draws_made_offline_spend_the_turn(hall):
    join(hall, 1, 2)
    hall.seconds = 30
    drew(hall, 1, 1, 2, 3, **late(10))
    assert shown(hall) == ((2,), (1, 0))
    assert hall.draw(1, 4).code == "must_requeue"
    assert review_list(hall.state) == []


def test_three_last_draws_made_offline_are_the_last(hall):
    join(hall, 1, 2)
    hall.seconds = END + 60
    drew(hall, 1, 1, 2, 3, **late(END))
    assert hall.draw(1, 4, vouch=["queued_in_time"]).code == "queue_closed"
    assert (hall.draw(2, 1).ok, out_of_turn(hall)) == (True, [])


def test_a_fourth_last_draw_is_reviewed_and_earns_no_fifth(hall):
    hall.seconds = END
    fourth = drew(hall, 1, 1, 2, 3, 4, **late(END))
    assert (out_of_turn(hall), hall.draw(1, 5).code) == ([fourth], "queue_closed")


def test_a_last_check_made_offline_is_the_last_and_a_second_is_reviewed(hall):
    join(hall, 1, desk=CHECKER)
    hall.seconds = END + 60
    assert check(hall, 1, **late(END)).ok
    assert (check(hall, 1).code, out_of_turn(hall)) == ("queue_closed", [])
    assert [check(hall, 1, **late(END)).seq] == out_of_turn(hall)


def test_a_visit_before_the_end_uses_up_the_joining_and_not_the_last_visit(hall):
    join(hall, 1, desk=CHECKER)
    hall.seconds = END + 60
    check(hall, 1, **late(END - 1))
    assert check(hall, 1).code == "queue_closed"
    assert check(hall, 1, vouch=["queued_in_time"]).ok


@pytest.mark.parametrize(("made", "expected"), [(19, ((1,), None)), (20, ((), (1, 2)))])
def test_a_team_that_has_joined_since_keeps_its_place_and_has_no_turn(hall, made, expected):
    hall.seconds = 20
    join(hall, 1)
    hall.seconds = 30
    drew(hall, 1, 1, **late(made))
    assert shown(hall) == expected


@pytest.mark.parametrize(("made", "left"), [(119, 1), (120, 2)])
def test_a_draw_joins_the_turn_that_had_not_lapsed_when_it_was_made(hall, made, left):
    drew(hall, 1, 1)
    hall.seconds = made + 119
    drew(hall, 1, 2, **late(made))
    assert shown(hall) == ((), (1, left))
    hall.seconds = made + 120
    assert shown(hall) == ((), None)


def test_a_draw_from_the_middle_of_a_spent_turn_begins_no_other(hall):
    drew(hall, 1, 1)
    hall.seconds = 20
    drew(hall, 1, 2, 3)
    drew(hall, 1, 4, **late(10))
    assert shown(hall) == ((), (1, 0))


@pytest.mark.parametrize("team", [1, 2])
def test_a_later_turn_is_left_alone(hall, team):
    hall.seconds = 20
    drew(hall, 2, 1, 2)
    drew(hall, team, 3, **late(10))
    assert shown(hall) == ((), (2, 1))


def test_a_later_turn_that_is_over_still_ended_the_earlier_one(hall):
    hall.seconds = 20
    drew(hall, 2, 1)
    hall.do("leave_queue", team=2, desk=DRAWER)
    drew(hall, 1, 1, **late(10))
    assert shown(hall) == ((), None)


@pytest.mark.parametrize("made", [END - 5, END])
def test_another_teams_last_visit_goes_on(hall, made):
    hall.seconds = END - 10
    drew(hall, 2, 1)
    hall.seconds = END
    drew(hall, 2, 2)
    drew(hall, 1, 1, 2, 3, **late(made))
    assert (shown(hall), out_of_turn(hall)) == (((), (2, 1)), [])


def test_one_phones_last_visits_follow_each_other_as_they_did_in_the_hall(hall):
    hall.seconds = END
    drew(hall, 2, 1, device="a", **late(END))
    drew(hall, 1, 1, device="a", **late(END))
    assert [hall.draw(team, 2).code for team in (2, 1)] == ["queue_closed", None]


def test_a_time_to_come_means_now(hall):
    hall.seconds = 10
    drew(hall, 1, 1, **late(END))
    hall.seconds = 130
    assert shown(hall) == ((), None)
    hall.seconds = END
    assert hall.draw(1, 2, vouch=["queued_in_time"]).ok


def test_only_the_latest_end_counts(hall):
    hall.seconds = END
    hall.do("extend_clock", seconds=60)
    hall.seconds = END + 60
    check(hall, 1, **late(END))
    assert check(hall, 1, vouch=["queued_in_time"]).ok


def test_the_time_is_on_the_clock_of_the_teams_own_room():
    hall = Hall(rooms=("A", "B"))
    hall.seconds = 100
    hall.do("end_play", room="B")
    hall.seconds = 200
    fields = {"team": 2, "problem": 1, "correct": False}
    hall.do("check_answer", **fields, **late(100))
    assert hall.send("check_answer", **fields, vouch=["queued_in_time"]).code == "queue_closed"


@pytest.mark.parametrize("vouch", [[], ["entered_late"]])
def test_the_desks_undo_gives_the_place_back(hall, vouch):
    join(hall, 2, 1, desk=CHECKER)
    hall.seconds = END
    seq = check(hall, 1, **late(10)).seq
    hall.do("undo", CHECKER, seq=seq, vouch=vouch, **WHY)
    assert (shown(hall, CHECKER)[0], check(hall, 1).ok) == ((1, 2), True)


@pytest.mark.parametrize(("made", "is_reviewed"), [(9, False), (10, True), (20, False)])
def test_with_recorded_queues_a_draw_past_a_team_that_waited_then_is_reviewed(made, is_reviewed):
    hall = stocked(queues="recorded")
    hall.seconds = 10
    join(hall, 2)
    hall.seconds = 20
    drew(hall, 2, 1)
    hall.seconds = 30
    seq = drew(hall, 1, 1, **late(made))
    assert out_of_turn(hall) == [seq] * is_reviewed


def test_with_recorded_queues_only_the_fourth_draw_of_an_earlier_turn_is_reviewed():
    hall = stocked(queues="recorded")
    join(hall, 1, 2)
    drew(hall, 1, 1)
    hall.seconds = 20
    drew(hall, 2, 1)
    assert [drew(hall, 1, 2, 3, 4, **late(10))] == out_of_turn(hall)


def test_a_last_check_amended_to_another_team_is_that_teams_last(hall):
    join(hall, 1, 2, desk=CHECKER)
    hall.seconds = END
    new = {"type": "check_answer", "team": 2, "problem": 7, "correct": False, "made_ms": END * 1000}
    hall.do("amend", CHECKER, seq=check(hall, 1).seq, command=new, **WHY)
    assert [check(hall, team).code for team in (2, 1)] == ["queue_closed", None]


def test_a_draw_amended_to_another_team_takes_over_the_turn_that_it_began(hall):
    hall.seconds = 10
    place = {"problem": 1, "sheet": 1, "row": 1, "column": 1, "rotation": 0}
    new = {"type": "draw_piece", "team": 2, "made_ms": 9900, **place}
    hall.do("amend", DRAWER, seq=drew(hall, 1, 1), command=new, **WHY)
    assert shown(hall) == ((), (2, 2))


@pytest.mark.parametrize(("paused", "code"), [(False, "queue_closed"), (True, None)])
def test_the_chiefs_amendment_says_when_the_old_entry_was_made(hall, paused, code):
    """A pause that ends play has the end's own time, and its entries are no last visits."""
    hall.seconds = 100
    hall.do("pause_clock" if paused else "end_play")
    seq = check(hall, 1, vouch=["queued_in_time"]).seq
    hall.send("end_play")
    rule(hall, "amend_entry", seq=seq, changes={"correct": True}, **WHY)
    rule(hall, "amend_entry", seq=hall.state.seq, changes={"team": 2}, **WHY)
    fields = {"team": 2, "problem": 8, "correct": False, "vouch": ["queued_in_time", "on_paper"]}
    assert hall.send("check_answer", **fields).code == code


def test_an_amendment_for_the_same_team_an_overrule_and_an_entry_in_time_ignore_it(hall):
    seq = check(hall, 1).seq
    hall.seconds = END
    new = {"type": "check_answer", "team": 1, "problem": 7, "correct": False}
    hall.do("amend", seq=seq, command=new | late(END), **WHY)
    hall.do("overrule", seq=check(hall, 1, made_ms=END * 1000).seq, **WHY)
    hall.do(**new, **late(END, "overruled"))
    assert check(hall, 1, vouch=["queued_in_time"], made_ms=0).ok
    assert check(hall, 1, vouch=["queued_in_time"]).code == "queue_closed"


@pytest.mark.parametrize("format", [1, 2])
def test_an_older_log_ignores_it(hall, format):
    hall.state.format = format
    join(hall, 1)
    drew(hall, 1, 1, **late(0))
    assert shown(hall) == ((1,), None)
