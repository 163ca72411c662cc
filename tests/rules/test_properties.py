from random import Random

import msgspec
import pytest

from contest.audit.auditor import read_audit
from contest.audit.reader import LogReader
from contest.events.events import Vouch
from contest.referee.batch import Batch
from contest.referee.offline import OfflineReferee
from tests.support.chaos import WEIGHTS, random_command, random_setup
from tests.support.games import CODEC
from tests.support.hall import command
from tests.support.invariants import check_invariants, everything_shown

seeds = pytest.mark.parametrize("seed", range(16))


def random_day(seed, steps=300):
    """Yields the referee and the next command, for the caller to submit."""
    random = Random(seed)
    referee, time = OfflineReferee(random_setup(random)), 0
    for _ in range(steps):
        time += random.choice([0, 100, 1000, 10_000])
        referee.pass_time(time)
        by, fields = random_command(random, referee.state)
        yield referee, by, command(**fields), time


def preview(state, time, by, sent):
    return Batch(state, time).judge(by, sent)


def in_play(state):
    teams = {n: t.copy() for n, t in state.teams.items()}
    return state.clock, teams, dict(state.desks), dict(state.problems), dict(state.entries)


def test_the_random_days_use_every_command():
    assert set(WEIGHTS) == {kind.__struct_config__.tag for kind in CODEC.commands}


@seeds
def test_no_sheet_ever_breaks_the_sudoku_rule(seed):
    for referee, by, sent, time in random_day(seed):
        if referee.submit(by, sent, time).ok:
            check_invariants(referee.state)
    assert len(referee.state.entries) > 5


@seeds
def test_a_refusal_changes_nothing_in_play(seed):
    for referee, by, sent, time in random_day(seed):
        before = in_play(referee.state)
        if not referee.submit(by, sent, time).ok:
            assert in_play(referee.state) == before


@seeds
def test_replay_equals_live_state(seed):
    for step, (referee, by, sent, time) in enumerate(random_day(seed)):
        referee.submit(by, sent, time)
        live = everything_shown(referee.state)  # At every step, so that stale caches would show.
        if step % 50 == 49:
            assert everything_shown(LogReader(referee.lines).finish()) == live
    assert read_audit(LogReader(referee.lines)).findings == []


@seeds
def test_a_preview_changes_nothing_and_foretells_the_outcome(seed):
    for referee, by, sent, time in random_day(seed):
        before = in_play(referee.state)
        foretold = preview(referee.state, time, by, sent)
        assert in_play(referee.state) == before
        assert referee.submit(by, sent, time) == foretold


@seeds
def test_lifted_by_names_just_the_vouches_that_get_it_accepted(seed):
    def accepted_with(vouches):
        vouched = msgspec.structs.replace(sent, vouch=(*sent.vouch, *vouches))
        return preview(referee.state, time, by, vouched).ok

    for referee, by, sent, time in random_day(seed):
        outcome = preview(referee.state, time, by, sent)
        if not outcome.ok and hasattr(sent, "vouch"):
            needed = set(outcome.lifted_by)
            assert accepted_with(set(Vouch) - {Vouch.ENTERED_LATE, Vouch.OVERRULED}) == bool(needed)
            assert accepted_with(needed) == bool(needed)
            assert not any(accepted_with(needed - {vouch}) for vouch in needed)
        referee.submit(by, sent, time)
