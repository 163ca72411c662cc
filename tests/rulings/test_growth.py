"""A ruling on many teams costs in step with them."""

import cProfile

import pytest
from msgspec.structs import replace

from contest.events.setup import Desks
from contest.files.identity import KnownTeam, TeamRow, identify
from contest.rulings.update import UpdateFromFiles
from tests.support.hall import Hall, sample_setup
from tests.support.rulings import plan


def calls(work):
    with cProfile.Profile() as profile:
        work()
    return sum(entry.callcount for entry in profile.getstats())


def withdrawing(teams, desks):
    hall = Hall(teams=teams, desks=desks)
    return lambda: plan(hall, "withdraw_teams", teams=list(range(1, teams // 2)))


def adding(teams, desks):
    hall, files = Hall(teams=1, desks=desks), sample_setup(teams=teams, desks=desks)
    return lambda: plan(hall, UpdateFromFiles(id="a", files=files))


def renaming(teams, desks):
    hall = Hall(teams=teams, desks=desks)
    renamed = tuple(replace(team, name=f"{team.name}b") for team in hall.state.setup.teams)
    files = replace(hall.state.setup, teams=renamed)
    return lambda: plan(hall, UpdateFromFiles(id="a", files=files))


def moving(teams, desks):
    desks = Desks(checkers=desks.checkers)
    hall, files = (make(teams=teams, desks=desks, rooms="AB") for make in (Hall, sample_setup))
    seat = {"room": "B", "swapper": "swapper-2", "drawer": "drawer-2"}
    moved = (files.teams[0], *(replace(team, **seat) for team in files.teams[1:]))
    return lambda: plan(hall, UpdateFromFiles(id="a", files=replace(files, teams=moved)))


def matching(teams, _):
    """Half are renamed, and the rest are namesakes."""
    known = [KnownTeam(t, t, f"Pupil {t.number}") for t in sample_setup(teams=teams).teams]
    rows = [
        TeamRow(replace(t.today, name="Pi"), t.pupils * (t.today.number % 2), "") for t in known
    ]
    return lambda: identify(rows, known, by_rows=True)


@pytest.mark.parametrize("ruling", [withdrawing, adding, renaming, moving, matching])
def test_four_times_the_teams_and_desks_take_four_times_the_work(ruling):
    def cost(teams):
        desks = teams // 5
        return calls(ruling(teams, Desks(checkers=desks, swappers=desks, drawers=desks)))

    cost(10)  # Fills the caches.
    assert cost(400) < 4.4 * cost(100)
