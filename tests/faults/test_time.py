"""The contest's clock when the machine's time of day steps, and when the machine sleeps.

A log's time is Redis's plus a skew, and nothing else reads the time of day. So changing the skew
is the same as setting the machine's time, and leaves the machine alone.
"""

import time

import pytest
import redis

from contest.store.credentials import current_keys
from contest.store.keys import Key, redis_key
from contest.store.log_time import LogTime, steady_ms
from tests.support.hall import Hall, sample_setup
from tests.support.processes import on_store, wait_until
from tests.support.serving import api_at
from tests.support.threaded import threaded_server

HOUR_MS = 3_600_000


def remaining_ms(api):
    return api.get("/clock").json()["remaining_ms"]


def assert_runs_on_from(api, read_clock):
    """The clock falls by just the time that passes."""
    started = time.monotonic()
    before = read_clock()
    after = wait_until(lambda: (now := remaining_ms(api)) < before - 100 and now, timeout_s=20)
    assert before - after < (time.monotonic() - started) * 1000 + 1000


def step(redis_url, contest_id, by_ms):
    with redis.Redis.from_url(redis_url) as client:
        client.incrby(redis_key(contest_id, Key.TIME_SKEW), by_ms)


@pytest.mark.parametrize("hours", [(-2, 2), (2, -2), (1, 1, 1)], ids=str)
def test_no_step_of_the_time_moves_the_clock_in_any_process(api, redis_url, hours):
    with threaded_server(redis_url) as server:
        apis = [api, server.api(api.id, api.keys)]
        for each in hours:

            def read_then_step(each=each):
                before = min(map(remaining_ms, apis))
                step(redis_url, api.id, each * HOUR_MS)
                return before

            assert_runs_on_from(apis[0], read_then_step)
            apis.reverse()
            apis[0].do("check_answer", team=1, problem=1, correct=False)
    assert remaining_ms(api) > 85 * 60_000


def test_a_suspend_counts_as_played(redis_url, contest_id, monkeypatch):
    async def sleep_an_hour(store):
        await store.create(sample_setup(contest_id))
        log = store.log(contest_id)
        head = await log.head()
        await log.append(head, [], 0)
        before = log.now()
        step(redis_url, contest_id, HOUR_MS)
        for module in ("log", "log_time"):
            monkeypatch.setattr(f"contest.store.{module}.steady_ms", lambda: steady_ms() + HOUR_MS)
        await log.append(head, [], before)
        return log.now() - before, await store.skew_ms(contest_id)

    played_ms, skew_ms = on_store(redis_url, sleep_an_hour)
    assert (round(played_ms / 60_000), skew_ms) == (60, HOUR_MS)


def test_a_slow_reply_is_not_taken_for_a_step():
    known = LogTime()
    known.take((0, 4000), skew_ms=0, cancelled_ms=0)  # The first reply took four seconds.
    assert known.step_shown_by((3990, 3992)) == 0
    known.take((3990, 3992), skew_ms=0, cancelled_ms=0)
    assert known.step_shown_by((3990, 9000)) == known.step_shown_by((-1000, 3992)) == 0
    assert known.step_shown_by((8992, 8994)) == 5000


def test_the_clock_runs_on_when_the_time_stepped_back_while_all_was_stopped(
    server, redis_url, contest_id
):
    hall = Hall(contest_id=contest_id, started=False)
    hall.seconds = time.time() + 3600
    hall.do("start_clock")
    on_store(redis_url, lambda store: store.load(contest_id, hall.referee.lines, b"secret"))
    with api_at(server.url, contest_id, current_keys(b"secret", hall.state)) as api:
        assert_runs_on_from(api, lambda: 90 * 60_000)
