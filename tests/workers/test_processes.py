"""`python -m workers`, with no web process beside it."""

import subprocess
import sys
import time
from types import SimpleNamespace

import psutil
import pytest
from redis.exceptions import OutOfMemoryError
from rq import Queue
from structlog.testing import CapturingLogger

from contest.backups.folder import prepare
from contest.events.events import PlayEnded
from contest.events.setup import Rules
from contest.hosting.embedded import EmbeddedRedis
from contest.referee.codec import verified
from contest.store.documents import DocumentStore
from contest.store.heartbeat import WORKER_SILENCE_S
from contest.store.jobs import job_queue
from contest.store.keys import WORKER_KEY, QueueName
from tests.support.hall import Hall, sample_setup
from tests.support.processes import create_contest, environment, on_store, wait_until
from tests.support.serving import is_alive
from workers import processes

WORKERS = [sys.executable, "-m", "workers"]


@pytest.fixture
def embedded(tmp_path):
    with EmbeddedRedis(tmp_path) as redis:
        yield redis


AS_MACOS = """
from workers import processes
processes._can_fork = lambda: False
if __name__ == "__main__":
    processes.run()
"""


@pytest.fixture
def worker(request, embedded, tmp_path):
    command = WORKERS
    if getattr(request, "param", "") == "macos":
        command = [sys.executable, tmp_path / "as_macos.py"]
        command[1].write_text(AS_MACOS)
    prepare(tmp_path / "stick")
    env = environment(REDIS_URL=embedded.url, CONTEST_BACKUPS=tmp_path / "stick")
    log_path = tmp_path / "worker.log"
    with log_path.open("wb") as log:
        process = psutil.Popen(command, env=env, stderr=log)
    process.output = log_path.read_text
    yield process
    if process.poll() is None:
        process.terminate()
    process.communicate()


def test_after_an_outage_of_redis_the_worker_records_the_end_of_play_at_its_instant(
    embedded, worker
):
    with job_queue(embedded.url).connection as client:
        wait_until(lambda: client.exists(WORKER_KEY))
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


@pytest.mark.parametrize("worker", ["linux", "macos"], indirect=True)
def test_a_long_job_holds_up_no_backup_and_no_heartbeat_and_dies_with_the_worker(
    embedded, worker, tmp_path
):
    queue = job_queue(embedded.url)
    with queue.connection as client:
        job = queue.enqueue("time.sleep", 170)
        wait_until(lambda: job.is_started)
        client.delete(WORKER_KEY)
        create_contest(embedded.url, sample_setup())
        wait_until(lambda: client.exists(WORKER_KEY), timeout_s=20)
        wait_until(lambda: any(tmp_path.glob("stick/sample.*")))
        assert job.is_started
    descendants = worker.children(recursive=True)
    worker.kill()
    wait_until(lambda: not any(map(is_alive, descendants)), timeout_s=20)


@pytest.mark.parametrize("end", ["stopped", "killed", "its rq worker is killed"])
def test_a_document_fails_soon_after_its_worker_ends(embedded, worker, monkeypatch, end):
    queue = job_queue(embedded.url)
    monkeypatch.setattr("contest.store.documents.JOB", "signal.sigwait")
    enqueue = Queue.enqueue_call  # The job becomes one that never ends.
    monkeypatch.setattr(Queue, "enqueue_call", lambda q, f, _, **k: enqueue(q, f, ([],), **k))
    with queue.connection as client, DocumentStore(embedded.url, "sample") as documents:
        job = documents.add("pack", b"{}").job
        wait_until(lambda: queue.fetch_job(job).is_started)
        assert documents.status(job).state != "failed"
        if end == "stopped":
            worker.terminate()
        elif end == "killed":
            worker.kill()
            worker.wait()
            for key in client.scan_iter(f"{WORKER_KEY}*"):  # Skip the wait for their expiry.
                assert 0 < client.ttl(key) <= WORKER_SILENCE_S
                client.delete(key)
        else:
            for child in worker.children():
                child.kill()
        wait_until(lambda: documents.status(job).code == "document_interrupted", timeout_s=10)


def test_an_rq_worker_that_dies_is_replaced(embedded, worker):
    for child in wait_until(lambda: len(found := worker.children()) == len(QueueName) and found):
        child.kill()
    queue = job_queue(embedded.url)
    with queue.connection as client:
        wait_until(lambda: client.info("clients")["blocked_clients"] == len(QueueName))
        job = queue.enqueue("math.factorial", 5)
        assert wait_until(job.return_value) == 120


@pytest.mark.parametrize(
    ("error", "level"), [(OutOfMemoryError(), "warning"), (KeyError(), "exception")]
)
def test_a_failed_job_gets_a_traceback_unless_redis_failed_it(error, level, monkeypatch):
    monkeypatch.setattr(processes, "logger", logger := CapturingLogger())
    processes.log_failure(SimpleNamespace(description="verify"), type(error), error, None)
    assert [call.method_name for call in logger.calls] == [level]


STOPPED_IN_A_TICK = """
import asyncio, signal
from workers import processes
async def tick(self):
    async def call():
        signal.raise_signal(signal.SIGTERM)
    await asyncio.create_task(call())
    print("the tick ended")
processes.Timer.tick = tick
processes.run()
"""


def test_a_worker_that_is_stopped_during_a_tick_ends_it_and_leaves_quietly(embedded):
    command, env = [sys.executable, "-c", STOPPED_IN_A_TICK], environment(REDIS_URL=embedded.url)
    result = subprocess.run(command, env=env, capture_output=True, text=True, timeout=60)
    assert (result.returncode, result.stdout, result.stderr) == (0, "the tick ended\n", "")


def test_an_unreachable_redis_is_said_in_one_line(tmp_path):
    env = environment(REDIS_URL=f"unix://{tmp_path}/none.sock")
    result = subprocess.run(WORKERS, env=env, capture_output=True, text=True, timeout=60)
    [message] = result.stderr.splitlines()
    assert (result.returncode, "cannot be reached" in message) == (2, True)
