"""That the benchmark runs and judges rightly. No test here looks at a time."""

import json
import subprocess
import sys

import pytest

from bench.figures import Sample, at_least, at_most, result_of
from bench.rows import ROWS
from bench.rows.offline import FIRST_RELEASE
from tests.support.docs import ROOT


@pytest.mark.slow
@pytest.mark.timeout(400)
def test_every_row_runs_beside_its_peer(tmp_path):
    has_history = not subprocess.run(["git", "cat-file", "-e", FIRST_RELEASE], cwd=ROOT).returncode
    rows = [row for row in ROWS if has_history or row != "replay-release"]
    flags = [*rows, "--tiny", "--runs", "1", "--json", "--folder", tmp_path]
    printed = subprocess.check_output([sys.executable, "-m", "bench", *flags], cwd=ROOT)
    assert {result["row"] for result in json.loads(printed)["results"]} == set(rows)
    assert list(tmp_path.iterdir()) == []


def test_the_ratio_is_taken_within_each_run_and_judged_by_its_median():
    runs = [(10, 2), (30, 10), (8, 1)]
    for target, verdict in [(at_least(3, 5), "goal"), (at_most(6, 2), "floor")]:
        result = result_of("row", tuple(Sample("", "", "", *run, target) for run in runs))
        assert (str(result.ratio), result.verdict) == ("5 (3-8)", verdict)
    assert at_least(3, 5).verdict(2.9) == at_most(2, 1.2).verdict(2.1) == "**short**"
