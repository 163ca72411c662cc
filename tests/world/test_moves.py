import pytest

from contest.errors import BadInputError
from contest.events.setup import Desks
from contest.projections.review import review_list
from contest.projections.views import team_view
from tests.support.hall import Hall


def claim(plot):
    return {"type": "claim", "plot": plot}


def reviewed(hall):
    return [(item.kind, item.team) for item in review_list(hall.state)]


def test_one_problem_earns_six_steps_and_a_seventh_is_refused(maze):
    hall = maze()
    hall.earn(1, 1)
    assert all(hall.move(1, "east").ok for _ in range(6))
    refused = hall.move(1, "east")
    assert (refused.code, refused.lifted_by) == ("no_moves_left", ("on_paper",))


def test_late_moves_spend_their_turn_and_take_effect_when_they_are_recorded(water):
    hall, on_time = water(), water()
    for each, said in ((hall, {"vouch": ["entered_late"], "made_ms": 0}), (on_time, {"vouch": []})):
        each.earn(1, 1, 2, 3, 4)
        each.seconds = 25
        assert all(each.move(1, way, **said).ok for way in ("north", "south", "west"))
        assert each.move(1, "north", vouch=[]).code == "must_requeue"
    assert hall.team(1).score == on_time.team(1).score
    hall.seconds = 120
    assert hall.move(1, "north", vouch=[]).ok


def test_a_team_is_overspent_until_its_check_arrives(water):
    hall = water()
    assert hall.move(1, "north", vouch=["on_paper"]).ok
    assert (hall.team(1).moves_left, reviewed(hall)) == (-1, [("overspent", 1)])
    hall.earn(1, 1)
    assert (hall.team(1).moves_left, reviewed(hall)) == (0, [])


def test_no_move_rests_on_a_check_and_the_chief_can_let_the_debt_stand(water):
    hall = water()
    (check,) = hall.earn(1, 1)
    move = hall.move(1, "north").seq
    hall.do("undo", seq=check, reason="It was wrong")
    assert (hall.team(1).player["row"], reviewed(hall)) == (1, [("overspent", 1)])
    hall.do("mark_reviewed", seq=move, reason="Let it be")
    assert reviewed(hall) == []


@pytest.mark.parametrize(
    ("desks", "code"), [(Desks(checkers=0), None), (Desks(swappers=0), "no_moves_left")]
)
def test_only_a_hall_with_no_checkers_implies_the_vouch(water, desks, code):
    assert water(desks=desks).move(1, "north").code == code


def test_an_overrule_waives_the_moves_left_and_never_the_games_refusal(water):
    hall = water()
    poor, off = hall.move(1, "north"), hall.move(1, "south", vouch=["on_paper"])
    assert (off.code, off.lifted_by, off.message) == ("off_map", (), "The map ends there.")
    assert hall.send("overrule", seq=off.seq, reason="Why not").code == "off_map"
    hall.do("overrule", seq=poor.seq, reason="The card shows it")


def test_a_free_move_needs_no_moves_left_and_counts_in_the_turn(maze):
    items = [{"at": [1, 1], "boost": True}]
    hall = maze(world={"map": [".."], "start": [1, 1], "items": items}, rules={"draws_per_turn": 1})
    hall.wait(20)
    assert hall.move(1, "hunt", vouch=[]).ok
    assert hall.move(1, "east", vouch=["on_paper"]).code == "must_requeue"


def test_a_last_visit_has_one_turn(water):
    hall = water()
    hall.earn(1, 1, 2, 3, 4)
    hall.do("end_play")
    codes = [hall.move(1, "add_power", vouch=["queued_in_time"]).code for _ in range(4)]
    assert codes == [None, None, None, "queue_closed"]


def test_the_first_of_three_steps_cannot_be_amended_and_the_last_can(maze):
    hall = maze()
    hall.earn(1, 1)
    first, *later = (hall.move(1, way).seq for way in ("east", "east", "west"))
    wall = {"type": "make_move", "team": 9, "move": {"type": "step", "direction": "south"}}
    refused = hall.send("amend", seq=first, command=wall, reason="A typo")
    assert (refused.code, list(refused.dependents)) == ("has_dependents", later)
    assert hall.send("amend", seq=later[1], command=wall | {"team": 1}, reason="x").code == "wall"
    assert hall.team(1).player["column"] == 2
    east = wall | {"team": 1, "move": {"type": "step", "direction": "east"}}
    hall.do("amend", seq=later[1], command=east, reason="A typo")
    assert (hall.team(1).player["column"], hall.team(1).moves_left) == (4, 3)


def test_another_teams_move_rests_on_one_that_made_it_possible(plots):
    hall = plots()
    hall.earn(1, 1), hall.earn(2, 1), hall.earn(3, 1)
    hall.move(1, claim(5))
    release = hall.move(1, "release", by="drawer-1").seq
    resting = [hall.move(2, claim(5)).seq, hall.move(2, claim(6)).seq]
    hall.move(3, claim(1))
    refused = hall.send("undo", by="drawer-1", seq=release, reason="A typo", with_dependents=True)
    assert (refused.code, list(refused.dependents)) == ("has_dependents", resting)
    hall.do("undo", seq=release, reason="A typo", with_dependents=True)
    views = [hall.team(n) for n in (1, 2, 3)]
    assert [(view.player["plot"], view.moves_left) for view in views] == [(5, 2), (0, 3), (1, 2)]


def test_a_round_played_again_gets_the_solved_problems_and_chance_that_it_had(plots):
    hall, twin = plots(), plots()
    for each in (hall, twin):
        each.earn(1, 1)
    move = hall.move(1, claim(5)).seq
    for each in (hall, twin):
        each.wait(10), each.earn(1, 2), each.wait(10)
    hall.do("undo", seq=move, reason="It was not made")
    assert hall.scores() == twin.scores()
    assert 300 <= hall.scores()[0] - 2 < 500


def test_only_the_teams_drawer_and_the_chief_see_its_player(water):
    hall = water(desks=Desks(drawers=2))
    seen = {by: team_view(hall.state, 1, by) for by in ("drawer-1", "drawer-2", "checker-1")}
    assert seen.pop("drawer-1").player == {"row": 2, "column": 2, "power": 1}
    assert [(view.player, view.moves_left) for view in seen.values()] == [(None, None)] * 2


@pytest.mark.parametrize(
    "move", [{"type": "hunt"}, {"type": "step"}, {"type": "step", "direction": "up"}, "north", {}]
)
def test_a_move_that_the_game_does_not_have_is_malformed(water, move):
    with pytest.raises(BadInputError, match="Malformed"):
        water().send("make_move", team=1, move=move)


def test_a_paper_game_has_no_moves_and_a_world_no_pieces(water):
    with pytest.raises(BadInputError, match="Malformed"):
        Hall().move(1, "north")
    assert water().draw(1, 1).code == "not_in_this_game"
