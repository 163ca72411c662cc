import re
from fractions import Fraction

from contest.events.limits import MAX_TEAMS
from contest.files.samples import sample_setup
from contest.referee.offline import OfflineReferee


def test_the_largest_sample_can_be_recorded_and_has_no_name_twice():
    setup = sample_setup("large", MAX_TEAMS, 60, seed=1)
    assert OfflineReferee(setup).state.setup == setup
    assert len({team.name for team in setup.teams}) == MAX_TEAMS


def test_the_seed_decides_the_samples():
    assert sample_setup(seed=1) == sample_setup(seed=1) != sample_setup(seed=2)


def test_each_answer_solves_its_problem():
    solutions = {
        "Kolik": lambda a, b, c: a * b + c,
        "Obdélník": lambda area, side: 2 * (side + Fraction(area, side)),
        "Sečtěte": lambda first, last: sum(range(first, last + 1)),
        "Myslím": lambda times, plus, result: Fraction(result - plus, times),
        "Zapište": lambda a, b, c, d: Fraction(a, b) + Fraction(c, d),
        "Husy": lambda heads, legs: Fraction(legs, 2) - heads,
    }
    for problem in sample_setup(problems=60).problems:
        numbers = map(int, re.findall("[0-9]+", problem.text))
        assert str(solutions[problem.text.split()[0]](*numbers)) == problem.answer
