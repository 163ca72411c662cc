import pytest

from contest.projections.review import review_list
from contest.projections.views import unchecked_view
from tests.support.disputes import grid
from tests.support.hall import Hall


@pytest.fixture
def hall():
    hall = Hall(rules={"paper_check": "required"})
    hall.earn(1, 1, 2)
    hall.draw(1, 1)
    return hall


def unchecked(hall):
    view = unchecked_view(hall.state, "drawer-1")
    return [(each.team, each.sheet) for each in view.sheets], view.cards


def kinds(hall):
    return [item.kind for item in review_list(hall.state)]


def test_papers_are_unchecked_until_compared_and_again_when_they_change(hall):
    assert unchecked(hall) == ([(1, 1)], [1])
    assert kinds(hall) == ["unchecked_sheet", "unchecked_card"]
    hall.do("check_paper", "drawer-1", team=1, sheet=1, grid=grid("1234"))
    hall.do("check_card", "drawer-1", team=1, solved=[2, 1])
    assert (unchecked(hall), kinds(hall)) == (([], []), [])
    hall.draw(1, 2)
    assert unchecked(hall) == ([(1, 1)], [])
    hall.earn(1, 3)
    assert unchecked(hall) == ([(1, 1)], [1])


def test_a_cards_difference_lasts_until_the_log_is_mended(hall):
    hall.do("check_card", team=1, solved=[1, 3])
    assert review_list(hall.state)[0].problems == (2, 3)
    hall.do(
        "amend",
        seq=4,
        command={"type": "check_answer", "team": 1, "problem": 3, "correct": True},
        reason="r",
    )
    assert kinds(hall) == ["unchecked_sheet"]


def test_reviewing_a_late_draw_does_not_excuse_its_unchecked_sheet(hall):
    hall.do("check_card", team=1, solved=[1, 2])
    hall.seconds = 6000
    late = hall.draw(1, 2, vouch=["entered_late"]).seq
    hall.do("close_desk")
    hall.do("mark_reviewed", seq=late, reason="r")
    assert (kinds(hall), hall.send("finalise").code) == (["unchecked_sheet"], "review_open")
    hall.do("mark_reviewed", seq=late, reason="r")
    assert hall.send("finalise").warning_details[0].teams == (2, 3)


def test_a_piece_adopted_from_paper_cannot_be_drawn_again(hall):
    hall.do("check_paper", team=1, sheet=1, grid=grid("1234", "4567"))
    adopt = {"team": 1, "sheet": 1, "reason": "r"}
    assert "left to draw: 2" in hall.send("adopt_paper", **adopt).warnings[0]
    assert hall.send("adopt_paper", problems=[1], **adopt).code == "already_drawn"
    assert hall.send("adopt_paper", problems=[3], **adopt).code == "not_solved"
    assert hall.send("adopt_paper", problems=[2], **adopt).warnings == ()
    assert (hall.draw(1, 2, sheet=2).code, hall.team(1).pieces) == ("already_drawn", [])
