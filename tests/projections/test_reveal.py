from contest.projections.reveal import places_below
from tests.support.finish import award, play_row
from tests.support.hall import Hall


def below(hall, top, table=False):
    return places_below(hall.state, top, table=table)


def test_tied_teams_are_revealed_together():
    hall = Hall(teams=4)
    award(hall, 10, 30, 30, 50)
    shown = [[place.team for place in below(hall, top)] for top in (4, 3, 2, 1, 0)]
    assert shown == [[], [1], [1], [2, 3, 1], [4, 2, 3, 1]]


def test_only_the_closing_table_lists_a_disqualified_team(hall):
    hall.do("disqualify", team=1, reason="A phone")
    assert [place.team for place in below(hall, 0)] == [2, 3]
    assert [place.rank for place in below(hall, 0, table=True)] == [1, 1, None]


def test_a_winners_moves_are_its_standing_draws_in_order(hall):
    play_row(hall, 1, 3)
    hall.do("undo", seq=play_row(hall, 1, 2), reason="The wrong team")
    play_row(hall, 1, 1)
    winner, *others = below(hall, 0)
    assert [(move.grid[:3], move.score) for move in winner.moves] == [
        ([".........", ".........", "7891....."], 16),
        (["1234.....", ".........", "7891....."], 64),
    ]
    assert [place.moves for place in others] == [None, None]


def test_the_moves_end_on_an_adopted_paper(hall):
    play_row(hall, 1, 1)
    paper = ["123......", "456789...", *["........."] * 7]
    hall.do("check_paper", team=1, sheet=1, grid=paper)
    hall.do("adopt_paper", team=1, sheet=1, reason="The paper is right")
    winner = below(hall, 0)[0]
    assert [move.score for move in winner.moves] == [9, 49, 81]
    assert (winner.moves[-1].grid, winner.score) == (paper, 81)


def test_sheets_are_shown_neither_off_the_podium_nor_for_a_crowd():
    hall = Hall(teams=5)
    assert [place.moves for place in below(hall, 0)] == [None] * 5
    award(hall, 5, 4, 3, 2, 1)
    assert (below(hall, 3)[0].moves, below(hall, 2)[0].moves) == (None, [])
