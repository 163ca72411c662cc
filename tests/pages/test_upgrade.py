"""A laptop's data folder and a checker's browser, as each format left them in the middle of a
contest with two rooms. Never make them anew: every later version must finish these contests.

The second room had five minutes more. The checker recorded one answer, lost the network, and kept
three more. Then the chief paused both clocks, and the server was stopped.
"""

import json
import tarfile
from pathlib import Path
from uuid import uuid4

import pytest

from contest.hosting.binary import redis_server, release_of, writer_of
from tests.support.chief import Chief
from tests.support.pdf import text
from tests.support.people import Volunteer, commands_in
from tests.support.processes import run_contest
from tests.support.serving import api_at, serve

PINS = Path(__file__).parents[1] / "compatibility"


@pytest.mark.parametrize("format", [2, 3])
def test_a_contest_that_a_release_began_is_finished_with_a_desks_outbox(format, devices, tmp_path):
    pin = json.loads((PINS / f"format-{format}-rooms.desks.json").read_text())
    with tarfile.open(PINS / f"format-{format}-rooms.data.tar.gz") as archive:
        archive.extractall(tmp_path, filter="data")
    data = tmp_path / "data"
    writer = writer_of(data / "redis/appendonlydir")
    if not release_of(redis_server(writer)).reads_files_of(writer):
        pytest.skip(f"needs {writer} or a later version")
    fill = f"if (location.hash) Object.assign(localStorage, {json.dumps(pin['storage'])})"
    with serve(data) as server, api_at(server.url, "rooms", pin["keys"]) as api:

        def do(*command, **fields):
            api.do(*command, id=uuid4().hex, **fields)  # The log has the tests' usual ids.

        assert json.loads(api.get("/events").content.splitlines()[0])["event"]["format"] == format
        left_s = [round(r["remaining_ms"], -5) // 1000 for r in api.get("/clock").json()["rooms"]]
        assert left_s == [5400, 5700]
        do("resume_clock")
        before = len(commands_in(api))
        checker = Volunteer(devices, api, "checker-1", script=fill)
        checker.sees("All sent", ".link")
        sent = [
            (c["team"], c["problem"], c["correct"], c["got"]) for c in commands_in(api)[before:]
        ]
        assert sent == [(1, 3, True, "ok"), (2, 2, False, "ok"), (2, 2, True, "ok")]
        checker.check(2, 3)
        do("check_answer", "checker-2", team=4, problem=1, correct=True)
        do("draw_piece", "drawer-2", team=4, problem=1, sheet=1, row=3, column=3, rotation=0)
        for lead in ("lead-1", "lead-2"):
            do("end_play", lead)
            do("close_desk", lead)
        do("finalise", reason="The test is over")

        solved = [api.get(f"/teams/{n}").json()["solved"] for n in (1, 2, 3, 4)]
        assert solved == [[1, 2, 3], [1, 2, 3], [1], [1]]
        winner = api.get("/standings").json()["standings"][0]
        assert (winner["team"], winner["score"]) == (4, 16)
        chief = Chief(devices, api)
        chief.tab("documents")
        assert "Sample Pupil" in text(chief.document(kind="Diplomas"))
        assert run_contest("audit", "rooms", CONTEST_DATA=data).returncode == 0
    assert "Traceback" not in server.output()
