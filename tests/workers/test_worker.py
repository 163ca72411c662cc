"""`python -m workers`, with no web process beside it."""

import subprocess
import sys
import time

import psutil
import pytest

from contest.events.events import PlayEnded
from contest.events.setup import Rules
from contest.hosting.embedded import EmbeddedRedis
from contest.referee.codec import verified
from contest.store.jobs import job_queue
from tests.support.hall import Hall
from tests.support.processes import environment, on_store, wait_until
from tests.support.serving import is_alive

WORKERS = [sys.executable, "-m", "workers"]


@pytest.fixture
def embedded(tmp_path):
    with EmbeddedRedis(tmp_path) as redis:
        yield redis


@pytest.fixture
def worker(embedded, tmp_path):
    log_path = tmp_path / "worker.log"
    with log_path.open("wb") as log:
        process = psutil.Popen(WORKERS, env=environment(REDIS_URL=embedded.url), stderr=log)
    process.output = log_path.read_text
    yield process
    if process.poll() is None:
        process.terminate()
    process.communicate()


def test_after_an_outage_of_redis_the_worker_records_the_end_of_play_at_its_instant(
    embedded, worker
):
    with job_queue(embedded.url).connection as client:
        wait_until(lambda: client.exists("contest:worker"))
        psutil.Process(client.info()["process_id"]).kill()
    wait_until(lambda: "waiting for Redis" in worker.output())
    embedded.ensure_running()
    hall = Hall(started=False, rules=Rules(duration_ms=1500))
    hall.seconds = time.time()
    hall.do("start_clock")
    on_store(embedded.url, lambda store: store.load("sample", hall.referee.lines))
    wait_until(lambda: "play has ended" in worker.output())
    _, started, ended = verified(on_store(embedded.url, lambda store: store.log("sample").read(0)))
    assert (type(ended.event), ended.time) == (PlayEnded, started.time + 1500)
    worker.terminate()
    assert worker.wait(30) == 0
    assert "Traceback" not in worker.output()


def test_a_job_does_not_outlive_a_worker_that_is_killed(embedded, worker):
    queue = job_queue(embedded.url)
    with queue.connection:
        queue.enqueue("time.sleep", 60)
    [job] = wait_until(worker.children)
    worker.kill()
    wait_until(lambda: not is_alive(job), timeout_s=20)


def test_an_unreachable_redis_is_said_in_one_line(tmp_path):
    env = environment(REDIS_URL=f"unix://{tmp_path}/none.sock")
    result = subprocess.run(WORKERS, env=env, capture_output=True, text=True, timeout=60)
    [message] = result.stderr.splitlines()
    assert (result.returncode, "cannot be reached" in message) == (2, True)
