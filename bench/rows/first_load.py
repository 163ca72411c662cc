"""A desk's page in a new browser profile, through a proxy that delays every byte."""

import asyncio
import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress

from playwright.sync_api import Browser, Error, sync_playwright

from bench.days import CONTEST_ID
from bench.figures import BenchError, Runs, Sample, at_most
from bench.processes import ROOT
from bench.rig import Rig
from bench.wire import HOST, key_of

ROUND_TRIP_S = 0.3
DESK = "drawer-1"
READY = ".link:not(.behind)"
"""The mark that the desk has the server's latest view."""
FLAGS = ["--no-proxy-server", f"--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE {HOST}"]


def on_a_slow_link(rig: Rig) -> Runs:
    finder = [sys.executable, "-m", "tests.support.browser"]
    chromium = subprocess.check_output(finder, cwd=ROOT, text=True).strip()
    work = f"A desk's first load on a {1000 * ROUND_TRIP_S:.0f} ms link"
    with (
        rig.in_play(rig.day) as server,
        _slow_link(server.port) as port,
        sync_playwright() as playwright,
        closing(playwright.chromium.launch(executable_path=chromium, args=FLAGS)) as browser,
    ):
        _load(browser, server.port)  # The browser's own start is no part of it.
        for _ in rig.runs:
            seconds, requests = _load(browser, port)
            note = f"It made {requests} requests."
            yield [
                Sample(work, "one round trip", "s", seconds, ROUND_TRIP_S, at_most(7, 2.5), note)
            ]


def _load(browser: Browser, port: int) -> tuple[float, int]:
    with closing(browser.new_context(viewport={"width": 360, "height": 640})) as context:
        page, requests = context.new_page(), []
        page.on("request", lambda request: requests.append(request))
        started = time.perf_counter()
        try:
            page.goto(
                f"http://{HOST}:{port}/c/{CONTEST_ID}/desk#{key_of(DESK)}", wait_until="commit"
            )
            page.wait_for_function("mark => document.querySelector(mark)", arg=READY)
        except Error as error:
            raise BenchError(f"The desk did not open: {error}") from None
        return time.perf_counter() - started, len(requests)


@contextmanager
def _slow_link(port: int) -> Iterator[int]:
    """A port that leads to `port`. Opening a connection costs a round trip, as TCP's does."""

    async def carry(source: asyncio.StreamReader, sink: asyncio.StreamWriter, opens: float) -> None:
        late = asyncio.Queue[tuple[float, bytes]]()

        async def deliver() -> None:
            while (chunk := await late.get())[1]:
                await asyncio.sleep(chunk[0] - time.monotonic())
                sink.write(chunk[1])

        with closing(sink), suppress(OSError):
            delivering, data = asyncio.create_task(deliver()), None
            while data != b"":
                data = await source.read(65536)
                late.put_nowait((max(opens, time.monotonic()) + ROUND_TRIP_S / 2, data))
            await delivering

    async def connect(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        opens = time.monotonic() + ROUND_TRIP_S
        replies, requests = await asyncio.open_connection(HOST, port)
        with suppress(asyncio.CancelledError):  # The row has ended.
            await asyncio.gather(carry(reader, requests, opens), carry(replies, writer, opens))

    with asyncio.Runner(loop_factory=asyncio.new_event_loop) as runner:
        loop, proxy = runner.get_loop(), runner.run(asyncio.start_server(connect, HOST, 0))
        thread = threading.Thread(target=loop.run_forever)
        thread.start()
        try:
            yield proxy.sockets[0].getsockname()[1]
        finally:
            loop.call_soon_threadsafe(loop.stop)
            thread.join()
            proxy.close()
