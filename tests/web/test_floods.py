"""What a crowd with no key can cost the server, and what one key can add to the log."""

import asyncio
import threading
import time
from collections import Counter

import pytest

from contest.events.setup import Hall
from contest.referee.live import Referee
from contest.store.contests import Store
from contest.web import protocol, rate_limit, service, sse
from contest.web.protocol import guarded
from contest.web.routes import contests, views
from tests.support.hall import body
from tests.support.processes import wait_until
from tests.support.threaded import head, status_from, threaded_server

CROWD = 60


@pytest.fixture
def local(redis_url):
    with threaded_server(redis_url) as server:
        yield server


def at_once(local, requests):
    """Connections whose requests the server reads in one turn of its loop."""
    crowd, resume = [local.connect() for _ in requests], threading.Event()
    wait_until(lambda: len(local.server.server_state.connections) >= len(crowd))
    local.server.servers[0].get_loop().call_soon_threadsafe(resume.wait)
    for connection, request in zip(crowd, requests, strict=True):
        connection.sendall(request)
    resume.set()
    return crowd


def most_at_once(monkeypatch, owner, name):
    """Watches a method. Its counter's "most" is the most calls that were ever under way."""
    real, calls = getattr(owner, name), Counter()

    async def watched(*arguments):
        calls["now"] += 1
        calls["most"] = max(calls["most"], calls["now"])
        try:
            return await real(*arguments)
        finally:
            calls["now"] -= 1

    monkeypatch.setattr(owner, name, watched)
    return calls


@pytest.mark.parametrize(
    ("path", "key", "status", "work"),
    [
        ("/api/contests", None, 200, (Store, "ids")),
        ("/api/key", "guess", 401, (Store, "ids")),
        ("/healthz", None, 200, (Store, "ping")),
        ("/api/contests/made-up-{n}/clock", None, 404, (Store, "secret")),
        ("/api/contests/{id}/clock", None, 200, (Referee, "refresh")),
        ("/api/contests/{id}/clock", "guess", 401, (Referee, "refresh")),
    ],
)
def test_a_keyless_crowd_shares_its_work_in_redis(local, monkeypatch, path, key, status, work):
    api, calls = local.new_api(), most_at_once(monkeypatch, *work)
    header = f"Authorization: Bearer {key}\r\n" if key else ""
    lines = (f"GET {path.format(n=n, id=api.id)} HTTP/1.1\r\n{header}\r\n" for n in range(CROWD))
    crowd = at_once(local, [line.encode() for line in lines])
    assert {status_from(each) for each in crowd} == {status}
    assert 1 <= calls["most"] <= service.MAX_LOOKUPS


def test_the_list_reads_each_first_record_once_and_shows_a_new_contest_at_once(local, monkeypatch):
    def listed():
        return {each["id"] for each in api.http.get(f"{api.url}/api/contests").json()["contests"]}

    api = local.new_api()
    before, read, verified = listed(), [], contests.verified
    monkeypatch.setattr(contests, "verified", lambda lines: read.append(lines) or verified(lines))
    new = local.new_api(started=False)
    assert listed() == listed() == before | {new.id}
    assert sum(new.id.encode() in lines[0] for lines in read) == 1
    assert not any(api.id.encode() in lines[0] for lines in read)


@pytest.mark.parametrize("accept", ["application/json", "text/event-stream"])
def test_a_keyless_crowd_shares_one_rendering(local, monkeypatch, accept):
    def render(*arguments, real=views.public_clock):
        renderings.append(arguments)
        return real(*arguments)

    api, renderings = local.new_api(), []
    monkeypatch.setattr(views, "public_clock", render)
    crowd = at_once(local, [head(api, "GET", "/clock", Accept=accept)] * CROWD)
    assert {status_from(each) for each in crowd} == {200}
    assert len(renderings) < CROWD / 4
    api.do("pause_clock")
    assert api.get("/clock", None).json()["phase"] == "paused"


def test_a_desk_overtakes_a_keyless_crowd(local, monkeypatch):
    def reply(*arguments, real=sse.JsonReply):
        seen.append(local.service.contests[api.id].referee.state.seq)
        if len(seen) == 2:
            desk.sendall(head(api, "POST", "/commands", "chief", **length) + command)
        time.sleep(0.005)  # A costly reply.
        return real(*arguments)

    seen, command = [], b'{"type":"pause_clock","id":"overtakes"}'
    api, desk, length = local.new_api(), local.connect(), {"Content-Length": len(command)}
    monkeypatch.setattr(sse, "JsonReply", reply)
    crowd = at_once(local, [head(api, "GET", "/clock")] * CROWD)
    assert {status_from(each) for each in [desk, *crowd]} == {200}
    assert seen[-1] == 3


def test_another_address_overtakes_it_too():
    async def story():
        queue, passed = rate_limit.KeylessQueue(), []

        async def ask(address):
            await queue.wait_for_turn(address)
            passed.append(address)

        await asyncio.gather(*map(ask, ["flood"] * CROWD + ["display"]))
        return passed

    assert asyncio.run(story()).index("display") <= 2


def test_a_keyless_request_that_has_waited_too_long_is_refused(local, monkeypatch):
    api = local.new_api()
    monkeypatch.setattr(rate_limit, "MAX_KEYLESS_WAIT_S", 0)
    crowd = at_once(local, [head(api, "GET", "/clock")] * CROWD)
    assert Counter(map(status_from, crowd))[429] > CROWD // 2


def test_keyless_readers_that_take_nothing_hold_bounded_memory(local, monkeypatch):
    def unsent():
        connections = guarded(list(local.server.server_state.connections))
        return [each.transport.get_write_buffer_size() for each in connections]

    api = local.new_api(teams=["Team " + "x" * 150] * 2000, hall=Hall(standings="live"))
    size = len(api.get("/standings").content)
    monkeypatch.setattr(protocol, "MAX_KEYLESS_UNSENT", 2 * size)
    assert local.subscribe(api, "/standings", "chief")[1] == 200
    for _ in range(20):
        local.subscribe(api, "/standings")
    wait_until(lambda: sum(unsent()) <= 3 * size, 15)
    assert local.service.keyless_streams.taken > 0
    assert local.service.keyed_streams.taken == 1


def test_one_key_adds_a_bounded_number_of_bytes_and_a_new_key_starts_afresh(redis_url):
    def check(by, **fields):
        return api.send("check_answer", by, team=1, problem=1, correct=False, **fields)

    with threaded_server(redis_url, rate_limit=5) as local:
        api = local.new_api()
        long = "\x01" * 1000  # Six bytes each in the log.
        sent = next(n for n in range(99) if check("checker-1", answer=long).status_code == 429)
        burst = 5 * rate_limit.LOG_BYTES_PER_REQUEST * rate_limit.LOG_BURST_S
        assert burst < len(api.get("/events").content) < 1.1 * burst
        assert api.get("/standings").json()["seq"] == 2 + sent
        assert api.get("/teams/1", "checker-1").status_code == 200
        assert check("chief", answer=long).status_code == 200
        api.do("replace_key", desk="checker-1")
        api.keys["checker-1"] = api.get("/desks/checker-1/link").json()["url"].partition("#")[2]
        assert check("checker-1").status_code == 200


def test_a_whole_hall_on_one_key_stays_within_it(api, monkeypatch):
    """Fifteen entries a second for 90 minutes is the peak of 400 teams, all day long."""
    check = body("check_answer", team=1, problem=1, correct=True, answer="3/4 or 0.75")
    check |= {"id": "x" * 36, "vouch": ["on_paper", "entered_late"]}
    assert api.http.post("/commands", json=check, headers=api.headers("checker-1")).is_success
    size, now = len(api.get("/events").content.splitlines()[-1]), [0]
    monkeypatch.setattr(rate_limit, "time", type("Clock", (), {"monotonic": lambda: now[0]}))
    limit = rate_limit.RateLimit(100 * rate_limit.LOG_BYTES_PER_REQUEST, rate_limit.LOG_BURST_S)
    for now[0] in range(90 * 60):
        assert limit.allows("a desk", 15 * size)
