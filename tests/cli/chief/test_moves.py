import pytest

WHY = ("--reason", "a dispute", "--yes")


@pytest.fixture
def api(new_api):
    api = new_api(game="water-2018", world={"flows": [[30, 12], [6, 10]], "start": [2, 2]})
    api.do("start_clock")
    return api


@pytest.mark.parametrize(
    ("change", "told"),
    [
        (("--move", '{"type": "add_power"}'), "New entry: Move: Add power, team 1."),
        (("--team", 2), "New entry: Move: Step, north, team 2."),
    ],
)
def test_a_move_is_amended_and_told_in_the_games_words(api, chief, change, told):
    for team in (1, 2):
        api.do("check_answer", team=team, problem=1, correct=True)
    seq = api.do("make_move", team=1, move={"type": "step", "direction": "north"})
    result = chief("amend", seq, *change, *WHY)
    assert (result.status, result.err) == (0, "")
    assert f"Amendment of #{seq} (Move: Step, north, team 1). {told}" in result.out
    assert "Invalid value 'fly'" in chief("amend", seq + 1, "--move", '{"type":"fly"}', *WHY).err
