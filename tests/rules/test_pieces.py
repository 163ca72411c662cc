from contest.events.setup import Desks
from tests.support.hall import Hall

JOKER_PIECE = 11  # 5*7|.8.


def test_squares_that_overhang_are_not_drawn(hall):
    hall.earn(1, 1)
    assert hall.draw(1, 1, column=-2).ok
    assert hall.team(1).sheets[0].grid[0] == "4........"


def test_at_least_one_square_must_be_inside(hall):
    hall.earn(1, 1)
    assert hall.draw(1, 1, column=-3).code == "off_sheet"


def test_a_conflict_names_its_cells(hall):
    hall.earn(1, 1, 2)
    hall.draw(1, 1)
    assert hall.draw(1, 2, row=1, column=4).cells == ((1, 4),)
    repeat = hall.draw(1, 2, row=1, column=6)
    assert (repeat.code, repeat.cells) == ("digit_repeats", ((1, 4), (1, 6)))


def test_a_joker_needs_a_digit_only_inside_the_sheet(hall):
    paper = {"vouch": ["on_paper"]}
    assert hall.draw(1, JOKER_PIECE, row=1, **paper).code == "joker_needed"
    assert hall.draw(1, JOKER_PIECE, row=1, joker=5, **paper).code == "digit_repeats"
    assert hall.draw(1, JOKER_PIECE, row=0, joker=8, **paper).ok


def test_a_sheet_gets_the_lowest_free_number(hall):
    assert hall.send("issue_sheet", team=1).code == "too_many_blank_sheets"
    hall.earn(1, 1, 2, 3, 4)
    for n in (1, 2, 3, 4):
        hall.draw(1, n, sheet=n, vouch=["its_turn"])
    fifth = hall.do("issue_sheet", team=1)
    assert hall.send("issue_sheet", team=1).sheet == 6
    hall.do("undo", seq=fifth, reason="slip")
    assert hall.send("issue_sheet", team=1).sheet == 5


def test_a_team_at_the_wrong_desk_is_sent_to_the_right_one():
    hall = Hall(desks=Desks(drawers=2))
    outcome = hall.draw(2, 1, by="drawer-1")
    assert (outcome.code, outcome.desk) == ("wrong_desk", "drawer-2")


def test_a_refusal_that_takes_two_vouches_names_both(hall):
    hall.do("join_queue", team=2, desk="drawer-1")
    assert hall.draw(1, 1).lifted_by == ("its_turn", "on_paper")


def test_a_hall_without_checkers_takes_the_paper_at_its_word():
    hall = Hall(desks=Desks(checkers=0))
    assert hall.draw(1, 9).ok
    assert (hall.team(1).solved, hall.team(1).unconfirmed) == ([9], [])
