"""Whatever the chief and the rooms do, their screens show what the log holds."""

import os
from collections import Counter

import pytest

from contest.events.setup import Hall
from tests.support.browser import Devices, chromium
from tests.support.random_chief import ROOMS, TEAMS, Day

COUNT, CHUNK = (100, 10) if os.environ.get("FAULTS") == "long" else (2, 2)
FIRST = int(os.environ.get("SEED", "0"))
STEPS = 24


@pytest.mark.timeout(900)
@pytest.mark.parametrize("first", range(FIRST, FIRST + COUNT, CHUNK))
@pytest.mark.slow
def test_the_console_a_lead_and_the_projector_equal_the_replay(first, new_api, redis_url, subtests):
    recorded = Counter()
    with chromium() as browser:
        for seed in range(first, first + CHUNK):
            api = new_api(teams=TEAMS, rooms=ROOMS, game="none", hall=Hall(standings="live"))
            devices = Devices(browser)
            with subtests.test(seed=seed):
                recorded += Day(devices, api, redis_url, seed).play(STEPS)
                assert not devices.faults
            for context in devices.contexts:
                context.close()
    print(dict(recorded))
    assert {"press_tile", "lead_acts", "solve", "announce", "call", "finish"} <= set(recorded)
