import pytest

from tests.support.hall import Hall


def test_until_play_starts_the_rules_and_the_scoring_can_change():
    hall = Hall(started=False)
    settings = {"rules.hand": 2, "rules.sheets": 1, "rules.duration_ms": 1000, "scoring.unit": 1}
    hall.do("change_settings", settings=settings)
    assert (hall.team(1).hand, len(hall.team(1).sheets)) == ([1, 2], 1)
    assert hall.state.clock.remaining_at(0) == 1000
    hall.do("start_clock")
    assert hall.send("change_settings", settings={"scoring.unit": 2}).code == "play_started"
    assert hall.send("change_problem_list", keep=3).code == "play_started"
    hall.do("change_settings", settings=settings | {"title": "Mended", "hall.standings": "live"})


@pytest.mark.parametrize(
    "settings", [{"id": "x"}, {"rules.hand": 0}, {"rules": 1}, {"title": None}]
)
def test_what_is_no_setting_or_no_value_of_one_is_refused(settings):
    assert Hall(started=False).send("change_settings", settings=settings).code == "bad_setting"


def test_a_problem_added_in_play_is_handed_out_and_checked_in_every_room():
    hall = Hall(rooms=["A", "B"], rules={"hand": 12})
    assert hall.send("change_problem_list", keep=12, added=[{"number": 14}]).code == "bad_setting"
    hall.do("change_problem_list", keep=12, added=[{"number": 13, "piece": "1234"}])
    assert hall.send("swap_problem", team=2, problem=1, solved=False).problem == 13
    hall.do("check_answer", "checker-2", team=2, problem=13, correct=True)


def test_the_time_left_can_be_set_outright_even_after_the_end(hall):
    hall.seconds = 7200
    hall.do("set_clock", seconds_left=600)
    assert (hall.state.clock.phase, hall.state.clock.remaining_at(7_200_000)) == (
        "running",
        600_000,
    )
