from contest.projections.reveal import Position, reveal_steps, reveal_view
from tests.support.finish import award, play_row
from tests.support.hall import Hall


def below(hall, top, table=False):
    return reveal_view(hall.state, Position(top, table)).places


def test_tied_teams_are_revealed_together():
    hall = Hall(teams=4)
    award(hall, 10, 30, 30, 50)
    shown = [[place.team for place in below(hall, top)] for top in (4, 3, 2, 1, 0)]
    assert shown == [[], [1], [1], [2, 3, 1], [4, 2, 3, 1]]


def test_only_the_closing_table_lists_a_disqualified_team(hall):
    award(hall, 5, 5, 5)
    hall.do("disqualify", team=1, reason="A phone")
    assert [place.team for place in below(hall, 0)] == [2, 3]
    assert [place.rank for place in below(hall, 0, table=True)] == [1, 1, None]


def test_a_team_with_no_entry_is_passed_over(hall):
    award(hall, 5, -5)
    curtain = reveal_steps(hall.state, Position(3))
    assert [curtain.next_rank, reveal_steps(hall.state, curtain.next).next_rank] == [3, 1]
    assert [place.team for place in below(hall, 0)] == [1, 2]
    assert [place.took_part for place in below(hall, 0, table=True)] == [True, False, True]


def test_a_winners_moves_are_its_standing_draws_in_order(hall):
    award(hall, 0, 1, 1)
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
    award(hall, 1, 1, 1, 1, 1)
    assert [place.moves for place in below(hall, 0)] == [None] * 5
    award(hall, 5, 4, 3, 2, 1)
    assert (below(hall, 3)[0].moves, below(hall, 2)[0].moves) == (None, [])


def test_the_steps_lead_through_one_category_and_back_the_same_way():
    hall = Hall(teams=6)
    award(hall, 60, 50, 40, 40, 20, 10)
    for team in range(1, 7):
        hall.do("edit_team", team=team, category="A" if team == 1 else "B", guest=team == 5)
    way = [reveal_steps(hall.state, Position(None, category="B"))]
    while way[-1].next:
        way.append(reveal_steps(hall.state, way[-1].next))
    called = [(step.next_rank, [place.team for place in step.comes_next]) for step in way]
    assert called[1:4] == [(4, [6]), (2, [3, 4]), (1, [2])]
    assert [step.on_screen for step in way[2:5]] == [step.comes_next for step in way[1:4]]
    backs = [reveal_steps(hall.state, step.back) for step in way[1:]]
    assert [step.next for step in backs] == [step.position for step in way[1:]]
    table = reveal_view(hall.state, way[-1].position).places
    assert [(place.team, place.rank) for place in table] == [
        (2, 1),
        (3, 2),
        (4, 2),
        (5, None),
        (6, 4),
    ]


def test_a_rooms_teams_keep_their_ranks_in_the_contest():
    hall = Hall(teams=4, rooms=["M1", "M2"])
    award(hall, 40, 30, 20, 10)
    everyone = below(hall, 0, table=True)
    own = reveal_view(hall.state, Position(0, table=True, room="M2")).places
    assert len(own) == 2
    assert own == [place for place in everyone if place.room == "M2"]
