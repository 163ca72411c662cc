"""A preview can be confirmed while the hall plays on, unless play changes what it would do."""

import pytest

from contest.referee.batch import Batch
from tests.support.hall import Hall, command


def effect_of(hall, type, **fields):
    batch = Batch(hall.state, 0)
    assert batch.judge("chief", command(type, reason="r", **fields)).ok
    return batch.effect()


@pytest.mark.parametrize(
    "ruling",
    [
        {"type": "correct_problem", "problem": 1, "answer": "1/2", "piece": "4321"},
        {"type": "void_problem", "problem": 1, "award": True},
        {"type": "move_teams", "teams": [1, 2], "desk": "swapper-1"},
    ],
)
def test_a_draw_of_another_piece_does_not_outdate_a_ruling_that_touches_no_score(ruling):
    hall = Hall()
    hall.earn(1, 1, 2)
    before = effect_of(hall, **ruling)
    assert hall.draw(1, 2).ok
    assert effect_of(hall, **ruling) == before


def test_a_draw_of_the_piece_outdates_its_correction():
    hall = Hall()
    hall.earn(1, 1)
    before = effect_of(hall, "correct_problem", problem=1, piece="4321")
    assert hall.draw(1, 1).ok
    assert effect_of(hall, "correct_problem", problem=1, piece="4321") != before


def test_with_no_game_an_award_is_outdated_only_by_who_would_gain():
    hall = Hall(game="none")
    hall.earn(1, 1)
    before = effect_of(hall, "void_problem", problem=1, award=True)
    hall.earn(1, 2)
    assert effect_of(hall, "void_problem", problem=1, award=True) == before
    hall.earn(2, 1)
    assert effect_of(hall, "void_problem", problem=1, award=True) != before
