"""Requests that are too large or too slow, readers that stop, and too many of either."""

import json
import subprocess
import sys

import pytest

from contest.events.setup import Hall
from contest.web import protocol
from contest.web.protocol import guarded
from tests.support.hall import body, sample_setup
from tests.support.processes import (
    Api,
    create_contest,
    environment,
    free_port,
    is_healthy,
    wait_until,
)
from tests.support.threaded import (
    head,
    raw_connection,
    read_to_the_end,
    read_until,
    status_from,
    subscribe,
    threaded_server,
)


@pytest.fixture
def local(redis_url):
    with threaded_server(redis_url, connections=30) as server:
        yield server


def error_from(connection):
    status = status_from(connection)
    return status, json.loads(read_until(connection, b"}").partition(b"\r\n\r\n")[2])["code"]


def test_a_body_of_no_declared_length_is_refused_once_it_is_too_large(api):
    chunks = iter([json.dumps(body("pause_clock")).encode(), *[b" " * 1024] * 1024])
    assert (
        api.http.post("/commands", content=chunks, headers=api.headers("chief")).status_code == 413
    )


def test_a_huge_body_is_refused_before_it_is_sent(local):
    connection, length = local.connect(), {"Content-Length": 10**12}
    connection.sendall(head(local.new_api(), "POST", "/commands", "chief", **length))
    assert error_from(connection) == (413, "too_large")


def test_what_is_not_http_gets_a_json_error(local):
    connection = local.connect()
    connection.sendall(b"\x16\x03\x01 a phone that tried https\r\n\r\n")
    assert error_from(connection) == (400, "malformed")


def test_a_request_that_never_ends_is_cut_off_but_a_stream_is_not(local, monkeypatch):
    monkeypatch.setattr(protocol, "REQUEST_S", 0.5)
    api, command = local.new_api(), json.dumps(body("end_play")).encode()
    stream, _ = local.subscribe(api, "/clock")
    silent, half_head, half_body = (local.connect() for _ in range(3))
    half_head.sendall(b"GET /healthz HTTP/1.1\r\nHo")
    length = {"Content-Length": len(command) + 1}
    half_body.sendall(head(api, "POST", "/commands", "chief", **length) + command)
    assert error_from(half_head) == error_from(half_body) == (408, "too_slow")
    assert read_to_the_end(silent) == b""
    assert api.do("pause_clock") == 3
    read_until(stream, b"paused")


def test_a_subscriber_that_never_reads_costs_one_view_and_is_dropped(local, monkeypatch):
    api = local.new_api(teams=["Team " + "x" * 150] * 1000, hall=Hall(standings="live"))
    local.subscribe(api, "/standings")
    view_size = len(api.get("/standings").content)
    with api.follow("/standings", None) as dashboard:
        for _ in range(12):
            seq = api.do("adjust_score", team=1, points=1, reason="a test")
            assert any(view["seq"] == seq for _, view in dashboard)
        connections = guarded(list(local.server.server_state.connections))
        unsent = max(each.transport.get_write_buffer_size() for each in connections)
        assert 0 < unsent < 2 * view_size
        monkeypatch.setattr(protocol, "STALL_S", 0.1)
        wait_until(lambda: local.service.keyless_streams.taken == 1, 15)
        seq = api.do("pause_clock")
        assert any(view["seq"] == seq for _, view in dashboard)


def test_keyless_streams_leave_room_for_keyed_ones(local):
    api = local.new_api()
    assert [local.subscribe(api, "/clock")[1] for _ in range(11)] == [200] * 10 + [429]
    reply = api.http.get("/clock", headers={"Accept": "text/event-stream"})
    assert reply.json()["code"] == "too_many_streams"
    assert local.subscribe(api, "/clock", "drawer-1")[1] == 200


def test_whoever_holds_the_most_streams_gives_way(local):
    api = local.new_api()
    oldest, *_ = (local.subscribe(api, "/clock", "checker-1")[0] for _ in range(10))
    assert local.subscribe(api, "/clock", "checker-1")[1] == 429
    assert local.subscribe(api, "/clock", "drawer-1")[1] == 200
    read_until(oldest, b"\r\n0\r\n\r\n")
    assert local.service.keyed_streams.taken == 10


def test_with_few_open_files_a_crowd_of_connections_stops_no_desk(redis_url, contest_id, tmp_path):
    keys, port = create_contest(redis_url, sample_setup(contest_id)), free_port()
    script = (
        "import resource, contest.cli; resource.setrlimit(resource.RLIMIT_NOFILE, (64, 200)); "
        f"contest.cli.run(['web', '--port', '{port}'])"
    )
    api, crowd = Api(f"http://127.0.0.1:{port}", contest_id, keys), []
    env = environment(CONTEST_REDIS_URL=redis_url)
    with (
        (tmp_path / "log").open("wb") as log,
        subprocess.Popen([sys.executable, "-c", script], env=env, stderr=log) as process,
        api.http,
    ):
        try:
            wait_until(lambda: is_healthy(api.url))
            statuses = []
            for _ in range(250):
                crowd.append(raw_connection(port))
                statuses.append(subscribe(crowd[-1], api, "/clock"))
            assert statuses == [200] * 50 + [429] * 200
            api.do("start_clock")
            read_until(crowd[0], b"running")
        finally:
            for connection in crowd:
                connection.close()
            process.terminate()
    assert "Too many open files" not in (tmp_path / "log").read_text()
