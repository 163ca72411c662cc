import time
from itertools import count

import pytest

from contest.events.setup import Rules
from contest.hosting.embedded import EmbeddedRedis
from contest.store.alarms import raised_alarms
from contest.store.jobs import job_queue
from contest.store.keys import Key, QueueName, redis_key
from contest.store.log_time import steady_ms
from contest.store.schedule import Job, note_success
from tests.support.hall import Hall
from tests.support.processes import on_store
from workers import timer

SKEW = redis_key("sample", Key.TIME_SKEW)


@pytest.fixture
def hall():
    """Its play ends in ten minutes."""
    hall = Hall(started=False, rules=Rules(duration_ms=600_000))
    hall.seconds = time.time()
    hall.do("start_clock")
    return hall


@pytest.fixture
def ticking(hall, tmp_path, monkeypatch):
    """Runs `steps(store, tick)`. For the timer, each tick comes a minute after the last."""
    minutes = count()
    monkeypatch.delenv("CONTEST_BACKUPS", raising=False)
    with EmbeddedRedis(tmp_path) as redis:
        queue = job_queue(redis.url, QueueName.CHECKS)

        def run(steps):
            async def act(store):
                await store.load("sample", hall.referee.lines)
                ticker = timer.Timer(store, redis.url)

                async def tick(lose_the_jobs=True):
                    monkeypatch.setattr(timer, "monotonic", (60 * next(minutes)).__float__)
                    await ticker.tick()
                    queued = sorted(job.func_name.split(".")[-1] for job in queue.jobs)
                    if lose_the_jobs:
                        queue.empty()
                    return queued

                await steps(store, tick)

            with queue.connection:
                on_store(redis.url, act)

        yield run


def test_a_finalised_contest_is_verified_rarely_once_it_has_been(ticking, hall):
    for command in ("end_play", "close_desk", "finalise"):
        hall.do(command)

    async def steps(store, tick):
        assert [await tick(), await tick()] == [["verify"], ["verify"]]
        await note_success(store, "sample", Job.VERIFICATION, hall.state.head)
        assert [await tick() for _ in range(10)] == [[]] * 9 + [["verify"]]

    ticking(steps)


def test_the_end_of_play_is_queued_once_it_is_due_and_no_job_waits_twice(ticking, monkeypatch):
    async def steps(store, tick):
        assert [await tick(), await tick()] == [["verify"], ["verify"]]
        # A suspend: the time of day and the steady clock both move on.
        await store.redis.set(SKEW, 600_000)
        for module in ("log", "log_time"):
            monkeypatch.setattr(f"contest.store.{module}.steady_ms", lambda: steady_ms() + 600_000)
        await tick(lose_the_jobs=False)
        assert await tick() == ["record_end_of_play", "verify"]

    ticking(steps)


def test_a_step_of_the_time_of_day_ends_no_play_and_is_reported(ticking, monkeypatch):
    async def steps(store, tick):
        await tick(), await tick()
        await store.redis.set(SKEW, 7_200_000)
        assert await tick() == ["verify"]
        [alarm] = await raised_alarms(store, "sample")
        assert (alarm.kind, alarm.values) == ("time_stepped", {"seconds": 7200})

    ticking(steps)


def test_a_log_with_a_deleted_record_is_still_verified(ticking):
    async def steps(store, tick):
        await store.redis.xdel(redis_key("sample", Key.EVENTS), "1-0")
        assert await tick() == ["verify"]

    ticking(steps)
