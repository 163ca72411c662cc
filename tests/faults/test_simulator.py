import os
from collections import Counter

import pytest
from structlog.testing import capture_logs

from tests.support.simulated_log import SimulatedLog
from tests.support.simulator import simulate

SEEDS = 1500 if os.environ.get("FAULTS") == "long" else 100
CHUNK = 50


@pytest.fixture(autouse=True)
def quiet():
    with capture_logs():
        yield


def run(seeds):
    seen = Counter()
    for seed in seeds:
        try:
            seen += simulate(seed).seen
        except Exception as error:
            error.add_note(f"Repeat it with: SEED={seed} make test ARGS='-k one_seed'")
            raise
    return seen


@pytest.mark.parametrize("first", range(0, SEEDS, CHUNK))
@pytest.mark.slow
def test_every_outcome_is_in_the_log_once_and_all_readers_agree(first):
    seen = run(range(first, first + CHUNK))
    assert set(seen) == {"crashes", "rebuilds", "resends"}


def test_one_seed_repeats_exactly():
    seed = int(os.environ.get("SEED", "7"))
    assert simulate(seed).redis.lines == simulate(seed).redis.lines


def test_the_simulator_notices_a_repeat_answered_without_proof(monkeypatch):
    append = SimulatedLog.append
    monkeypatch.setattr(SimulatedLog, "append", lambda *args, confirm: append(*args))
    with pytest.raises(AssertionError, match=r"lost or doubled|does not hold"):
        run(range(500))
