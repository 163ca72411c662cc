"""The chief's own referee on a live log. It is one more writer, so a server may run or not."""

import time
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar

import structlog

from contest.errors import LogUnavailableError
from contest.events.record import Record
from contest.hosting.environment import redis_url
from contest.projections.state import State
from contest.referee.codec import codec_of
from contest.referee.live import Referee
from contest.store.blocking import BlockingStore

ATTEMPTS = 4
RETRY_S = 0.5

T = TypeVar("T")


class ChiefSession:
    """The event loop runs only within a call, so a prompt can wait, and Ctrl-C ends it."""

    def __init__(self, blocking: BlockingStore, referee: Referee, secret: bytes) -> None:
        self._blocking = blocking
        self.store = blocking.store
        self.referee = referee
        self.secret = secret

    @property
    def state(self) -> State:
        return self.referee.state

    def record(self, seq: int) -> Record:
        return codec_of(self.state.game).decode(
            self.run(lambda: self.referee.log.read(seq - 1, 1))[0], seq
        )

    def run(self, action: Callable[[], Awaitable[T]]) -> T:
        """It retries while Redis does not answer. A ruling keeps its id, so it counts once."""
        for _ in range(ATTEMPTS - 1):
            try:
                return self._blocking.run(action())
            except LogUnavailableError:
                time.sleep(RETRY_S)
        return self._blocking.run(action())


@contextmanager
def open_session(contest_id: str) -> Iterator[ChiefSession]:
    # By default the referee's own log lines would go to standard output.
    if not structlog.is_configured():
        structlog.configure(logger_factory=structlog.ReturnLoggerFactory())
    with redis_url() as url, BlockingStore(url) as blocking:
        secret = blocking.run(blocking.store.secret(contest_id))
        referee = blocking.run(Referee.open(blocking.store.log(contest_id), contest_id))
        try:
            yield ChiefSession(blocking, referee, secret)
        finally:
            blocking.run(referee.close())
