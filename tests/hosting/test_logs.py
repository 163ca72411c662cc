import json
import os
import pty
import subprocess
import sys
import termios
from pathlib import Path

import pytest

PROGRAM = """
import asyncio, logging, structlog
from contest.hosting.logs import configure_logs
configure_logs()
logger = structlog.get_logger()
async def batch():
    logger.info("first", seq=1)
    logger.info("second", seq=2)
asyncio.run(batch())
logging.getLogger("a.library").warning("third")
try:
    key = "".join(["SEC", "RET"])
    1 / 0
except ZeroDivisionError:
    logger.exception("fourth")
print("done")
"""


def run(stderr):
    return subprocess.run([sys.executable, "-c", PROGRAM], stdout=subprocess.PIPE, stderr=stderr)


def test_lines_are_json_and_in_order_and_a_traceback_shows_no_values():
    logged = run(subprocess.PIPE).stderr
    lines = [json.loads(line) for line in logged.splitlines()]
    assert [line["event"] for line in lines] == ["first", "second", "third", "fourth"]
    assert [line["level"] for line in lines] == ["info", "info", "warning", "error"]
    assert all(line["timestamp"].endswith("Z") for line in lines)
    assert "ZeroDivisionError" in lines[-1]["exception"]
    assert b"SECRET" not in logged


def test_a_terminal_gets_words():
    reader, terminal = pty.openpty()
    run(terminal)
    os.close(terminal)
    with os.fdopen(reader, "rb", buffering=0) as screen:
        shown = screen.read(4000)
    assert all(word in shown for word in (b"first", b"third", b"ZeroDivisionError"))
    assert not any(word in shown for word in (b'"event"', b"SECRET"))


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
def test_a_full_disk_fails_nothing_that_logs():
    with Path("/dev/full").open("wb") as full:
        assert run(full).stdout == b"done\n"


FLOOD = """
import os, structlog
from contest.hosting.logs import MAX_WAITING, configure_logs
configure_logs()
logger = structlog.get_logger()
for line in range(3 * MAX_WAITING):
    logger.info("flood")
if os.fork() == 0:
    logger.info("a job")
    os._exit(0)
os.wait()
print("done", flush=True)
input()
"""


def test_a_terminal_after_ctrl_s_stops_nothing_and_later_says_what_it_lost():
    reader, terminal = pty.openpty()
    termios.tcflow(terminal, termios.TCOOFF)
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": terminal}
    with subprocess.Popen([sys.executable, "-c", FLOOD], **pipes) as flood:
        try:
            assert flood.stdout.readline() == b"done\n"
            termios.tcflow(terminal, termios.TCOON)
            shown = b""
            while b"dropped_lines" not in shown:
                shown = shown[-20:] + os.read(reader, 65536)
        finally:
            flood.kill()
            os.close(terminal)
            os.close(reader)


def test_a_job_that_ends_with_no_tidying_keeps_its_last_line():
    job = "\nimport os\nif os.fork() == 0: logger.info('last'); os._exit(0)\nos.wait()"
    result = subprocess.run([sys.executable, "-c", PROGRAM + job], capture_output=True)
    assert b'"event":"last"' in result.stderr
