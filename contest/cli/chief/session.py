"""The chief's own referee on a live log. It is one more writer, so a server may run or not."""

import json
import time
import uuid
from collections.abc import Callable, Coroutine, Iterator
from contextlib import contextmanager
from typing import Annotated, TypeVar

import structlog
from cyclopts import Parameter

from contest.errors import LogUnavailableError
from contest.events.commands import Command
from contest.events.record import Record
from contest.events.setup import CHIEF
from contest.hosting.environment import redis_url
from contest.projections.state import State
from contest.referee.codec import decode_record, parse_command
from contest.referee.live import Referee
from contest.referee.outcome import Outcome
from contest.store.blocking import BlockingStore

ATTEMPTS = 4
RETRY_S = 0.5

T = TypeVar("T")

ContestId = Annotated[str, Parameter(help="The contest's id.")]


def command(type: str, /, **fields: object) -> Command:
    """Checked as a station's would be. Fields that are None are left out."""
    given = {name: value for name, value in fields.items() if value is not None}
    return parse_command(json.dumps({"type": type, "id": uuid.uuid4().hex, **given}).encode())


class ChiefSession:
    """The event loop runs only within a call, so a prompt can wait, and Ctrl-C ends it."""

    def __init__(self, runner: BlockingStore, referee: Referee, secret: bytes) -> None:
        self._runner = runner
        self._referee = referee
        self.secret = secret

    @property
    def state(self) -> State:
        return self._referee.state

    def now(self) -> int:
        return self._referee.now()

    def refresh(self) -> None:
        self._persist(self._referee.refresh)

    def record(self, seq: int) -> Record:
        return decode_record(self._persist(lambda: self._referee.log.read(seq - 1, 1))[0], seq)

    def send(self, command: Command) -> Outcome:
        try:
            return self._persist(lambda: self._referee.submit(CHIEF, command))
        except LogUnavailableError as error:
            doubt = "The command may have been recorded: look at the log before you repeat it."
            raise LogUnavailableError(f"{error} {doubt}") from None

    def _persist(self, action: Callable[[], Coroutine[None, None, T]]) -> T:
        """A command keeps its id, so trying again cannot record it twice."""
        for _ in range(ATTEMPTS - 1):
            try:
                return self._runner.run(action())
            except LogUnavailableError:
                time.sleep(RETRY_S)
        return self._runner.run(action())


@contextmanager
def take_seat(contest_id: str) -> Iterator[ChiefSession]:
    # By default the referee's own log lines would go to standard output.
    if not structlog.is_configured():
        structlog.configure(logger_factory=structlog.ReturnLoggerFactory())
    with redis_url() as url, BlockingStore(url) as runner:
        secret = runner.run(runner.store.secret(contest_id))
        referee = runner.run(Referee.open(runner.store.log(contest_id), contest_id))
        try:
            yield ChiefSession(runner, referee, secret)
        finally:
            runner.run(referee.close())
