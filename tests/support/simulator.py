"""Referees, stations and dashboards in one process, on simulated time, with every fault seeded."""

import asyncio
import json
import selectors
from collections import Counter
from contextlib import suppress
from random import Random
from types import SimpleNamespace
from unittest.mock import patch

from contest.errors import LogUnavailableError
from contest.projections.fold import apply
from contest.projections.views import standings_view
from contest.referee.batch import first_record
from contest.referee.codec import verified
from contest.referee.folding import begin
from contest.referee.handlers import handlers_of
from contest.referee.live import Referee
from contest.referee.outcome import outcome_of
from contest.rules.advice import without_advice
from contest.rules.clock import time_ran_out
from contest.rules.decide import decide
from contest.web.feed import Feeds, View
from tests.support.chaos import random_command, random_setup
from tests.support.games import CODEC
from tests.support.invariants import check_invariants, everything_shown
from tests.support.simulated_log import SimulatedRedis

REFEREES = 3
STATIONS = 5
COMMANDS_EACH = 14
SIMULATED_LIMIT_S = 600


class _SkippingSelector(selectors.SelectSelector):
    """Instead of sleeping, moves the time on."""

    time = 0.0

    def select(self, timeout=None):
        assert timeout is not None, "every task is waiting for another"
        self.time += max(timeout, 1e-6)  # As on a real machine, no step is free.
        return []


def _simulated_loop():
    selector = _SkippingSelector()
    loop = asyncio.SelectorEventLoop(selector)
    loop.time = lambda: selector.time
    return loop


def simulate(seed):
    """Play one day and check it. The same seed gives the same day."""
    day = Day(Random(seed))
    with asyncio.Runner(loop_factory=_simulated_loop) as runner:
        simulated_time = SimpleNamespace(monotonic=runner.get_loop().time)
        with (
            patch("contest.web.feed.time", simulated_time),
            patch("contest.referee.live.time", simulated_time),
        ):
            runner.run(asyncio.wait_for(day.play(), SIMULATED_LIMIT_S))
    return day


class Day:
    def __init__(self, random):
        self.random = random
        self.setup = random_setup(random, duration_s=random.choice([2, 4, 20]))
        line, _ = first_record(self.setup, 0)
        self.redis = SimulatedRedis([line], random, random.choice([0, 0.03, 0.1]))
        self.referees = [None] * REFEREES
        self.dashboards = [None] * REFEREES
        self.shown = [None] * REFEREES
        self.outcomes = []
        self.seen = Counter()

    async def play(self):
        for n in range(REFEREES):
            await self._start(n)
        stations = asyncio.gather(*(self._station(n) for n in range(STATIONS)))
        while not stations.done():
            await self._fault()
        await stations
        self.redis.failure_rate = 0
        self.redis.fail_over()
        await self._settle()
        self._check()
        for n in range(REFEREES):
            await self._stop(n)

    async def _start(self, n):
        while True:
            with suppress(LogUnavailableError):
                self.referees[n] = await Referee.open(self.redis.connect(), self.setup.id)
                break
        self.dashboards[n] = asyncio.create_task(self._dashboard(n))

    async def _stop(self, n):
        self.seen["rebuilds"] += self.referees[n].rebuilds
        self.dashboards[n].cancel()
        await self.referees[n].close()

    async def _dashboard(self, n):
        view = View("standings", lambda state, _: standings_view(state), lambda view: view)
        async for frame in Feeds(self.referees[n]).frames(view):
            if frame:
                self.shown[n] = json.loads(frame.removeprefix(b"data: "))

    async def _fault(self):
        await asyncio.sleep(self.random.uniform(0.02, 0.4))
        if self.random.random() < 0.7:
            self.redis.fail_over()
        else:
            n = self.random.randrange(REFEREES)
            await self._stop(n)
            await self._start(n)
            self.seen["crashes"] += 1

    async def _station(self, station):
        for n in range(COMMANDS_EACH):
            by, fields = random_command(self.random, self.random.choice(self.referees).state)
            command = CODEC.parse_command(json.dumps({"id": f"{station}-{n}", **fields}).encode())
            copies = self.random.choice([1, 1, 2, 3])
            await asyncio.gather(*(self._deliver(by, command) for _ in range(copies)))

    async def _deliver(self, by, command):
        """Send the same command until an outcome gets back."""
        while True:
            await asyncio.sleep(self.random.uniform(0, 0.1))
            patience_s = self.random.choice([0.01, 5, 5, 5])
            try:
                async with asyncio.timeout(patience_s):
                    outcome = await self.random.choice(self.referees).submit(by, command)
            except (LogUnavailableError, TimeoutError):
                self.seen["resends"] += 1
            else:
                self.outcomes.append((command.id, outcome))
                return

    async def _settle(self):
        """Left alone, every process must catch up by itself."""
        length = None
        while length != len(self.redis.lines):
            length = len(self.redis.lines)
            await asyncio.sleep(4)

    def _check(self):
        first, *records = verified(self.redis.lines)
        state = begin(first)
        for record in records:
            assert record.time >= state.time
            if ended := time_ran_out(state, record.time):
                assert (record.time, record.event) == ended
            else:
                assert without_advice(record.event) == decide(
                    handlers_of(state.game), state, record.by, record.command, record.time
                )
            apply(state, record)
        check_invariants(state)
        recorded = [
            (r.command.id, outcome_of(state.game, r.seq, r.event)) for r in records if r.command
        ]
        assert len(recorded) == STATIONS * COMMANDS_EACH, "a command was lost or doubled"
        assert set(self.outcomes) == set(recorded), "a station was told what the log does not hold"
        expected = standings_view(state)
        for referee, shown in zip(self.referees, self.shown, strict=True):
            assert everything_shown(referee.state) == everything_shown(state)
            assert shown["seq"] == expected.seq
            assert [row["score"] for row in shown["standings"]] == [
                row.score for row in expected.standings
            ]
