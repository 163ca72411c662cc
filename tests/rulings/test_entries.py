import pytest

from contest.errors import BadInputError
from contest.events.setup import Desks
from contest.projections.review import review_list
from contest.projections.views import checks_view
from tests.support.disputes import PLACE
from tests.support.hall import Hall
from tests.support.rulings import notes, plan, refusals, rule

WHY = {"reason": "a dispute"}


def wrong(hall, team, problem=1, **fields):
    return hall.do("check_answer", team=team, problem=problem, correct=False, answer="7", **fields)


def give_up(hall, team, problem=1):
    return hall.do("swap_problem", team=team, problem=problem, solved=False)


def test_an_amendment_keeps_the_papers_word_for_the_same_team_and_problem(hall):
    draw = hall.draw(1, 1, vouch=["on_paper"]).seq
    rule(hall, "amend_entry", seq=draw, changes={"column": 2, "team": 1}, **WHY)
    assert hall.team(1).sheets[0].grid[0] == ".1234...."


@pytest.mark.parametrize("changes", [{"team": 2}, {"problem": 2}])
def test_the_papers_word_does_not_move_to_another_team_or_problem(hall, changes):
    draw = hall.draw(1, 1, vouch=["on_paper"]).seq
    assert refusals(plan(hall, "amend_entry", seq=draw, changes=changes, **WHY)) == ["not_solved"]
    assert not refusals(plan(hall, "amend_entry", seq=draw, changes=changes, on_paper=True, **WHY))


@pytest.mark.parametrize(("changes", "handed"), [({"team": 2}, 8), ({"team": 2, "handed": 11}, 11)])
def test_a_swap_moved_to_another_team_hands_out_that_teams_next_slip(hall, changes, handed):
    swap = hall.do("swap_problem", team=1, problem=1, solved=False, handed=11)
    rule(hall, "amend_entry", seq=swap, changes=changes, **WHY)
    assert (hall.team(1).hand[-1], hall.team(2).hand[-1]) == (7, handed)


@pytest.mark.parametrize(
    ("seq", "changes", "reason"),
    [
        (2, {"team": 2}, "not_an_entry"),
        (3, {"row": 2}, "field_unknown"),
        (3, {"vouch": []}, "field_unknown"),
    ],
)
def test_an_amendment_of_what_is_not_there_is_bad_input(hall, seq, changes, reason):
    wrong(hall, 1)
    with pytest.raises(BadInputError) as raised:
        plan(hall, "amend_entry", seq=seq, changes=changes, **WHY)
    assert raised.value.reason == reason


@pytest.mark.parametrize("checkers", [1, 0])
def test_a_wrong_key_is_settled_for_every_kind_of_team_at_once(checkers):
    hall = Hall(teams=5, desks=Desks(checkers=checkers))
    still_holds, gave_up, first_try, second_try, went_on, other = (
        wrong(hall, team) for team in (1, 2, 3, 3, 4, 5)
    )
    give_up(hall, 2)
    hall.earn(4, 1)
    ticked = [still_holds, gave_up, first_try, second_try, went_on]
    made = rule(hall, "accept_answers", problem=1, seqs=ticked, seen=[other], answer="7", **WHY)
    assert [hall.team(n).solved for n in range(1, 6)] == [[1], [1], [1], [1], []]
    assert (hall.team(2).given_up, hall.team(2).hand) == ([], [2, 3, 4, 5, 6, 7, 8])
    assert notes(made) == [("give_up_mended", [2]), ("solved_anyway", [4])]
    assert hall.state.problems[1].answer == "7"
    assert review_list(hall.state) == []
    assert [c.team for c in checks_view(hall.state, 1).checks if c.outdated and not c.correct] == []


def test_a_ticked_check_that_was_undone_meanwhile_stops_the_ruling(hall):
    seqs = [wrong(hall, 1), wrong(hall, 2)]
    hall.do("undo", seq=seqs[1], **WHY)
    with pytest.raises(BadInputError, match=f"Seq {seqs[1]} is not a standing wrong check"):
        plan(hall, "accept_answers", problem=1, seqs=seqs, **WHY)


def swap_row(problem, solved=False, team=1):
    return {"type": "swap_problem", "team": team, "problem": problem, "solved": solved}


def test_a_tally_takes_a_fifth_give_up_and_an_extra_sheet_after_the_desks_have_closed(hall):
    hall.seconds = 6000
    hall.do("close_desk")
    rows = [
        *(swap_row(n) for n in range(1, 6)),
        {"type": "issue_sheet", "team": 2},
        {"type": "draw_piece", "team": 2, "problem": 1, "row": 1, **PLACE, "sheet": 5},
    ]
    made = rule(hall, "enter_tally", entries=rows)
    assert [(note.row, note.kind, note.code) for note in made.notes] == [
        (5, "overruled", "give_up_limit"),
        (6, "overruled", "too_many_blank_sheets"),
        (7, "on_paper", "not_solved"),
    ]
    assert [list(c.vouch) for c in made.commands[:4]] == [["entered_late"]] * 4
    assert (hall.team(1).given_up, hall.team(2).score) == ([1, 2, 3, 4, 5], 16)


def test_a_tallys_swap_hands_out_the_next_slip_though_it_has_been_checked_since(hall):
    for problem in (8, 10):
        wrong(hall, 1, problem, vouch=["on_paper"])
    for problem in (10, 11):  # The first was voided after it had changed hands.
        hall.do("void_problem", problem=problem, **WHY)
    made = rule(hall, "enter_tally", entries=[swap_row(n, solved=True) for n in (1, 8, 2, 3, 4)])
    assert [record.event.handed for record in made.records] == [8, 9, 10, 12, None]


def test_a_row_that_nothing_lifts_is_refused_in_its_place(hall):
    made = plan(hall, "enter_tally", entries=[swap_row(1), swap_row(1), swap_row(2, team=9)])
    assert [getattr(record.event, "code", "ok") for record in made.records] == [
        "ok",
        "not_in_hand",
        "unknown_team",
    ]
    assert made.notes == []


def test_an_overruled_row_can_still_be_amended(hall):
    rule(hall, "enter_tally", entries=[swap_row(n) for n in range(1, 6)])
    rule(hall, "amend_entry", seq=hall.state.seq, changes={"problem": 6}, **WHY)
    assert hall.team(1).given_up == [1, 2, 3, 4, 6]


def test_items_are_reviewed_together_though_one_has_left_the_list(hall):
    seqs = [hall.draw(team, 1, vouch=["on_paper"]).seq for team in (1, 2, 3)]
    hall.earn(2, 1)
    assert len(rule(hall, "review_items", seqs=seqs, **WHY).commands) == 2
    assert review_list(hall.state) == []
    assert refusals(plan(hall, "review_items", seqs=seqs, **WHY)) == ["not_in_review"]


def test_voiding_says_who_holds_the_problem_who_solved_it_and_who_gave_it_up():
    hall = Hall(teams=5)
    hall.earn(2, 1)
    give_up(hall, 3)
    hall.do("withdraw_team", team=5)
    made = plan(hall, "void_problem", problem=1, **WHY)
    assert notes(made) == [("holding", [1, 4]), ("solved", [2]), ("gave_up", [3])]


def test_a_corrected_text_must_typeset():
    with pytest.raises(BadInputError, match="The text: "):
        plan(Hall(formulas="latex"), "correct_problem", problem=1, text=r"Find $\nosuch{1}$")
    rule(Hall(), "correct_problem", problem=1, text="It costs $5")
