from contest.events.setup import Desks
from contest.projections.standings import standings_of
from tests.support.hall import Hall


def test_a_late_team_starts_like_any_other():
    hall = Hall(desks=Desks(drawers=2))
    hall.do("add_team", team=8, name="Opozdilci")
    hall.earn(8, 1)
    assert hall.draw(8, 1, by="drawer-2").ok
    assert hall.send("add_team", team=8, name="Again").code == "team_exists"
    assert hall.send("add_team", team=9, name="X", drawer="checker-1").code == "unknown_desk"


def test_a_withdrawn_team_leaves_the_standings_and_holds_up_no_queue(hall):
    hall.earn(2, 1)
    hall.do("join_queue", team=1, desk="drawer-1")
    hall.do("withdraw_team", team=1)
    assert hall.draw(2, 1).ok
    assert [row.team for row in standings_of(hall.state)] == [2, 3]
    assert hall.draw(1, 1).code == "team_withdrawn"


def test_a_moved_team_keeps_its_one_last_visit():
    hall = Hall(desks=Desks(drawers=2))
    hall.earn(1, 1, 2)
    hall.do("join_queue", team=1, desk="drawer-1")
    hall.seconds = 5400
    hall.do("move_teams", teams=[1], desk="drawer-2")
    assert hall.draw(1, 1, by="drawer-2").ok
    hall.do("move_teams", teams=[1], desk="drawer-1")
    assert hall.draw(1, 2, by="drawer-1", vouch=["queued_in_time"]).code == "queue_closed"


def test_moved_problems_are_checked_at_their_new_desk():
    hall = Hall(desks=Desks(checkers=2))
    hall.do("move_problems", problems=[1], desk="checker-2")
    assert (
        hall.send("check_answer", "checker-1", team=1, problem=1, correct=True).desk == "checker-2"
    )
    assert hall.send("move_problems", problems=[1], desk="drawer-1").code == "unknown_desk"


def test_a_lone_category_and_a_name_in_use_get_a_warning(hall):
    hall.do("edit_team", team=1, category="Mladší")
    assert hall.send("edit_team", team=2, category=" mladší").warnings == ()
    outcome = hall.send("add_team", team=4, name="team  1", category="mladsi")
    assert [each.kind for each in outcome.warning_details] == ["lone_category", "name_taken"]
    assert "“mladsi”" in outcome.warnings[0]


def test_reinstating_can_lift_a_withdrawal_alone(hall):
    hall.do("disqualify", team=1, reason="r")
    hall.do("withdraw_team", team=1)
    hall.do("reinstate", team=1, reason="r", only="withdrawal")
    assert (hall.team(1).withdrawn, hall.team(1).disqualified) == (False, True)


def test_a_key_replaced_after_a_restore_is_not_the_one_that_was_lost():
    lost, restored = Hall(), Hall()
    lost.seconds, restored.seconds = 10, 10.001
    for hall in (lost, restored):
        hall.do("replace_key", desk="checker-1")
    assert restored.state.key_generations["checker-1"] > lost.state.key_generations["checker-1"]
