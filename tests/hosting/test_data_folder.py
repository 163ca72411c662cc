"""A data folder that is taken away under a running server, and one with an awkward name."""

import os
import shutil
import sys
from types import SimpleNamespace

import pytest

from contest.errors import BadInputError, LogUnavailableError
from contest.hosting import disk
from contest.hosting.embedded import EmbeddedRedis
from tests.support.hall import body, sample_setup
from tests.support.processes import create_contest, on_store, wait_until
from tests.support.serving import alarms, api_at, embedded_url, post_until_judged, serve


def test_every_outcome_outlives_a_data_folder_that_is_deleted_under_serve(contest, tmp_path):
    data = tmp_path / "data"
    with serve(data) as server:
        keys = create_contest(embedded_url(data), sample_setup())
        with api_at(server.url, "sample", keys) as api:
            api.do("start_clock")
            shutil.rmtree(data, ignore_errors=True)
            points = {"team": 1, "points": 1, "reason": "meanwhile"}
            assert post_until_judged(api, body("adjust_score", **points))["seq"] == 3
            wait_until(lambda: "written anew" in server.output())
            wait_until(lambda: "data_folder_rewritten" in alarms(api))
            assert post_until_judged(api, body("adjust_score", **points))["seq"] == 4
        children = server.children()
    assert not any(child.is_running() for child in children)
    assert contest("replay", "sample", "--json")[1]["seq"] == 4
    assert contest("keys", "sample", "--json") == (0, keys)


@pytest.mark.parametrize(
    "take_away",
    [
        lambda data: data.rename(data.with_name("bin")),
        lambda data: shutil.rmtree(data / "redis/appendonlydir"),
        lambda data: next(data.glob("redis/appendonlydir/*.incr.aof")).unlink(),
    ],
    ids=["moved", "its files", "one file"],
)
def test_redis_writes_its_files_anew_whichever_are_gone(contest, tmp_path, take_away):
    with EmbeddedRedis(tmp_path / "data") as redis:
        keys = create_contest(redis.url, sample_setup())
        assert redis.is_on_disk()
        take_away(tmp_path / "data")
        assert not redis.is_on_disk()
        assert redis.rescue()
    assert contest("keys", "sample", "--json") == (0, keys)


def test_redis_takes_no_write_for_as_long_as_its_folder_cannot_be_made(tmp_path):
    async def write_once_the_folder_is_gone(store):
        await store.ping()
        shutil.rmtree(data)
        data.touch()
        with pytest.raises(BadInputError, match="cannot be used"):
            redis.rescue()
        with pytest.raises(LogUnavailableError, match="NOREPLICAS"):
            await store.create(sample_setup())

    data = tmp_path / "data"
    with EmbeddedRedis(data) as redis:
        on_store(redis.url, write_once_the_folder_is_gone)


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such a name")
def test_folders_whose_names_are_not_utf_8_work_like_any_other(contest, tmp_path, monkeypatch):
    data, stick = (tmp_path / os.fsdecode(name) for name in (b"sout\xec\x9e", b"z\xe1loha"))
    monkeypatch.setenv("CONTEST_DATA", str(data))
    with EmbeddedRedis(data) as redis:
        create_contest(redis.url, sample_setup(), {1: "Sample Pupil"})
        assert r"z\xe1loha" in contest("backup", "sample", "--backups", stick, "--json")[1]["file"]
        assert contest("doctor", "--backups", stick, "--json")[0] < 2
        assert contest("erase-names", "sample", "--json")[1]["not_reached"] == []
    monkeypatch.setenv("CONTEST_DATA", str(data / "spare"))
    assert contest("restore", stick, "--json")[1]["seq"] == 1


def test_on_macos_a_file_is_synced_past_the_cache_of_the_drive(tmp_path, monkeypatch):
    asked = []
    monkeypatch.setattr(disk, "sys", SimpleNamespace(platform="darwin"))
    monkeypatch.setattr("fcntl.F_FULLFSYNC", 51, raising=False)
    monkeypatch.setattr("fcntl.fcntl", lambda _, command: asked.append(command))
    with disk.written_whole(tmp_path / "backup") as file:
        file.write(b"log")
    assert asked == [51, 51], "the file, and its folder"
