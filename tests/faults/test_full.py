"""A full disk and a full Redis: 503, an alarm, nothing lost, and recovery once there is room."""

import errno
import tempfile
from pathlib import Path

import pytest
import redis

from contest.backups.folder import prepare
from contest.backups.taking import take_backup
from tests.support.hall import body, sample_setup
from tests.support.processes import create_contest, on_store, wait_until
from tests.support.serving import (
    alarms,
    api_at,
    can_unshare,
    outside_redis,
    post_until_judged,
    serve,
)


def adjust_until_503(api):
    """Returns how many adjustments were accepted, and the one that was not answered."""
    for accepted in range(2000):
        command = body("adjust_score", team=1, points=1, reason="x" * 1000)
        status = api.http.post("/commands", json=command, headers=api.headers("chief")).status_code
        if status == 503:
            return accepted, command
        assert status == 200
    raise AssertionError("it never filled up")


def fill(path):
    with path.open("wb", buffering=0) as file, pytest.raises(OSError) as full:  # noqa: PT011, PT012
        for _ in range(1000):
            file.write(bytes(65536))
    assert full.value.errno == errno.ENOSPC


@pytest.mark.skipif(not can_unshare("-rm"), reason="a tiny private disk needs Linux's namespaces")
def test_a_full_disk_gives_503_and_an_alarm_and_play_goes_on_once_there_is_room():
    with tempfile.TemporaryDirectory(dir="/tmp") as scratch:  # Short enough for a socket's name.
        data = Path(scratch, "data")
        data.mkdir()
        # The server's own log is on the tiny disk too.
        script = f'mount -t tmpfs -o size=4m tiny {data} && exec "$@" 2>{data}/serve.log'
        with serve(data, inside=["unshare", "-rm", "sh", "-c", script, "sh"]) as server:
            disk = Path(f"/proc/{server.pid}/root{data}")
            keys = create_contest(f"unix://{disk}/redis/redis.sock", sample_setup("full"))
            with api_at(server.url, "full", keys) as api:
                assert "disk_low" in alarms(api)
                fill(disk / "films")
                accepted, unanswered = adjust_until_503(api)
                assert "Delete other files" in alarms(api)["disk_full"]
                (disk / "films").unlink()
                assert post_until_judged(api, unanswered)["ok"]
                assert api.get("/teams/1").json()["score"] == accepted + 1
                wait_until(lambda: alarms(api).keys() == {"disk_low"})


def test_a_full_redis_gives_503_and_an_alarm_and_play_goes_on_once_there_is_room(tmp_path):
    with (
        outside_redis(tmp_path, "--appendonly", "yes", "--appendfsync", "always") as url,
        redis.Redis.from_url(url) as client,
        serve(tmp_path / "data", CONTEST_REDIS_URL=url) as server,
        api_at(server.url, "full", create_contest(url, sample_setup("full"))) as api,
    ):
        wait_until(lambda: not alarms(api))
        worker = server.child("worker")
        client.config_set("maxmemory", client.info()["used_memory"] + 100_000)
        accepted, unanswered = adjust_until_503(api)
        assert "maxmemory" in alarms(api)["redis_full"]
        client.config_set("maxmemory", 100_000)
        assert api.get("/teams/1").json()["score"] == accepted
        prepare(tmp_path / "stick")
        taken, _ = on_store(url, lambda store: take_backup(store, "full", tmp_path / "stick"))
        assert taken.header.seq == accepted + 1
        wait_until(lambda: "the worker is waiting for Redis" in server.output())
        client.config_set("maxmemory", 0)
        assert post_until_judged(api, unanswered)["ok"]
        assert api.get("/teams/1").json()["score"] == accepted + 1
        wait_until(lambda: not alarms(api))
        assert server.child("worker") == worker
    assert "Traceback" not in server.output()
