import pytest

from tests.support.hall import Hall
from tests.support.trial_games import Plots, installing


@pytest.fixture
def water():
    world = {"flows": [[30, 12], [6, 10]], "start": [2, 2], "extra_rounds": 3}
    return lambda **setup: Hall(game="water-2018", **{"world": world} | setup)


@pytest.fixture
def maze():
    world = {"map": ["....", ".##."], "start": [1, 1], "items": [{"at": [1, 2], "points": 10}]}
    return lambda **setup: Hall(game="maze-2023", **{"world": world} | setup)


@pytest.fixture
def plots():
    with installing(Plots):
        yield lambda **setup: Hall(game="plots", **setup)
