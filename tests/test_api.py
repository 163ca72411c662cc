import subprocess
import sys
from typing import get_origin

import pytest

import contest
from tests.support.disputes import case_log, joined
from tests.support.hall import CASES


def test_importing_the_package_imports_nothing_else():
    code = "import sys, contest; print(*sys.modules); contest.replay_log; print(*sys.modules)"
    printed = subprocess.check_output([sys.executable, "-c", code], text=True).splitlines()
    bare, for_logs = (set(line.split()) for line in printed)
    assert [name for name in bare if name.startswith(("contest.", "msgspec"))] == []
    assert not for_logs & {"redis", "httpx"}


def test_every_public_name_is_there_and_no_other():
    things = {name: getattr(contest, name) for name in contest.__all__}
    assert all(get_origin(thing) or thing.__name__ == name for name, thing in things.items())
    assert set(contest.__all__) <= set(dir(contest))
    assert not hasattr(contest, "Referee")


def test_a_grid_is_scored_from_its_rows_or_its_text():
    text = (CASES / "worked-example/grids.txt").read_text()
    rows = text.split()
    assert contest.score_grid(rows[:9]).score == contest.score_grid("".join(rows[:9])).score == 1476
    assert contest.score_grid(rows[:9], contest.Scoring(unit=0)).score == 26**2
    for bad in (text, rows[:8], ""):
        with pytest.raises(contest.BadInputError):
            contest.score_grid(bad)


def test_a_log_is_replayed_and_audited(tmp_path):
    path = tmp_path / "log.jsonl"
    path.write_bytes(joined(case_log("worked-example")))
    replay = contest.replay_log(path)
    assert replay.standings[0].score == 4101
    assert contest.replay_log(str(path), until=1).standings[0].score == 0
    assert contest.audit_log(path, head=replay.head).ok
    path.write_bytes(joined(case_log("worked-example")[:-1]))
    with pytest.raises(contest.BrokenLogError) as raised:
        contest.audit_log(path, head=replay.head)
    assert raised.value.seq == replay.seq
