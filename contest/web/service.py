"""What one web process holds: its Redis, and the contests that it has been asked about."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from starlette.responses import Response

from contest.errors import (
    BrokenLogError,
    ContestError,
    LogUnavailableError,
    NewerFormatError,
    UnknownContestError,
)
from contest.referee.live import Referee
from contest.store.contests import Store
from contest.store.credentials import Sender, sender_of
from contest.store.fingerprints import keep_publishing
from contest.store.log import ReplacedError
from contest.web.feed import Feeds
from contest.web.metrics import MeasuredLog, Metrics
from contest.web.rate_limit import (
    CALL_EVERY_S,
    CALLS_AT_ONCE,
    CHIEF_FACTOR,
    LOG_BURST_S,
    LOG_BYTES_PER_REQUEST,
    MAX_ADDRESSES,
    KeylessQueue,
    RateLimit,
)
from contest.web.replies import as_http_error, error_reply
from contest.web.settings import WebSettings
from contest.web.single_flight import SingleFlight
from contest.web.stream_limit import StreamLimit

IDLE_S = 3600.0
IDLE_CHECK_S = 60.0
SILENCE_S = 15.0
FAULT_KEPT_S = 2.0
MAX_LOOKUPS = 4
MAX_UPLOADS_AT_ONCE = 6
LOOKUP_S = 10.0


class OpenContest:
    def __init__(self, secret: bytes, log: MeasuredLog, referee: Referee) -> None:
        self.id = referee.state.setup.id
        self.secret = secret
        self.log = log
        self.referee = referee
        self.feeds = Feeds(referee)
        self.used_at = time.monotonic()
        self._senders: dict[str, Sender] = {}
        self._keyless_refresh = SingleFlight[None]()

    @property
    def is_replaced(self) -> bool:
        return isinstance(self.referee.failure, ReplacedError)

    def is_live(self, now: float) -> bool:
        """Whether its state may pass for the present one."""
        is_failing = self.referee.failure is not None
        return not (is_failing and (self.is_replaced or now - self.log.answered_at > SILENCE_S))

    async def refresh_for_keyless(self) -> None:
        """Any number of them take one place in the referee's queue, which the desks need."""
        await self._keyless_refresh.share(self.referee.refresh)

    def sender_of(self, key: str) -> Sender | None:
        """Only real keys are remembered, so guesses take no memory."""
        sender = self._senders.get(key)
        if sender is None and (sender := sender_of(self.secret, key)):
            self._senders[key] = sender
        return sender


class Service:
    def __init__(self, settings: WebSettings) -> None:
        self.settings = settings
        self.store = Store.at(settings.redis_url)
        self.contests: dict[str, OpenContest] = {}
        self.metrics = Metrics()
        self.keyed_streams = StreamLimit(settings.streams_of_a_kind)
        self.keyless_streams = StreamLimit(settings.streams_of_a_kind)
        self.desk_limit = RateLimit(settings.rate_limit)
        self.chief_limit = RateLimit(settings.rate_limit * CHIEF_FACTOR)
        self.log_limit = RateLimit(settings.rate_limit * LOG_BYTES_PER_REQUEST, LOG_BURST_S)
        calls_a_second = 1 / CALL_EVERY_S if settings.rate_limit else 0
        self.call_limit = RateLimit(calls_a_second, CALLS_AT_ONCE * CALL_EVERY_S)
        self.keyless_limit = RateLimit(settings.rate_limit, max_senders=MAX_ADDRESSES)
        self.keyless_queue = KeylessQueue()
        self.uploads = asyncio.Semaphore(MAX_UPLOADS_AT_ONCE)
        self.is_stopping = False
        self._opening: dict[str, asyncio.Task[OpenContest]] = {}
        self._lookups = asyncio.Semaphore(MAX_LOOKUPS)
        self._secrets = SingleFlight[dict[str, bytes]]()

    async def contest(self, contest_id: str) -> OpenContest:
        """The contest, folded on first use. Raises `UnknownContestError`."""
        contest = self.contests.get(contest_id)
        if contest and not contest.is_replaced:
            contest.used_at = time.monotonic()
            return contest
        if contest_id not in self._opening:
            self._opening[contest_id] = asyncio.create_task(self._open(contest_id))
            self._opening[contest_id].add_done_callback(lambda task: self._opened(contest_id, task))
        return await asyncio.shield(self._opening[contest_id])

    async def _open(self, contest_id: str) -> OpenContest:
        if replaced := self.contests.pop(contest_id, None):
            await replaced.referee.close()
        secret = await self._look_up(contest_id)
        stored = self.store.log(contest_id)
        stored.expect_secret(secret)
        log = MeasuredLog(stored, self.metrics)
        contest = OpenContest(secret, log, await Referee.open(log, contest_id))
        self.contests[contest_id] = contest
        return contest

    async def _look_up(self, contest_id: str) -> bytes:
        """A few at a time, so that a flood of made-up ids cannot use up Redis's connections."""
        try:
            async with asyncio.timeout(LOOKUP_S), self._lookups:
                return await self.store.secret(contest_id)
        except TimeoutError:
            raise LogUnavailableError("Too many contests are being looked up.") from None

    async def secrets(self) -> dict[str, bytes]:
        """Every stored contest's secret, by its id."""

        async def read() -> dict[str, bytes]:
            secrets = {}
            for contest_id in await self.store.ids():
                with suppress(UnknownContestError):  # It was deleted meanwhile.
                    secrets[contest_id] = await self.store.secret(contest_id)
            return secrets

        return await self._secrets.share(read)

    async def check_logs(self) -> None:
        """Raises `LogUnavailableError` if there are logs and none can be served. One damaged log
        must not make a load balancer drop the whole server."""
        if await self.store.has_lost_all(list(self.contests)):
            raise LogUnavailableError("The logs are gone from Redis.")
        for contest_id in list(self.contests):
            if await self._can_serve(contest_id):
                return
        stored = await self.store.ids()
        for contest_id in stored:
            if await self._can_serve(contest_id):
                return
        if stored:
            raise LogUnavailableError("No log can be read.")

    async def _can_serve(self, contest_id: str) -> bool:
        try:
            with suppress(LogUnavailableError):  # A hosted Redis may forbid the question.
                await self.store.log(contest_id).check_end()
            contest = await self.contest(contest_id)
        except ContestError:
            return False
        return not isinstance(contest.referee.failure, BrokenLogError | NewerFormatError)

    def _opened(self, contest_id: str, task: asyncio.Task[OpenContest]) -> None:
        if not task.cancelled() and isinstance(task.exception(), BrokenLogError | NewerFormatError):
            # Or every request would fold the whole log again to find the same fault.
            task.get_loop().call_later(FAULT_KEPT_S, self._opening.pop, contest_id)
        else:
            del self._opening[contest_id]

    def failure_reply(self, error: Exception) -> Response:
        failure = as_http_error(error)
        self.metrics.failures[failure.code] += 1
        return error_reply(failure)

    def end_streams(self) -> None:
        self.is_stopping = True
        self.keyed_streams.end_all()
        self.keyless_streams.end_all()

    async def _close_idle_contests(self) -> None:
        while True:
            await asyncio.sleep(IDLE_CHECK_S)
            for contest in list(self.contests.values()):
                is_idle = time.monotonic() - contest.used_at > IDLE_S
                if is_idle and self.contests.get(contest.id) is contest:
                    del self.contests[contest.id]
                    await contest.referee.close()

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        publishing = keep_publishing(
            self.store, lambda: [contest.referee for contest in self.contests.values()]
        )
        async with self.store:
            chores = [asyncio.create_task(c) for c in (publishing, self._close_idle_contests())]
            try:
                yield
            finally:
                pending: set[asyncio.Task[object]] = {*chores, *self._opening.values()}
                while pending:  # A Redis call that just then completes swallows a cancellation.
                    for task in pending:
                        task.cancel()
                    _, pending = await asyncio.wait(pending, timeout=0.1)
                await asyncio.gather(*(c.referee.close() for c in self.contests.values()))
