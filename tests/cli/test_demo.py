"""`contest demo --game`. The sudoku's demo is met in a browser, in `tests/pages/test_demo.py`."""

import os
import re
import signal
import subprocess

import httpx
import pytest

from contest import Client
from tests.support.processes import CONTEST, environment, run_contest, wait_until

long = pytest.mark.skipif(os.environ.get("FAULTS") != "long", reason="a whole day on a server")


@pytest.mark.parametrize("game", ["water-2018", pytest.param("maze-2023", marks=long)])
@pytest.mark.slow
def test_after_a_worlds_demo_the_rounds_go_on_and_the_visitors_can_move(game, tmp_path):
    said = tmp_path / "said"
    with said.open("wb") as output:
        command = [*CONTEST, "demo", "--game", game, "--port", "0", "--seconds", "0"]
        demo = subprocess.Popen(command, env=environment(), stdout=output, stderr=output)
    try:
        wait_until(lambda: "Still serving" in said.read_text() or demo.poll() is not None, 170)
        assert "agree for all 49 teams" in said.read_text()
        url = re.search(r"http://127\.0\.0\.1:\d+", said.read_text())[0]
        (listed,) = httpx.get(f"{url}/api/contests").json()["contests"]
        with Client(url, "demo", listed["keys"]["chief"]) as chief:
            before = chief.get("world")["round"]
            assert chief.send("make_move", team=49, move={"type": "step", "direction": "north"}).ok
            wait_until(lambda: chief.get("world")["round"] > before)
    finally:
        demo.send_signal(signal.SIGINT)
        assert demo.wait(60) == 0


@long
def test_the_demo_plays_with_no_game():
    assert "agree for all 49" in run_contest("demo", "--game", "none", "--exit").stdout


def test_the_demo_refuses_a_game_that_is_not_installed():
    refused = run_contest("demo", "--game", "chess")
    assert (refused.returncode, refused.stdout) == (2, "")
    assert '"water-2018"' in refused.stderr
