import pytest

from contest.projections.review import review_list
from contest.projections.views import checks_view
from tests.support.hall import Hall

WHY = {"reason": "It was flawed"}


@pytest.fixture
def hall():
    return Hall(rules={"give_ups": 1})


def give_up(hall, problem):
    return hall.send("swap_problem", team=1, problem=problem, solved=False)


def test_a_voided_problem_is_not_handed_out_and_is_free_to_give_up(hall):
    hall.do("void_problem", problem=8, **WHY)
    assert give_up(hall, 1).problem == 9
    assert give_up(hall, 2).code == "give_up_limit"
    hall.do("void_problem", problem=2, **WHY)
    assert give_up(hall, 2).ok
    assert hall.send("void_problem", problem=2, **WHY).code == "already_voided"


def test_an_earlier_give_up_stops_counting_and_then_the_voiding_is_needed(hall):
    give_up(hall, 1)
    hall.do("void_problem", problem=1, **WHY)
    second = give_up(hall, 2).seq
    assert hall.send("unvoid_problem", problem=1, **WHY).dependents == (second,)
    hall.do("undo", seq=second, **WHY)
    hall.do("unvoid_problem", problem=1, **WHY)
    assert hall.team(1).give_ups_left == 0
    assert hall.send("unvoid_problem", problem=1, **WHY).code == "not_voided"


def test_an_award_is_solved_and_confirmed_for_all_and_enters_no_hand(hall):
    give_up(hall, 1)
    hall.earn(3, 1)
    for problem in (1, 9):
        hall.do("void_problem", problem=problem, award=True, **WHY)
    hall.do("add_team", team=4, name="Late")
    draws = [hall.draw(team, problem).seq for team, problem in ((1, 1), (3, 1), (4, 9))]
    assert (hall.team(4).solved, hall.team(4).pieces, hall.team(4).score) == ([1, 9], [1], 16)
    assert (9 in hall.team(4).hand, review_list(hall.state)) == (False, [])
    assert hall.send("unvoid_problem", problem=1, **WHY).dependents == (draws[0],)


def test_a_changed_piece_keeps_its_cells_and_goes_on_the_review_list(hall):
    hall.earn(1, 1)
    draw = hall.draw(1, 1).seq
    assert hall.send("correct_problem", problem=1, piece="123").code == "bad_piece"
    hall.do("correct_problem", problem=1, piece="4321")
    assert hall.team(1).sheets[0].grid[0] == "1234....."
    assert [(item.seq, item.kind) for item in review_list(hall.state)] == [(draw, "piece_changed")]


def test_checks_before_a_corrected_key_are_outdated_until_they_are_seen(hall):
    def outdated():
        return [check.team for check in checks_view(hall.state, 1).checks if check.outdated]

    seqs = [hall.do("check_answer", team=team, problem=1, correct=False) for team in (1, 2)]
    hall.do("correct_problem", problem=1, answer="42")
    hall.earn(3, 1)
    hall.do("mark_seen", problem=1, seqs=seqs[:1])
    assert outdated() == [2]
    hall.do("correct_problem", problem=1, answer="43")
    assert outdated() == [1, 2, 3]
