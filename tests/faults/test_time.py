"""The contest's clock when the machine's time steps back.

A log's time is Redis's plus a skew, and nothing else reads the time of day. So lowering the skew
is the same as turning the machine's time back, and leaves the machine alone.
"""

import time

import redis

from contest.store.credentials import current_keys
from contest.store.log import redis_key
from tests.support.hall import Hall
from tests.support.processes import on_store, wait_until
from tests.support.serving import api_at

HOUR_MS = 3_600_000


def remaining_ms(api):
    return api.get("/clock").json()["remaining_ms"]


def assert_runs_on_from(api, read_clock):
    """The clock falls by just the time that passes."""
    started = time.monotonic()
    before = read_clock()
    after = wait_until(lambda: (now := remaining_ms(api)) < before - 200 and now, timeout_s=20)
    assert before - after < (time.monotonic() - started) * 1000 + 1000


def test_the_clock_runs_on_when_the_machines_time_steps_back(api, redis_url):
    def read_then_step_back():
        before = remaining_ms(api)
        with redis.Redis.from_url(redis_url) as client:
            client.decrby(redis_key(api.id, "time-skew"), HOUR_MS)
        return before

    assert_runs_on_from(api, read_then_step_back)


def test_the_clock_runs_on_when_the_time_stepped_back_while_all_was_stopped(
    server, redis_url, contest_id
):
    hall = Hall(contest_id=contest_id, started=False)
    hall.seconds = time.time() + 3600
    hall.do("start_clock")
    on_store(redis_url, lambda store: store.load(contest_id, hall.referee.lines, b"secret"))
    with api_at(server.url, contest_id, current_keys(b"secret", hall.state)) as api:
        assert_runs_on_from(api, lambda: 90 * 60_000)
