import pytest

from contest.files.contest_file import read_contest
from contest.files.faults import FaultsError
from tests.support.files import contest

WATER = 'game = "water-2018"\n[world]\n'
MAZE = 'game = "maze-2023"\n[world]\nmap = ["...", ".#."]\n'
STARTED = f"{MAZE}start = [1, 1]\n"


def read(folder, text):
    (folder / "teams.csv").write_text("number,name\n1,One\n")
    (folder / "problems.csv").write_text("number,points\n1,3\n")
    head = 'id = "a"\nteams = "teams.csv"\nproblems = "problems.csv"\n'
    (folder / "contest.toml").write_text(head + text)
    return read_contest(folder / "contest.toml")


@pytest.mark.parametrize(
    ("text", "place", "cause"),
    [
        (f"{WATER}flows = [[1, 2], [3]]\nstart = [1, 1]", "line 6, world.flows", "row 2 has 1"),
        (f"{WATER}flows = [[1]]\nstart = [2, 1]", "line 7, world.start", "only 1 rows"),
        (f"{WATER}flows = [[1, -2]]\nstart = [1, 1]", "number 1, number 2", "whole number >= 0"),
        (f"{WATER}flows = [[1.5]]\nstart = [1, 1]", "world.flows", "not a fraction"),
        (f"{WATER}flows = [{[1] * 61}]\nstart = [1, 1]", "world.flows", "at most 60"),
        (f"{WATER}start = [1, 1]", "world.flows", "it is missing"),
        ('game = "water-2018"', "world.start", "it is missing"),
        (f"{MAZE}start = [2, 2]", "line 7, world.start", "in a wall"),
        (f"{MAZE}start = [1, 9]", "world.start", "off the map"),
        (f"{MAZE}start = [1]", "world.start", "length 2"),
        ('game = "maze-2023"\n[world]\nmap = ["..", "."]\nstart = [1, 1]', "world.map", "row 2"),
        (f'{STARTED}monsters = [{{start = [1, 1], route = "E"}}]', "world.monsters", "ends at"),
        (f'{STARTED}monsters = [{{start = [1, 2], route = "SN"}}]', "world.monsters", "a wall"),
        (f'{STARTED}monsters = [{{start = [1, 2], route = "VZ"}}]', "world.monsters", "N, S, E"),
        (f"{STARTED}monsters = [{{start = [1, 2]}}]", "number 1, route", "it is missing"),
        (f"{STARTED}monsters = [3]", "world.monsters", "write a table"),
        (f"{STARTED}items = [{{at = [1, 2], appears = 3}}]", "number 1, appears", "its unit"),
        (f"{STARTED}items = [{{at = [1, 2], point = 3}}]", "number 1, point", '"points"?'),
        (f"{STARTED}items = [{{at = [1, 2]}}]", "world.items", "points or boost"),
        (f'{STARTED}round = "0s"', "line 8, world.round", "at least 1 s"),
        (f'{STARTED}round = "1s"\n[rules]\nduration = "3h"', "world.round", "limit is 10,000"),
    ],
)
def test_a_fault_in_the_world_names_its_key(tmp_path, text, place, cause):
    with pytest.raises(FaultsError) as raised:
        read(tmp_path, text)
    assert any(place in fault and cause in fault for fault in raised.value.faults), raised.value


def test_durations_are_read_at_any_depth_and_the_game_sets_the_defaults(tmp_path):
    setup = read(tmp_path, f'{STARTED}items = [{{at = [1, 2], appears = "2m", points = 1}}]').setup
    assert (setup.world.items[0].appears_ms, setup.world.round_ms) == (120_000, 20_000)
    assert (setup.rules.moves_per_problem, setup.rules.draws_per_turn) == (6, 6)
    assert setup.problems[0].points == 3


def test_a_world_is_not_read_by_a_game_that_has_none(tmp_path):
    warnings = read(tmp_path, 'game = "none"\n[world]\nstart = [1, 1]').warnings
    assert any('not read with game = "none"' in each for each in warnings)


@pytest.mark.parametrize("game", ["water-2018", "maze-2023"])
def test_the_files_that_init_writes_have_no_fault_and_no_warning(capsys, tmp_path, game):
    assert contest(capsys, "init", tmp_path, "--game", game).status == 0
    assert "No faults, 0 warnings" in contest(capsys, "check", tmp_path / "contest.toml").out
