import cProfile

import pytest

from contest.projections.review import review_list
from tests.support.hall import Hall


def kinds_to_review(hall):
    return [item.kind for item in review_list(hall.state)]


def a_check(**fields):
    return {"type": "check_answer", "team": 1, "problem": 1, "correct": True} | fields


@pytest.mark.parametrize(("seconds", "code"), [(119.999, None), (120, "ask_the_chief")])
def test_a_desk_may_undo_for_two_minutes(hall, seconds, code):
    seq = hall.do(by="checker-1", **a_check())
    hall.seconds = seconds
    assert hall.send("undo", "checker-1", seq=seq, reason="slip").code == code


def test_dependents_are_followed_through_swaps(hall):
    (check,) = hall.earn(1, 1)
    swap = hall.do("swap_problem", team=1, problem=1, solved=True)
    (next_check,) = hall.earn(1, 8)
    draw = hall.draw(1, 8).seq
    assert hall.send("undo", seq=check, reason="wrong").dependents == (swap, next_check, draw)
    hall.do("undo", seq=check, reason="wrong", with_dependents=True)
    assert (hall.team(1).hand, hall.team(1).score) == ([1, 2, 3, 4, 5, 6, 7], 0)


def test_swaps_that_rest_on_each_other_are_undone_together(hall):
    give_up = {"team": 1, "solved": False, "vouch": ["on_paper"]}
    one = hall.do("swap_problem", problem=8, handed=9, **give_up)
    other = hall.do("swap_problem", problem=9, handed=8, **give_up)
    assert hall.send("undo", seq=one, reason="slip").dependents == (other,)


def test_an_amendment_that_is_refused_leaves_the_old_entry_standing(hall):
    (seq,) = hall.earn(1, 1)
    refusal = hall.send("amend", seq=seq, reason="slip", command=a_check(problem=9))
    assert (refusal.code, hall.team(1).solved) == ("not_in_hand", [1])


def test_an_amended_swap_keeps_the_slip_that_changed_hands(hall):
    seq = hall.do("swap_problem", team=1, problem=1, solved=False, handed=11)
    new = {"type": "swap_problem", "team": 1, "problem": 2, "solved": False}
    assert hall.send("amend", seq=seq, reason="slip", command=new).problem == 11


def test_amending_a_check_away_leaves_its_draw_unconfirmed(hall):
    (seq,) = hall.earn(1, 1)
    hall.draw(1, 1)
    hall.do("amend", seq=seq, reason="slip", command=a_check(team=2))
    assert (hall.team(1).score, kinds_to_review(hall)) == (16, ["unconfirmed"])


def test_a_second_amendment_does_not_hide_a_late_one(hall):
    seq = hall.do(by="checker-1", **a_check())
    hall.seconds = 120
    for team in (2, 3):
        seq = hall.do("amend", "checker-1", seq=seq, reason="slip", command=a_check(team=team))
        assert kinds_to_review(hall) == ["late_amendment"]
    hall.do("mark_reviewed", seq=seq, reason="seen")
    assert kinds_to_review(hall) == []
    assert hall.send("mark_reviewed", seq=seq, reason="seen").code == "not_in_review"


def test_a_refused_late_entry_is_reviewed_until_it_is_overruled(hall):
    for problem in (1, 2, 3, 4):
        hall.do("swap_problem", team=1, problem=problem, solved=False)
    refusal = hall.send("swap_problem", team=1, problem=5, solved=False, vouch=["entered_late"])
    assert (refusal.code, kinds_to_review(hall)) == ("give_up_limit", ["late_refusal"])
    assert hall.send("overrule", seq=refusal.seq, reason="it happened").problem == 12
    assert kinds_to_review(hall) == []


def check(hall, team=1, problem=1, **fields):
    return hall.do("check_answer", "checker-1", team=team, problem=problem, correct=False, **fields)


def undo(hall, seq, by="checker-1", **fields):
    return hall.send("undo", by, seq=seq, reason="A typing mistake", **fields)


def test_each_phone_on_a_card_undoes_its_own_latest_entry(hall):
    mine, theirs = check(hall, device="mine"), check(hall, device="theirs")
    assert undo(hall, theirs, device="mine").code == undo(hall, mine).code == "ask_the_chief"
    assert undo(hall, mine, device="mine").ok


def test_an_undo_made_offline_is_taken_late_and_goes_on_the_review_list(hall):
    seq = check(hall)
    hall.seconds = 120
    assert undo(hall, seq).code == "ask_the_chief"
    late = undo(hall, seq, vouch=["entered_late"]).seq
    [item] = review_list(hall.state)
    assert (item.seq, item.kind, item.problem) == (late, "late_undo", 1)


@pytest.mark.parametrize(
    ("undoing", "queue"),
    [({}, (1, 2)), ({"by": "chief"}, (2,)), ({"vouch": ["entered_late"]}, (2,))],
)
def test_only_a_desks_own_undo_gives_back_the_place_in_the_queue(hall, undoing, queue):
    for team in (1, 2):
        hall.do("join_queue", team=team, desk="checker-1")
    assert undo(hall, check(hall), **undoing).ok
    assert hall.state.desks["checker-1"].queue == queue


def test_a_team_that_has_queued_and_left_since_is_not_put_back(hall):
    hall.do("join_queue", team=1, desk="checker-1")
    seq = check(hall)
    for step in ("join_queue", "leave_queue"):
        hall.do(step, team=1, desk="checker-1")
    assert undo(hall, seq).ok
    assert hall.state.desks["checker-1"].queue == ()


def test_a_late_entry_for_a_team_that_does_not_exist_can_be_reviewed(hall):
    late = hall.send("check_answer", team=99, problem=1, correct=True, vouch=["entered_late"])
    assert [(item.kind, item.team) for item in review_list(hall.state)] == [("late_refusal", 99)]
    hall.do("mark_reviewed", seq=late.seq, reason="A typing mistake")
    assert review_list(hall.state) == []


def test_a_log_in_format_1_keeps_its_old_rules(hall):
    hall.state.format = 1
    hall.do("join_queue", team=1, desk="checker-1")
    assert undo(hall, check(hall)).ok
    assert hall.state.desks["checker-1"].queue == ()
    seq, _ = check(hall), hall.earn(1, 1)
    hall.seconds = 120
    assert undo(hall, seq, vouch=["entered_late"]).code == "ask_the_chief"
    late = hall.send("check_answer", team=1, problem=1, correct=False, vouch=["entered_late"])
    assert late.code == "already_solved"


def test_the_vouch_overruled_counts_only_from_the_chief():
    hall = Hall(rules={"give_ups": 0})
    give_up = {"team": 1, "problem": 1, "solved": False, "vouch": ["overruled"]}
    assert hall.send("swap_problem", "swapper-1", **give_up).code == "give_up_limit"
    assert hall.send("swap_problem", **give_up).ok


def test_amending_one_of_thousands_of_wrong_checks_costs_no_more_than_one_of_a_few():
    def calls_after(checks):
        hall = Hall()
        first, *_ = (check(hall) for _ in range(checks))
        again = {"type": "check_answer", "team": 1, "problem": 1, "correct": False}
        with cProfile.Profile() as profile:
            hall.do("amend", "checker-1", seq=first, command=again, reason="r")
        return sum(entry.callcount for entry in profile.getstats())

    assert calls_after(1700) <= calls_after(5)
