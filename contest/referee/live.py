"""The referee of one contest in one process. It holds the fold, follows the log and commits in
groups: commands that arrive during an append form the next batch."""

import asyncio
from collections import deque
from collections.abc import Callable, Iterable
from itertools import repeat
from typing import Self

import structlog
from msgspec import Struct

from contest.errors import ContestError, KeyReplacedError, LogUnavailableError, UnknownContestError
from contest.events.commands import Command
from contest.events.record import GENESIS, Head
from contest.projections.fold import apply, begin
from contest.projections.state import State
from contest.referee.batch import Batch, check_role, preview, repeated
from contest.referee.codec import decode_record, verified
from contest.referee.log import PAGE, DivergedError, HistoryChangedError, Log, pages
from contest.referee.outcome import Outcome

MAX_BATCH = 256
MAX_WAITING = 10_000
MAX_ATTEMPTS = 100
FOLLOW_MS = 1000
FOLLOW_REST_S = 0.05
RETRY_S = 0.25

logger = structlog.get_logger()

Verdict = Outcome | int | Exception | None
"""An outcome, the seq of a repeated id, a failure, or nothing for a mere refresh."""


class _Request(Struct, frozen=True):
    answer: Callable[[Verdict], None]
    by: str = ""
    command: Command | None = None
    key_generation: int | None = None


class Referee:
    """`state` is the committed state. Read it anew after each `await`: a rebuild replaces it."""

    def __init__(self, log: Log, state: State) -> None:
        self.log = log
        self.state = state
        self.rebuilds = 0
        self.failure: Exception | None = None  # What the latest batch failed with, if it did.
        self._loop = asyncio.get_running_loop()
        self._closed = False
        self._in_flight: list[_Request] = []
        self._waiting: deque[_Request] = deque()
        self._has_work = asyncio.Event()
        self._changed = asyncio.Event()
        self._logger = logger.bind(contest=state.setup.id)
        self._tasks = [asyncio.create_task(self._write()), asyncio.create_task(self._follow())]

    @classmethod
    async def open(cls, log: Log, contest_id: str) -> Self:
        """Fold the log and start following it."""
        referee = cls(log, await load(log, contest_id))
        try:
            await referee.refresh()
        except BaseException:
            await referee.close()
            raise
        return referee

    async def close(self) -> None:
        # The flag ends the loops too, since `asyncio.wait_for` can swallow a cancellation.
        self._closed = True
        for task in self._tasks:
            task.cancel()
        unanswered = [*self._in_flight, *self._waiting]
        self._in_flight = []
        self._waiting.clear()
        _answer(unanswered, repeat(LogUnavailableError("The server is stopping.")))
        await asyncio.wait(self._tasks)

    @property
    def is_writing(self) -> bool:
        """Whether a command is being committed."""
        return any(request.command is not None for request in self._in_flight)

    def now(self) -> int:
        return max(self.log.now(), self.state.time)

    async def submit(self, by: str, command: Command, key_generation: int | None = None) -> Outcome:
        """Judge and record a command. The outcome comes only once its record is durable."""
        check_role(by, command)
        verdict = await self._ask(by, command, key_generation)
        assert verdict is not None
        return await self._repeat(verdict, by, command) if isinstance(verdict, int) else verdict

    def hand_in(
        self, by: str, command: Command, key_generation: int, answer: Callable[[Verdict], None]
    ) -> None:
        """As `submit`, for a caller that is no task. `answer` is called once, later."""
        check_role(by, command)
        self._queue(_Request(answer, by, command, key_generation))

    async def preview(self, by: str, command: Command) -> Outcome:
        """The outcome that the command would get now. It is not recorded."""
        check_role(by, command)
        await self.refresh()
        verdict = preview(self.state, self.now(), by, command)
        return await self._repeat(verdict, by, command) if isinstance(verdict, int) else verdict

    async def refresh(self) -> None:
        """Catch up with every process's outcomes so far, and record the end of play if due."""
        await self._ask("", None, None)

    async def moved_from(self, head: Head) -> None:
        """Wait until the committed state is at another record than `head`."""
        while self.state.hash == head.hash:
            await self._changed.wait()

    async def _ask(
        self, by: str, command: Command | None, key_generation: int | None
    ) -> Outcome | int | None:
        reply: asyncio.Future[Verdict] = self._loop.create_future()

        def answer(verdict: Verdict) -> None:
            if not reply.done():  # Its sender may have given up.
                reply.set_result(verdict)

        self._queue(_Request(answer, by, command, key_generation))
        verdict = await reply
        if isinstance(verdict, Exception):
            raise verdict
        return verdict

    def _queue(self, request: _Request) -> None:
        if len(self._waiting) >= MAX_WAITING or self._closed:
            raise LogUnavailableError("The server cannot take more commands just now.")
        self._waiting.append(request)
        self._has_work.set()

    async def _repeat(self, seq: int, by: str, command: Command) -> Outcome:
        found = [decode_record(line, seq) for line in await self.log.read(seq - 1, 1)]
        if not (found and found[0].command and found[0].command.id == command.id):
            raise HistoryChangedError
        return repeated(found[0], by, command)

    async def _write(self) -> None:
        """The only task that changes the state. A sender that gives up cannot interrupt it."""
        while not self._closed:
            await self._has_work.wait()
            requests = [self._waiting.popleft() for _ in range(min(MAX_BATCH, len(self._waiting)))]
            if not self._waiting:
                self._has_work.clear()
            self._in_flight = requests
            verdicts: Iterable[Verdict]
            try:
                verdicts = await self._commit(requests)
            except Exception as error:
                self._note_failure(error)
                verdicts = repeat(error)
            else:
                self._note_failure(None)
            # Not at once: the next batch can be on its way to the disk meanwhile.
            self._loop.call_soon(_answer, self._in_flight, verdicts)
            self._in_flight = []

    def _note_failure(self, error: Exception | None) -> None:
        """Logs each change, so that an outage is two lines and not thousands."""
        if error is None:
            if self.failure is not None:
                self._logger.info("the log answers again", seq=self.state.seq)
        elif type(error) is not type(self.failure):
            trace = None if isinstance(error, ContestError) else error
            self._logger.error("the log cannot be used", cause=str(error), exc_info=trace)
        self.failure = error

    async def _commit(self, requests: list[_Request]) -> list[Verdict]:
        caught_up = False
        for _ in range(MAX_ATTEMPTS):
            batch, verdicts = self._judge_all(requests)
            has_repeat = any(isinstance(verdict, int) for verdict in verdicts)
            if caught_up and not (batch.lines or has_repeat):
                return verdicts  # A reader need not wait until the other writers pause.
            try:
                missed = await self.log.append(
                    self.state.head, batch.lines, batch.time, confirm=has_repeat
                )
            except DivergedError:
                await self._rebuild()
                continue
            if missed is None:
                if batch.lines:
                    self.state.commit(batch.draft)
                    self._publish()
                return verdicts
            self._catch_up(missed)
            caught_up = len(missed) < PAGE
        raise LogUnavailableError("Other writers kept getting to the log first.")

    def _judge_all(self, requests: list[_Request]) -> tuple[Batch, list[Verdict]]:
        """A command that trips a fault may leave the draft half changed, so the rest start anew."""
        faults: dict[int, Exception] = {}
        while True:
            batch = Batch(self.state, self.log.now())
            verdicts: list[Verdict] = []
            try:
                for request in requests:
                    verdicts.append(faults.get(len(verdicts)) or _judge(batch, request))
            except Exception as error:
                faults[len(verdicts)] = error
            else:
                return batch, verdicts

    def _catch_up(self, lines: list[bytes]) -> None:
        """On a draft: a record that cannot be folded stalls the state, and never skews it."""
        draft = self.state.draft()
        for record in verified(lines, draft.head):
            apply(draft, record)
        self.state.commit(draft)
        self._publish()

    async def _rebuild(self) -> None:
        try:
            state = await load(self.log, self.state.setup.id)
        except UnknownContestError:
            # Not "no such contest": desks must keep their entries until it is restored.
            raise LogUnavailableError("The contest's log is gone from Redis.") from None
        self._logger.error(
            "the log has lost records that this process saw", had=self.state.seq, has=state.seq
        )
        self.state = state
        self.rebuilds += 1
        self._publish()

    def _publish(self) -> None:
        self._changed.set()
        self._changed.clear()

    async def _follow(self) -> None:
        """Bring in what other processes write, and notice the end of play on the instant."""
        while not self._closed:
            ends_at = self.state.clock.ends_at
            timeout_ms = FOLLOW_MS if ends_at is None else min(FOLLOW_MS, ends_at - self.now())
            known = found = self.state.seq
            try:
                found = await self.log.wait(known, timeout_ms)
            except LogUnavailableError:
                await asyncio.sleep(RETRY_S)
            if found > known and (found <= self.state.seq or self.is_writing):
                await asyncio.sleep(FOLLOW_REST_S)  # The writer has it, or is about to.
                continue
            try:
                await self.refresh()
            except Exception:  # `_write` has logged it.
                await asyncio.sleep(RETRY_S)


async def load(
    log: Log, contest_id: str, after_each: Callable[[State], object] | None = None
) -> State:
    """Verify and fold a whole log."""
    state: State | None = None
    async for page in pages(log):
        for record in verified(page, state.head if state else GENESIS):
            if state is None:
                state = begin(record)
            else:
                apply(state, record)
            if after_each:
                after_each(state)
    if state is None:
        raise UnknownContestError(contest_id)
    return state


def _judge(batch: Batch, request: _Request) -> Verdict:
    by, command, key_generation = request.by, request.command, request.key_generation
    if command is None:
        return None
    if key_generation is not None and key_generation < batch.draft.key_generations[by]:
        return KeyReplacedError("This key has been replaced. Ask the chief for the new one.")
    return batch.judge(by, command)


def _answer(requests: list[_Request], verdicts: Iterable[Verdict]) -> None:
    for request, verdict in zip(requests, verdicts, strict=False):
        try:
            request.answer(verdict)
        except Exception:
            logger.exception("an answer could not be given", desk=request.by)
