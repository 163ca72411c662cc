import json
from itertools import islice

import pytest

from contest.events.setup import Rules
from contest.web import feed, sse
from tests.support.hall import sample_setup
from tests.support.processes import Api, create_contest, wait_until, web_server
from tests.support.senders import sending
from tests.support.threaded import (
    head,
    raw_connection,
    read_to_the_end,
    read_until,
    subscribe,
    threaded_server,
)

VIEWS = ["/clock", "/standings", "/setup", "/teams/1", "/desks/drawer-1", "/review"]


@pytest.fixture
def local(redis_url):
    with threaded_server(redis_url) as server:
        yield server


def test_each_view_sends_its_value_at_once_and_again_when_it_changes(api):
    place = {"sheet": 1, "row": 1, "column": 1, "rotation": 0, "vouch": ["on_paper", "its_turn"]}
    for n, path in enumerate(VIEWS, 1):
        api.send("resume_clock")
        api.do("pause_clock")
        with api.follow(path) as stream:
            first = next(stream)[1]
            assert first | {"time": 0} == api.get(path).json() | {"time": 0}
            api.do("draw_piece", "drawer-1", team=1, problem=n, **place | {"row": n})
            api.do("rename_team", team=1, name=f"Name {n}")
            api.do("extend_clock", seconds=1)
            wanted = api.get(path).json() | {"seq": 0, "time": 0}
            assert wanted != first | {"seq": 0, "time": 0}
            assert any(value | {"seq": 0, "time": 0} == wanted for _, value in stream)


def test_the_clock_speaks_only_when_the_phase_or_the_end_changes(new_api):
    api = new_api(rules=Rules(duration_ms=1500))
    with api.follow("/clock", None) as clock:
        assert next(clock)[1]["phase"] == "ready"
        api.do("start_clock")
        assert next(clock)[1]["phase"] == "running"
        api.send("check_answer", team=1, problem=1, correct=False)
        assert next(clock)[1]["phase"] == "last_call"  # Nobody had to ask.


def test_the_log_streams_with_no_gap_and_no_repeat_across_processes_and_reconnections(api, local):
    other, seen, cursor = local.api(api.id, api.keys), [], {}
    with sending([other, other, api], {}):
        for reader in [api, other] * 3:
            with reader.follow("/events", **cursor) as stream:
                for name, record in islice(stream, 15):
                    seen.append(record["seq"])
                    cursor = {"Last-Event-ID": name}
    assert seen == list(range(1, 91))


@pytest.mark.parametrize("cursor", ["2-0123456789abcdef", "9-0123456789abcdef", "2", "x", "-1-"])
def test_a_cursor_from_another_history_is_refused(api, cursor):
    headers = api.headers("chief") | {"Accept": "text/event-stream", "Last-Event-ID": cursor}
    with api.http.stream("GET", "/events", headers=headers) as reply:
        assert reply.status_code == 409
        assert json.loads(reply.read())["code"] == "unknown_cursor"


def test_a_read_shows_an_outcome_that_another_process_has_just_given(api, local):
    other = local.api(api.id, api.keys)
    for total in range(1, 21):
        api.do("adjust_score", team=1, points=1, reason="a test")
        assert other.get("/teams/1").json()["score"] == total


def test_a_quiet_stream_has_a_heartbeat(local, monkeypatch):
    monkeypatch.setattr(feed, "TICK_S", 0.05)
    monkeypatch.setattr(sse, "HEARTBEAT_S", 0.1)
    connection, _ = local.subscribe(local.new_api(), "/clock")
    assert read_until(connection, sse.HEARTBEAT).count(b"data: ") == 1


@pytest.mark.parametrize(
    ("by", "path"), [("drawer-1", "/teams/1"), ("drawer-1", "/station"), ("chief", "/events")]
)
def test_a_replaced_key_ends_its_streams_in_every_process(api, local, by, path):
    connection, _ = local.subscribe(api, path, by, Connection="close")
    read_until(connection, b"data: ")
    api.do("replace_key", desk=by)
    if by != "chief":
        api.do("rename_team", team=1, name="Not for the old key")
    wait_until(lambda: local.service.keyed_streams.taken == 0, 20)
    rest = read_to_the_end(connection)
    assert b"replace_key" not in rest
    assert b"Not for" not in rest


def test_a_reader_that_leaves_frees_its_place(local):
    api = local.new_api()
    readers = [local.subscribe(api, path, "chief")[0] for path in (*VIEWS, "/events")]
    assert local.service.keyed_streams.taken == len(readers)
    for reader in readers:
        reader.close()
    wait_until(lambda: local.service.keyed_streams.taken == 0)


def test_head_never_starts_a_stream(api):
    reply = api.http.head("/clock", headers={"Accept": "text/event-stream"})
    assert reply.headers["content-type"] == "application/json"


def test_the_server_stops_cleanly_with_streams_open_and_a_request_half_sent(
    redis_url, contest_id, tmp_path
):
    keys = create_contest(redis_url, sample_setup(contest_id))
    with web_server(redis_url, tmp_path / "log") as process:
        api, port = Api(process.url, contest_id, keys), int(process.url.rpartition(":")[2])
        with api.http, raw_connection(port) as reader, raw_connection(port) as dawdler:
            dawdler.sendall(head(api, "POST", "/commands", "chief", **{"Content-Length": 9}))
            assert subscribe(reader, api, "/events", "chief") == 200
            process.terminate()
            assert read_to_the_end(reader).endswith(b"0\r\n\r\n")
            process.wait(30)
    assert '"error"' not in (tmp_path / "log").read_text()
