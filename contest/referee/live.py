"""The referee of one contest in one process. It holds the fold, follows the log and commits in
groups: commands that arrive during an append form the next batch."""

import asyncio
from collections import deque
from contextlib import suppress
from typing import NamedTuple, Self

import structlog

from contest.errors import ContestError, KeyReplacedError, LogUnavailableError, UnknownContestError
from contest.events.commands import Command
from contest.events.log import DivergedError, Log, pages
from contest.events.outcome import Outcome
from contest.events.record import GENESIS, Head, decode_record, verified
from contest.projections.fold import apply, begin
from contest.projections.state import State
from contest.referee.batch import Batch, check_role, preview, repeated

MAX_BATCH = 256
MAX_WAITING = 10_000
MAX_ATTEMPTS = 100
FOLLOW_MS = 1000
FOLLOW_REST_S = 0.05
RETRY_S = 0.25

logger = structlog.get_logger()

_Verdict = Outcome | int | Exception | None
"""An outcome, the seq of a repeated id, a failure, or nothing for a mere refresh."""


class _Request(NamedTuple):
    reply: asyncio.Future[_Verdict]
    by: str = ""
    command: Command | None = None
    key_generation: int | None = None


class Referee:
    """`state` is the committed state. Read it anew after each `await`: a rebuild replaces it."""

    def __init__(self, log: Log, state: State) -> None:
        self.log = log
        self.state = state
        self.rebuilds = 0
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
        for task in self._tasks:
            task.cancel()
        await asyncio.wait(self._tasks)
        _reply(list(self._waiting), LogUnavailableError("The server is stopping."))

    def now(self) -> int:
        return max(self.log.now(), self.state.time)

    async def submit(self, by: str, command: Command, key_generation: int | None = None) -> Outcome:
        """Judge and record a command. The outcome comes only once its record is durable."""
        check_role(by, command)
        verdict = await self._ask(by, command, key_generation)
        assert verdict is not None
        return await self._repeat(verdict, by, command) if isinstance(verdict, int) else verdict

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
        if len(self._waiting) >= MAX_WAITING or self._tasks[0].done():
            raise LogUnavailableError("The server cannot take more commands just now.")
        reply: asyncio.Future[_Verdict] = asyncio.get_running_loop().create_future()
        self._waiting.append(_Request(reply, by, command, key_generation))
        self._has_work.set()
        verdict = await reply
        if isinstance(verdict, Exception):
            raise verdict
        return verdict

    async def _repeat(self, seq: int, by: str, command: Command) -> Outcome:
        found = [decode_record(line, seq) for line in await self.log.read(seq - 1, 1)]
        if not (found and found[0].command and found[0].command.id == command.id):
            raise LogUnavailableError("The log's history has just changed.")
        return repeated(found[0], by, command)

    async def _write(self) -> None:
        """The only task that changes the state. A sender that gives up cannot interrupt it."""
        while True:
            await self._has_work.wait()
            requests = [self._waiting.popleft() for _ in range(min(MAX_BATCH, len(self._waiting)))]
            if not self._waiting:
                self._has_work.clear()
            try:
                verdicts = await self._commit(requests)
            except asyncio.CancelledError:
                _reply(requests, LogUnavailableError("The server is stopping."))
                raise
            except Exception as error:
                if not isinstance(error, ContestError):
                    self._logger.exception("batch failed")
                _reply(requests, error)
            else:
                for request, verdict in zip(requests, verdicts, strict=True):
                    if not request.reply.done():
                        request.reply.set_result(verdict)

    async def _commit(self, requests: list[_Request]) -> list[_Verdict]:
        for _ in range(MAX_ATTEMPTS):
            state = self.state
            batch = Batch(state, self.log.now())
            verdicts = [_judge(batch, request) for request in requests]
            has_repeat = any(isinstance(verdict, int) for verdict in verdicts)
            try:
                missed = await self.log.append(
                    state.head, batch.lines, batch.time, confirm=has_repeat
                )
            except DivergedError:
                await self._rebuild()
                continue
            if missed is None:
                if batch.lines:
                    state.commit(batch.draft)
                    self._publish()
                return verdicts
            for record in verified(missed, state.head):
                apply(state, record)
            self._publish()
        raise LogUnavailableError("Other writers kept getting to the log first.")

    async def _rebuild(self) -> None:
        self._logger.error("the log has lost records that this process saw", seq=self.state.seq)
        self.state = await load(self.log, self.state.setup.id)
        self.rebuilds += 1
        self._publish()

    def _publish(self) -> None:
        self._changed.set()
        self._changed.clear()

    async def _follow(self) -> None:
        """Bring in what other processes write, and notice the end of play on the instant."""
        while True:
            ends_at = self.state.clock.ends_at
            timeout_ms = FOLLOW_MS if ends_at is None else min(FOLLOW_MS, ends_at - self.now())
            try:
                known = self.state.seq
                found = await self.log.wait(known, timeout_ms)
                if found == known or found > self.state.seq:
                    await self.refresh()
                else:
                    await asyncio.sleep(FOLLOW_REST_S)  # It was this process's own record.
            except Exception:  # Senders are told, and `_write` logs what is unexpected.
                await asyncio.sleep(RETRY_S)


async def load(log: Log, contest_id: str) -> State:
    """Verify and fold a whole log."""
    state: State | None = None
    async for page in pages(log):
        for record in verified(page, state.head if state else GENESIS):
            if state is None:
                state = begin(record)
            else:
                apply(state, record)
    if state is None:
        raise UnknownContestError(contest_id)
    return state


def _judge(batch: Batch, request: _Request) -> _Verdict:
    _, by, command, key_generation = request
    if command is None:
        return None
    if key_generation is not None and key_generation < batch.draft.key_generations[by]:
        return KeyReplacedError("This key has been replaced. Ask the chief for the new one.")
    return batch.judge(by, command)


def _reply(requests: list[_Request], failure: Exception) -> None:
    for request in requests:
        with suppress(asyncio.InvalidStateError):
            request.reply.set_result(failure)
