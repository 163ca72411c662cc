import time

import pytest

from contest.events.setup import Rules
from contest.hosting.embedded import EmbeddedRedis
from contest.referee.codec import verified
from contest.store.fingerprints import VERIFY_JOB
from contest.store.jobs import job_queue
from contest.store.keys import QueueName
from contest.store.notes import jobs_done
from tests.support.hall import Hall
from tests.support.processes import on_store
from workers.timer import Timer


@pytest.fixture
def planning(tmp_path, monkeypatch):
    """Runs `steps(store, plan)` beside a contest that ends in a minute."""
    monkeypatch.setattr("workers.timer.ANNOUNCE_AGAIN_S", 0)
    monkeypatch.setattr("contest.hosting.environment.verify_seconds", lambda: 0)
    monkeypatch.setattr("workers.timer.IDLE_INTERVALS", float("nan"))  # Never.
    hall = Hall(started=False, rules=Rules(duration_ms=60_000))
    hall.seconds = time.time()
    hall.do("start_clock")
    with EmbeddedRedis(tmp_path) as redis:
        queues = [job_queue(redis.url, name) for name in (QueueName.BACKUPS, QueueName.CHECKS)]

        def run(steps):
            async def act(store):
                await store.load("sample", hall.referee.lines)
                timer = Timer(store, redis.url)

                async def plan(lose_the_jobs=True):
                    await timer.tick()
                    owed = [job.func_name.split(".")[-1] for each in queues for job in each.jobs]
                    for queue in queues * lose_the_jobs:
                        queue.empty()
                    return owed

                await steps(store, plan)

            with queues[0].connection, queues[1].connection:
                on_store(redis.url, act)

        yield run


def test_a_lost_job_is_owed_until_it_has_been_done_for_the_logs_head(planning):
    async def steps(store, plan):
        assert [await plan(), await plan()] == [["verify"], ["verify"]]
        *_, last = verified(await store.log("sample").read(0))
        await jobs_done(store, "sample").set(VERIFY_JOB, last.hash)
        assert await plan() == []

    planning(steps)


def test_the_end_of_play_is_owed_only_once_it_is_due_and_no_job_waits_twice(planning):
    async def steps(store, plan):
        assert await plan() == ["verify"]
        await store.redis.set("contest:{sample}:time-skew", 60_000)
        await plan(lose_the_jobs=False)
        assert await plan() == ["announce_end_of_play", "verify"]

    planning(steps)
