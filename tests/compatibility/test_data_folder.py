"""A data folder and a stick as `contest serve` of format 1 left them, on Redis 8.8, in a paused
contest. Never make them anew: later versions must play on from these files."""

import tarfile
from pathlib import Path

import pytest

from contest.backups.restoring import choose_saved
from contest.hosting.binary import redis_server, release_of, writer_of
from tests.support.processes import run_contest, wait_until
from tests.support.serving import alarms, api_at, serve

KEYS = {
    "chief": "chief.0.KSyIECp6Meo9limWEXaLdq6x",
    "checker-1": "checker-1.0.7H6urm6Msk1LKW2VUzvEPGIv",
    "drawer-1": "drawer-1.1.vTWoYn_e8cwxICFeT5CUAgE_",
    "lost phone": "drawer-1.0.LddeTo8dPiwsSo8EkSL2MHEz",
}


def test_a_laptop_of_format_1_plays_on_with_its_cards_and_its_stick(tmp_path):
    with tarfile.open(Path(__file__).with_name("format-1.data.tar.gz")) as archive:
        archive.extractall(tmp_path, filter="data")
    data, stick = tmp_path / "data", tmp_path / "stick"
    writer = writer_of(data / "redis/appendonlydir")
    if not release_of(redis_server(writer)).reads_files_of(writer):
        pytest.skip(f"needs {writer} or a later version")
    assert choose_saved(stick).header.backup == 1
    with (
        serve(data, "--backups", stick, CONTEST_BACKUP_SECONDS=1) as server,
        api_at(server.url, "sample", KEYS) as api,
    ):
        standings = api.get("/standings").json()["standings"]
        assert [(row["team"], row["score"]) for row in standings] == [(1, 16), (2, 7), (3, 0)]
        assert api.get("/clock").json()["remaining_ms"] == 5_399_973
        assert api.get("/presence").status_code == 200
        assert [api.get("/setup", by).status_code for by in KEYS] == [200, 200, 200, 401]
        api.do("resume_clock", id="resume")
        check = {"id": "check", "team": 3, "problem": 1, "correct": True}
        assert api.do("check_answer", "checker-1", **check) == 13
        wait_until(lambda: choose_saved(stick).state.seq == 13 and not alarms(api))
        assert run_contest("audit", "sample", CONTEST_DATA=data).returncode == 0
    assert choose_saved(stick).header.members == {1: "Sample Pupil"}
    assert "Traceback" not in server.output()
