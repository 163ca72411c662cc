import pytest

from contest.events.setup import Desks
from tests.support.hall import Hall
from tests.support.rulings import notes, plan, refusals, rule


@pytest.fixture
def hall():
    hall = Hall(teams=4, desks=Desks(drawers=2))
    hall.do("withdraw_team", team=3)
    return hall


def test_a_range_is_withdrawn_around_a_gap_and_a_team_that_has_gone(hall):
    made = rule(hall, "withdraw_teams", teams=[2, 3, 4, 5])
    assert [n for n, team in hall.state.teams.items() if not team.withdrawn] == [1]
    assert notes(made) == [("left_out", [3])]


def test_a_range_is_moved_around_them_too(hall):
    rule(hall, "reassign_teams", teams=[1, 2, 3, 4, 5], desk="drawer-2")
    drawers = [team.registration.drawer[-1] for team in hall.state.teams.values()]
    assert drawers == ["2", "2", "1", "2"]


@pytest.mark.parametrize(("teams", "code"), [([3, 9], "team_withdrawn"), ([9], "unknown_team")])
def test_a_range_with_nobody_in_it_is_refused(hall, teams, code):
    assert refusals(plan(hall, "withdraw_teams", teams=teams)) == [code]


def test_saving_a_team_sends_only_what_differs(hall):
    (edit,) = plan(hall, "save_team", team=1, name="Team 1", school="ZŠ", guest=False).commands
    assert (edit.name, edit.school, edit.guest) == (None, "ZŠ", None)
    assert plan(hall, "save_team", team=1, name="Team 1").commands == []
    assert refusals(plan(hall, "save_team", team=9, members="A")) == ["unknown_team"]
    assert refusals(plan(hall, "save_team", team=1, new=True, name="A")) == ["team_exists"]


@pytest.mark.parametrize(
    ("only", "lifted"),
    [
        (None, ["lifts_withdrawal", "lifts_disqualification"]),
        ("withdrawal", ["lifts_withdrawal"]),
        ("disqualification", ["lifts_disqualification"]),
    ],
)
def test_reinstating_says_what_it_lifts(hall, only, lifted):
    hall.do("disqualify", team=3, reason="A phone")
    made = plan(hall, "reinstate", team=3, only=only, reason="An appeal")
    assert [note.kind for note in made.notes] == lifted
