from dataclasses import replace

import msgspec
import pytest

from contest.audit.auditor import read_audit
from contest.audit.reader import LogReader
from contest.events.setup import Desks, Role
from contest.files.samples import sample_setup
from contest.games.sudoku2012.board import board_of
from contest.games.sudoku2012.commands import SudokuRules
from contest.projections.views import unchecked_view
from contest.referee.codec import verified
from contest.rehearsal import Assumptions, ordinary_day, simulate
from contest.rehearsal.forecast import forecast
from contest.rehearsal.measures import measure

USUAL = Assumptions()


def hall(rules=None, **desks):
    setup = sample_setup(teams=12, desks=Desks(**desks))
    return msgspec.structs.replace(setup, rules=rules or SudokuRules(duration_ms=45 * 60_000))


def load(setup, role, assumptions=USUAL):
    day = measure(simulate(setup, assumptions, 1), assumptions)
    return next(each for each in day.roles if each.role is role)


def test_the_same_seed_gives_the_same_day_and_another_seed_another():
    one, same, other = (simulate(hall(), USUAL, seed).lines for seed in (1, 1, 2))
    assert one == same != other


@pytest.mark.parametrize("queues", ["vouched", "recorded"])
@pytest.mark.parametrize("desks", [{}, {"checkers": 0}, {"swappers": 0}])
def test_a_simulated_day_passes_the_audit_and_ends_closed(queues, desks):
    day = simulate(hall(SudokuRules(duration_ms=20 * 60_000, queues=queues), **desks), USUAL, 1)
    audit = read_audit(LogReader(day.lines))
    assert (audit.findings, audit.phase) == ([], "closed")
    assert audit.standings[0].score > 0


def test_teams_solve_err_give_up_get_refused_and_fill_sheets():
    day = ordinary_day(sample_setup(teams=16))
    events = [record.event for record in verified(day.lines)]
    assert {getattr(event, "correct", None) for event in events} == {None, True, False}
    assert {getattr(event, "solved", None) for event in events} == {None, True, False}
    assert {"must_requeue", "wrong_desk"} <= {getattr(event, "code", None) for event in events}
    assert max(board_of(team).sheets[1].score.filled for team in day.state.teams.values()) > 50


def test_more_drawers_shorten_the_wait_and_slower_ones_lengthen_it():
    usual = load(hall(checkers=3, drawers=2), Role.DRAWER).mean_wait_s
    assert load(hall(checkers=3, drawers=4), Role.DRAWER).mean_wait_s < usual
    slow = replace(USUAL, draw_seconds=30)
    assert load(hall(checkers=3, drawers=2), Role.DRAWER, slow).mean_wait_s > usual


def test_a_desks_load_is_its_visits_times_the_assumed_time_for_each():
    swappers = load(hall(checkers=3, drawers=3), Role.SWAPPER)
    assert swappers.busy == pytest.approx(swappers.visits * USUAL.swap_seconds / 2700, rel=0.15)


def test_an_understaffed_hall_is_told_where_and_how_many_it_needs():
    assumptions = replace(USUAL, draw_seconds=40)
    result = forecast(hall(checkers=3), assumptions, 1)
    assert result.planned.busiest_desk.name == "drawer-1"
    assert result.planned.last_call_s > result.needed.day.last_call_s
    assert result.needed.desks.drawers > 2
    assert max(role.mean_wait_s for role in result.needed.day.roles) < 2 * assumptions.wait_seconds


def test_each_room_is_told_what_it_needs_and_its_desks_go_by_their_own_names():
    setup = sample_setup(teams=12, rooms=["Big", "Small"], desks=Desks())
    big = {"room": "Big", "swapper": "swapper-1", "drawer": "drawer-1"}
    teams = [msgspec.structs.replace(team, **big) for team in setup.teams[:-2]]
    rules = SudokuRules(duration_ms=30 * 60_000)
    setup = msgspec.structs.replace(setup, teams=(*teams, *setup.teams[-2:]), rules=rules)
    result = forecast(setup, replace(USUAL, draw_seconds=40), 1)
    assert result.planned.busiest_desk.name.startswith("Big, ")
    needed = result.needed
    assert needed.rooms["Big"].drawers > needed.rooms["Small"].drawers
    assert needed.desks.drawers == sum(desks.drawers for desks in needed.rooms.values())


def test_where_paper_checks_are_required_the_drawers_make_them():
    day = simulate(hall(SudokuRules(duration_ms=20 * 60_000, paper_check="required")), USUAL, 1)
    left = unchecked_view(day.state)
    assert (left.sheets, left.cards, day.state.clock.phase) == ([], [], "closed")
