import signal
import socket
import stat
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest

from contest.cli import run
from tests.support.docs import ROOT
from tests.support.hall import body, sample_setup
from tests.support.processes import (
    create_contest,
    environment,
    free_port,
    is_healthy,
    wait_until,
)
from tests.support.serving import (
    alarms,
    api_at,
    embedded_url,
    is_alive,
    outside_redis,
    post_until_judged,
    serve,
)

PASSWORD = "sesame-1f3a"


def test_each_child_is_restarted_and_ctrl_c_stops_them_all(tmp_path):
    data = tmp_path / "data"
    with serve(data) as server:
        keys = create_contest(embedded_url(data), sample_setup())
        seen = server.children()
        with api_at(server.url, "sample", keys) as api:
            for name in ("web", "worker", "redis"):
                victim = server.child(name)
                victim.kill()
                wait_until(
                    lambda name=name, victim=victim: server.child(name) not in (None, victim)
                )
                seen.append(server.child(name))
            assert post_until_judged(api, body("start_clock"))["ok"]
        listening = [
            connection.laddr
            for process in [server, *server.children()]
            for connection in process.net_connections("inet")
            if connection.status == psutil.CONN_LISTEN
        ]
        assert set(listening) == {("127.0.0.1", server.port)}
        assert stat.S_IMODE((data / "redis").stat().st_mode) == 0o700
        server.send_signal(signal.SIGINT)
        assert server.wait(60) == 0
    assert not any(map(is_alive, seen))
    assert "Traceback" not in server.output()


def test_a_killed_supervisor_leaves_no_orphan_and_the_next_start_has_the_right_clock(tmp_path):
    data = tmp_path / "data"
    with serve(data) as first:
        keys = create_contest(embedded_url(data), sample_setup())
        with api_at(first.url, "sample", keys) as api:
            earliest = time.monotonic()
            api.do("start_clock")
            latest = time.monotonic()
        children = first.children(recursive=True)
        assert len(children) >= 3
        first.kill()
    wait_until(lambda: not any(map(is_alive, children)), timeout_s=30)
    with serve(data, port=first.port) as second, api_at(second.url, "sample", keys) as api:
        least_s = time.monotonic() - latest
        played_s = 90 * 60 - api.get("/clock").json()["remaining_ms"] / 1000
        assert least_s - 1 <= played_s <= time.monotonic() - earliest + 1


def test_an_unsafe_redis_is_reported_and_its_password_is_shown_nowhere(tmp_path):
    with (
        outside_redis(tmp_path, "--maxmemory-policy", "allkeys-lru", password=PASSWORD) as url,
        serve(tmp_path / "data", REDIS_URL=url) as server,
        api_at(server.url, "sample", create_contest(url, sample_setup())) as api,
    ):
        assert "redis_unsafe" in alarms(api)
        wait_until(lambda: '"verified"' in server.output())
        command_lines = [server.child(name).cmdline() for name in ("web", "worker")]
        assert server.child("redis") is None
    assert "may evict" in server.output()
    assert "does not persist" in server.output()
    assert PASSWORD not in f"{command_lines} {server.output()}"


@pytest.fixture
def own_settings(contest, monkeypatch):
    monkeypatch.setattr("contest.hosting.supervisor.PORT_PATIENCE_S", 0)


@pytest.mark.usefixtures("own_settings")
def test_a_port_in_use_is_said_in_a_sentence(capsys):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert run(["serve", "--port", str(port)]) == 2
    assert (
        capsys.readouterr().err == f"contest: Port {port} is in use. Choose another with --port.\n"
    )


@pytest.mark.usefixtures("own_settings")
@pytest.mark.parametrize(
    ("variable", "value", "said"),
    [
        ("REDIS_URL", f"unix://:{PASSWORD}@{{scratch}}/none.sock", "cannot be reached at /"),
        ("REDIS_URL", f"redis://:{PASSWORD}/x@127.0.0.1", "URL cannot be used"),
        ("CONTEST_JOBS_URL", "unix://{scratch}/none.sock", "cannot be reached at /"),
        ("CONTEST_RATE_LIMIT", "fast", "CONTEST_RATE_LIMIT must be a whole number"),
        ("CONTEST_BACKUP_SECONDS", "1m", "CONTEST_BACKUP_SECONDS must be a whole number"),
    ],
)
def test_a_bad_setting_is_said_in_one_line(variable, value, said, monkeypatch, capsys, tmp_path):
    monkeypatch.setenv(variable, value.format(scratch=tmp_path))
    assert run(["serve", "--port", "0"]) == 2
    [message] = capsys.readouterr().err.splitlines()
    assert said in message
    assert PASSWORD not in message


def test_the_procfile_runs_under_honcho(tmp_path):
    port, log_path = free_port(), tmp_path / "honcho.log"
    with outside_redis(tmp_path) as url, log_path.open("wb") as log:
        env = environment(REDIS_URL=url, PORT=port)
        env["PATH"] = f"{Path(sys.executable).parent}:{env['PATH']}"
        command = [sys.executable, "-m", "honcho", "start"]
        with psutil.Popen(
            command, cwd=ROOT, env=env, stdout=log, stderr=subprocess.STDOUT
        ) as honcho:
            try:
                address = f"http://127.0.0.1:{port}"
                wait_until(lambda: is_healthy(address))
                with api_at(address, "sample", create_contest(url, sample_setup())) as api:
                    api.do("start_clock")
                    wait_until(lambda: "worker_down" not in alarms(api))
                children = honcho.children(recursive=True)
            finally:
                honcho.terminate()
    wait_until(lambda: not any(map(is_alive, children)))
    assert "Traceback" not in log_path.read_text()
