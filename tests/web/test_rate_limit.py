from collections import Counter

import pytest

from contest.web import auth, rate_limit
from contest.web.rate_limit import BURST_S, CHIEF_FACTOR, RateLimit
from contest.web.settings import DEFAULT_RATE_LIMIT
from tests.support.hall import body
from tests.support.threaded import threaded_server

CHECK = {"team": 1, "problem": 1, "correct": False}


class StillClock:
    now = 1000.0

    def monotonic(self):
        return self.now


@pytest.fixture
def clock(monkeypatch):
    monkeypatch.setattr(rate_limit, "time", StillClock())
    return rate_limit.time


@pytest.fixture
def local(redis_url, clock, monkeypatch):
    monkeypatch.setattr(auth, "FLOOD_DELAY_S", 0)
    with threaded_server(redis_url, rate_limit=1) as server:
        yield server


def test_a_burst_is_allowed_at_once_and_earned_back_at_the_rate(clock):
    limit = RateLimit(4)
    assert sum(limit.allows("a") for _ in range(1000)) == 4 * BURST_S
    assert limit.allows("b")
    clock.now += 2
    assert sum(limit.allows("a") for _ in range(1000)) == 8


def test_by_default_an_outbox_and_a_whole_day_each_fit_in_one_burst(clock):
    desk, chief = RateLimit(DEFAULT_RATE_LIMIT), RateLimit(DEFAULT_RATE_LIMIT * CHIEF_FACTOR)
    assert all(desk.allows("an entry every 3 s for 90 minutes") for _ in range(1800))
    assert all(chief.allows("400 teams") for _ in range(400 * 200))


def test_a_rate_of_0_is_no_limit(clock):
    limit = RateLimit(0)
    assert all(limit.allows("a") for _ in range(10_000))


def test_many_addresses_take_bounded_memory(clock):
    limit = RateLimit(1, max_senders=100)
    assert all(limit.allows(address) for address in range(10_000))
    assert len(limit._full_at) <= 100


def test_a_desk_past_its_limit_gets_429_unrecorded_and_holds_up_nobody(local, clock):
    api = local.new_api()
    replies = [api.send("check_answer", "checker-1", **CHECK) for _ in range(BURST_S + 3)]
    assert [reply.status_code for reply in replies] == [200] * BURST_S + [429] * 3
    assert (replies[-1].json()["code"], replies[-1].headers["retry-after"]) == ("too_fast", "1")
    assert api.get("/standings").json()["seq"] == 2 + BURST_S
    assert api.get("/teams/1", "checker-1").status_code == 200
    api.do("join_queue", "drawer-1", team=1, desk="drawer-1")
    local.new_api().do("check_answer", "checker-1", **CHECK)
    clock.now += 1
    api.do("check_answer", "checker-1", **CHECK)


def test_a_batch_counts_by_its_commands_and_a_full_one_passes_at_any_rate(local, clock):
    def post(count):
        batch = {"commands": [body("check_answer", **CHECK) for _ in range(count)]}
        return api.http.post("/batches", json=batch, headers=api.headers("checker-1")).status_code

    api = local.new_api()
    assert [post(BURST_S - 2), post(500), post(1)] == [200, 200, 429]
    clock.now += 490
    assert post(1) == 429
    assert api.get("/standings").json()["seq"] == BURST_S + 500
    clock.now += 1000
    assert post(500) == 200


def test_the_chief_has_a_far_larger_allowance(local):
    api = local.new_api()
    assert all(api.send("check_answer", **CHECK).is_success for _ in range(BURST_S + 5))


@pytest.mark.parametrize("flood", ["no key", "a guessed key", "a replaced key"])
def test_a_flood_from_the_same_address_never_locks_out_a_desk(local, flood):
    api = local.new_api()
    replaced = api.keys["checker-1"]
    api.do("replace_key", desk="checker-1")
    api.keys["checker-1"] = api.get("/desks/checker-1/link").json()["url"].partition("#")[2]
    api.keys |= {"a guessed key": f"checker-1.1.{'A' * 24}", "a replaced key": replaced}
    by = None if flood == "no key" else flood
    statuses = Counter(api.send("check_answer", by, **CHECK).status_code for _ in range(30))
    assert statuses == {401: BURST_S, 429: 30 - BURST_S}
    api.do("check_answer", "checker-1", **CHECK)
    assert api.http.get(f"{api.url}/c/{api.id}/desk").status_code == 200
    local.new_api()  # Nor a contest that the server has yet to open.


@pytest.mark.parametrize("path", ["/clock", "/nothing", "/../none/clock", "/../../../healthz"])
def test_every_kind_of_keyless_flood_is_slowed(local, monkeypatch, path):
    api = local.new_api()
    for _ in range(BURST_S):
        api.get(path, None)
    monkeypatch.setattr(auth, "FLOOD_DELAY_S", 0.2)
    assert api.get(path, None).elapsed.total_seconds() > 0.15


def test_a_flood_of_the_contest_list_is_refused(local):
    api = local.api("none", {})
    statuses = [api.http.get(f"{api.url}/api/contests").status_code for _ in range(BURST_S + 1)]
    assert statuses[-2:] == [200, 429]
