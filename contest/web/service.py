"""What one web process holds: its Redis, and the contests that it has been asked about."""

import asyncio
from collections.abc import AsyncIterator, Hashable
from contextlib import asynccontextmanager
from dataclasses import dataclass, field

from contest.referee.live import Referee
from contest.store.contests import Store
from contest.web.feed import Feed

DEFAULT_RATE_LIMIT = 100


@dataclass(frozen=True)
class WebSettings:
    redis_url: str
    jobs_url: str
    rate_limit: int = DEFAULT_RATE_LIMIT  # Requests a second for each sender; 0 for no limit.


@dataclass
class OpenContest:
    id: str
    secret: bytes
    referee: Referee
    feeds: dict[Hashable, Feed] = field(default_factory=dict)


class Service:
    def __init__(self, settings: WebSettings) -> None:
        self.settings = settings
        self.store = Store.at(settings.redis_url)
        self.contests: dict[str, OpenContest] = {}
        self.streams: set[asyncio.Task[None]] = set()
        self._opening: dict[str, asyncio.Task[OpenContest]] = {}

    async def contest(self, contest_id: str) -> OpenContest:
        """The contest, folded on first use. Raises `UnknownContestError`."""
        if contest := self.contests.get(contest_id):
            return contest
        if contest_id not in self._opening:
            self._opening[contest_id] = asyncio.create_task(self._open(contest_id))
        return await asyncio.shield(self._opening[contest_id])

    async def _open(self, contest_id: str) -> OpenContest:
        try:
            secret = await self.store.secret(contest_id)
            referee = await Referee.open(self.store.log(contest_id), contest_id)
            self.contests[contest_id] = OpenContest(contest_id, secret, referee)
            return self.contests[contest_id]
        finally:
            del self._opening[contest_id]

    def end_streams(self) -> None:
        for stream in self.streams:
            stream.cancel()

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        async with self.store:
            try:
                yield
            finally:
                for contest in list(self.contests.values()):
                    await contest.referee.close()
