from contest.games.sudoku2012.score import Scoring
from contest.projections.review import review_list
from contest.projections.standings import standings_of
from tests.support.hall import Hall

SHEET = {"team": 1, "sheet": 1}


def grid(first_row):
    return [first_row, *["........."] * 8]


def ranks(hall):
    return [(row.rank, row.team) for row in standings_of(hall.state)]


def test_a_paper_difference_is_reviewed_until_the_paper_is_adopted(hall):
    hall.earn(1, 1, 2)
    draw = hall.draw(1, 1).seq
    assert hall.send("check_paper", grid=grid("12345...."), **SHEET).differences == ((1, 5),)
    assert [item.kind for item in review_list(hall.state)] == ["paper_difference"]
    hall.do("adopt_paper", reason="paper is the game", **SHEET)
    assert (hall.team(1).score, review_list(hall.state)) == (25, [])
    assert hall.send("undo", seq=draw, reason="slip").code == "sheet_adopted"
    assert hall.draw(1, 2).code == "sheet_adopted"


def test_a_paper_difference_goes_when_the_log_is_mended(hall):
    hall.earn(1, 1)
    hall.do("check_paper", grid=grid("1234....."), **SHEET)
    hall.draw(1, 1)
    assert review_list(hall.state) == []


def test_only_a_typed_and_legal_grid_can_be_adopted(hall):
    assert hall.send("adopt_paper", reason="r", **SHEET).code == "no_paper_check"
    hall.do("check_paper", grid=grid("1.......1"), **SHEET)
    assert hall.send("adopt_paper", reason="r", **SHEET).cells == ((1, 1), (1, 9))


def test_a_disqualified_team_is_last_with_no_rank_until_reinstated(hall):
    hall.do("adjust_score", team=1, points=10, reason="r")
    hall.do("disqualify", team=1, reason="a calculator")
    assert ranks(hall) == [(1, 2), (1, 3), (None, 1)]
    hall.do("reinstate", team=1, reason="a pencil case")
    assert ranks(hall) == [(1, 1), (2, 2), (2, 3)]


def test_ties_by_problems_count_them_and_then_compare_from_the_top():
    hall = Hall(teams=5, scoring=Scoring(ties="problems"))
    for team, problems in {1: [7], 2: [4, 5], 3: [1, 6], 4: [1, 6], 5: [1, 2, 3]}.items():
        hall.earn(team, *problems)
    assert ranks(hall) == [(1, 5), (2, 3), (2, 4), (4, 2), (5, 1)]
