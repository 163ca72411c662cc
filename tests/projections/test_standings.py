from contest.projections.standings import standings_of
from tests.support.hall import Hall


def test_categories_have_ranks_of_their_own_and_a_guest_moves_nobody_down():
    hall = Hall(teams=5)
    for team, category in enumerate(["Starší", "Starší", "starší ", "Mladší", "Mladší"], 1):
        hall.do("edit_team", team=team, category=category, guest=team == 1)
        hall.do("adjust_score", team=team, points=[9, 5, 5, 3, 8][team - 1], reason="r")
    hall.do("disqualify", team=5, reason="r")
    rows = [
        (row.team, row.rank, row.category, row.category_rank) for row in standings_of(hall.state)
    ]
    assert rows == [
        (1, None, "Starší", None),
        (2, 1, "Starší", 1),
        (3, 1, "Starší", 1),
        (4, 3, "Mladší", 1),
        (5, None, "Mladší", None),
    ]


def test_the_points_of_an_awarded_problem_do_not_make_an_absent_team_take_part():
    hall = Hall(teams=2, game="none")
    hall.earn(1, 1)
    hall.do("void_problem", problem=2, award=True, reason="r")
    rows = standings_of(hall.state)
    assert [(row.team, row.score > 0, row.took_part) for row in rows] == [
        (1, True, True),
        (2, True, False),
    ]
