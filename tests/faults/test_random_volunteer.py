"""What a desk told the volunteer is what the log ends up holding, or the desk says otherwise.
No cut in the network gives a team a fourth draw or a second last visit."""

import os
from collections import Counter

import pytest

from tests.support.browser import Devices, chromium
from tests.support.random_volunteer import open_workbench, play_day

COUNT, CHUNK = (200, 20) if os.environ.get("FAULTS") == "long" else (3, 3)
FIRST = int(os.environ.get("SEED", "0"))


@pytest.mark.timeout(900)
@pytest.mark.parametrize("first", range(FIRST, FIRST + COUNT, CHUNK))
def test_the_log_equals_the_paper_or_each_difference_is_in_sight(
    first, server, new_api, shared, tmp_path, subtests
):
    def back_up(id):
        assert shared("backup", id, "--backups", tmp_path / id)[0] == 0

    def restore(id):
        status, said = shared("restore", tmp_path / id, "--replace")
        assert status == 0, said

    seen = Counter()
    with chromium() as browser:
        devices = Devices(browser)
        workbench = open_workbench(devices, server, back_up, restore)
        for seed in range(first, first + CHUNK):
            with subtests.test(seed=seed):
                seen += play_day(workbench, new_api, seed)
                assert not devices.faults
    print(dict(seen))
    assert {"late", "last", "whole visits", "amend", "draw_piece", "swap_problem"} <= set(+seen)
    # A desk that lost every entry and said so would keep its promise, and be useless.
    assert seen["agreed"] > seen["shown"]
