import pytest

from contest.projections.review import review_list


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
