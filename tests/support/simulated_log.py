"""A log in memory that fails as a replicated Redis does. It passes the log's contract suite."""

import asyncio
from random import Random

from contest.errors import LogUnavailableError
from contest.events.record import hash_of
from contest.referee.log import PAGE, DivergedError
from contest.store.log_time import TOLERANCE_MS


class SimulatedRedis:
    def __init__(self, lines, random=None, failure_rate=0):
        self.lines = list(lines)
        self.replicated = len(lines)
        self.failovers = 0
        self.random = random or Random(0)
        self.failure_rate = failure_rate
        self.skew_ms = 0

    def connect(self):
        return SimulatedLog(self)

    def now(self):
        return round(asyncio.get_running_loop().time() * 1000) + self.skew_ms

    def fail_over(self):
        """The new primary has all that was replicated, and perhaps some of the rest."""
        del self.lines[self.random.randint(self.replicated, len(self.lines)) :]
        self.replicated = len(self.lines)
        self.failovers += 1

    async def travel(self):
        """A message crosses the network, late or never."""
        await asyncio.sleep(self.random.choice([0, 0.001, 0.005, 0.03]))
        if self.random.random() < self.failure_rate:
            raise LogUnavailableError("lost on the way")


class SimulatedLog:
    def __init__(self, redis):
        self.redis = redis

    def now(self):
        return self.redis.now()

    async def append(self, after, lines, decided_at, *, confirm=False):
        redis = self.redis
        await redis.travel()
        if redis.now() < decided_at - TOLERANCE_MS:
            redis.skew_ms += decided_at - redis.now()
        if after.seq > len(redis.lines) or hash_of(redis.lines[after.seq - 1]) != after.hash:
            raise DivergedError
        missed = redis.lines[after.seq : after.seq + PAGE]
        if not missed and redis.now() <= decided_at + TOLERANCE_MS:
            missed = None
            redis.lines += lines
            if lines or confirm:
                await self._replicate()
        await redis.travel()
        return missed

    async def _replicate(self):
        redis = self.redis
        failovers, written = redis.failovers, len(redis.lines)
        await redis.travel()
        if redis.failovers != failovers:
            raise LogUnavailableError("no replica confirmed it")
        redis.replicated = max(redis.replicated, written)

    async def read(self, after, count=PAGE):
        await self.redis.travel()
        found = self.redis.lines[after : after + count]
        await self.redis.travel()
        return found

    async def wait(self, after, timeout_ms):
        for _ in range(max(1, timeout_ms // 50)):
            if len(self.redis.lines) > after:
                break
            await asyncio.sleep(0.05)
        await self.redis.travel()
        return after + 1 if len(self.redis.lines) > after else after
