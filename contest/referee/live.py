"""The referee of one contest in one process. It holds the fold, follows the log and commits in
groups: requests that arrive during an append form the next group."""

import asyncio
import time
from collections import deque
from collections.abc import Sequence
from math import inf
from typing import NamedTuple, Self

import structlog
from msgspec import Struct
from msgspec.structs import replace

from contest.errors import (
    ContestError,
    KeyReplacedError,
    LogUnavailableError,
    PreviewOutdatedError,
    UnknownContestError,
)
from contest.events.commands import Command, Finalise
from contest.events.events import Phase
from contest.events.record import Head
from contest.events.setup import CHIEF
from contest.projections.standings import changes_between, results_of, standings_of
from contest.projections.state import State
from contest.referee.batch import Batch, Verdict, check_role, repeated
from contest.referee.codec import codec_of
from contest.referee.folding import fold, load
from contest.referee.log import PAGE, DivergedError, HistoryChangedError, Log
from contest.referee.outcome import Outcome, Outcomes
from contest.rules.rounds import next_due_at

MAX_GROUP = 256
GROUP_BUDGET_S = 0.05
"""Once judging a group has taken this long, the other requests wait for the next one."""
MAX_WAITING = 10_000
MAX_ATTEMPTS = 100
FOLLOW_MS = 1000
FOLLOW_REST_S = 0.05
RETRY_S = 0.25

logger = structlog.get_logger()

_Verdicts = Sequence[Verdict | None]


class _Request(Struct, frozen=True):
    """With no commands, it only asks to catch up."""

    reply: asyncio.Future[_Verdicts]
    by: str = ""
    commands: Sequence[Command] = ()
    key_generation: int | None = None
    atomic: bool = False
    effect: str | None = None
    refold: bool = False


class FoldDifference(NamedTuple):
    """How a live fold differed from a replay of the same records."""

    seq: int
    teams: list[int]


class Referee:
    """`state` is the committed state. Read it anew after each `await`: a rebuild replaces it."""

    def __init__(self, log: Log, state: State) -> None:
        self.log = log
        self.state = state
        self.rebuilds = 0  # How often a new fold has differed from the one that it replaced.
        self.has_lost_records = False  # Whether the log once lacked what this fold had seen.
        self.difference: FoldDifference | None = None  # The latest, until it has been reported.
        self.failure: Exception | None = None  # What the latest group failed with, if it did.
        self._new_reply = asyncio.get_running_loop().create_future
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
        for request in (*self._in_flight, *self._waiting):
            _answer(request, LogUnavailableError("The server is stopping."))
        self._waiting.clear()
        await asyncio.wait(self._tasks)

    @property
    def is_writing(self) -> bool:
        """Whether a command is being committed."""
        return any(request.commands for request in self._in_flight)

    def now(self) -> int:
        return max(self.log.now(), self.state.time)

    async def submit(
        self,
        by: str,
        command: Command,
        key_generation: int | None = None,
        *,
        effect: str | None = None,
    ) -> Outcome:
        """Judge and record a command. The outcome comes only once its record is durable."""
        return (await self.submit_all(by, [command], key_generation, effect=effect)).outcomes[0]

    async def submit_all(
        self,
        by: str,
        commands: Sequence[Command],
        key_generation: int | None = None,
        *,
        atomic: bool = False,
        effect: str | None = None,
    ) -> Outcomes:
        """As `submit`, in order and in one append. If an atomic batch has a refusal, nothing is
        recorded. Raises `PreviewOutdatedError` if `effect` is no longer a preview's."""
        refold = False
        for command in commands:
            check_role(self.state.game, by, command)
            refold |= type(command) is Finalise  # Results are final only from a verified replay.
        request = _Request(self._new_reply(), by, commands, key_generation, atomic, effect, refold)
        verdicts = await self._ask(request)
        outcomes = [verdict for verdict in verdicts if type(verdict) is Outcome]
        if len(outcomes) < len(commands):
            outcomes = await self._with_repeats(request, verdicts)
        return Outcomes(all(outcome.ok for outcome in outcomes), outcomes)

    async def _with_repeats(self, request: _Request, verdicts: _Verdicts) -> list[Outcome]:
        """Some of the ids were in the log already. Commands with no verdict yet are sent again."""
        by, commands, settled = request.by, request.commands, dict[int, Outcome]()
        unsettled = list(range(len(commands)))
        while True:
            for n, verdict in zip(unsettled, verdicts, strict=True):
                if verdict is not None:
                    settled[n] = await self._outcome(verdict, by, commands[n])
            if not (unsettled := [n for n in unsettled if n not in settled]):
                return [settled[n] for n in range(len(commands))]
            if request.atomic and not all(outcome.ok for outcome in settled.values()):
                tried = (await self.preview_all(by, commands)).outcomes
                return [settled.get(n, replace(o, seq=None)) for n, o in enumerate(tried)]
            rest = [commands[n] for n in unsettled]
            verdicts = await self._ask(replace(request, reply=self._new_reply(), commands=rest))

    async def preview(self, by: str, command: Command) -> Outcome:
        """The outcome that the command would get now. It is not recorded."""
        tried = await self.preview_all(by, [command])
        return replace(tried.outcomes[0], changes=tried.changes, effect=tried.effect)

    async def preview_all(
        self, by: str, commands: Sequence[Command], *, atomic: bool = False
    ) -> Outcomes:
        """As `submit_all`, on a draft that is dropped. The chief also sees who would move."""
        for command in commands:
            check_role(self.state.game, by, command)
        await self.refresh()
        state, batch = self.state, Batch(self.state, self.now(), is_preview=True)
        verdicts = [batch.judge(by, command) for command in commands]
        changes = effect = None
        if by == CHIEF:
            changes = changes_between(standings_of(state), standings_of(batch.draft))
            effect = batch.effect()
        outcomes = [await self._outcome(v, by, c) for v, c in zip(verdicts, commands, strict=True)]
        ok = all(outcome.ok for outcome in outcomes)
        return Outcomes(ok, outcomes, () if changes and atomic and not ok else changes, effect)

    async def refresh(self) -> None:
        """Catch up with every process's outcomes so far, and record what the clock has brought."""
        await self._ask(_Request(self._new_reply()))

    async def rebuild(self) -> None:
        """Drop the fold, and verify and fold the whole log anew."""
        await self._ask(_Request(self._new_reply(), refold=True))

    async def moved_from(self, head: Head) -> None:
        """Wait until the committed state is at another record than `head`, or is rebuilt."""
        rebuilds = self.rebuilds
        while self.state.hash == head.hash and self.rebuilds == rebuilds:
            await self._changed.wait()

    def _ask(self, request: _Request) -> asyncio.Future[_Verdicts]:
        if len(self._waiting) >= MAX_WAITING or self._closed:
            raise LogUnavailableError("The server cannot take more commands just now.")
        self._waiting.append(request)
        self._has_work.set()
        return request.reply

    async def _outcome(self, verdict: Verdict, by: str, command: Command) -> Outcome:
        if isinstance(verdict, Outcome):
            return verdict
        game, lines = self.state.game, await self.log.read(verdict - 1, 1)
        found = [codec_of(game).decode(line, verdict) for line in lines]
        if not (found and found[0].command and found[0].command.id == command.id):
            raise HistoryChangedError
        return repeated(game, found[0], by, command)

    async def _write(self) -> None:
        """The only task that changes the state. A sender that gives up cannot interrupt it."""
        while not self._closed:
            await self._has_work.wait()
            group = [self._waiting.popleft() for _ in range(min(MAX_GROUP, len(self._waiting)))]
            self._in_flight = group
            answers: Sequence[_Verdicts | Exception]
            try:
                answers = await self._commit(group)
            except Exception as error:
                self._note_failure(error)
                answers = [error] * len(group)
            else:
                self._note_failure(None)
            self._in_flight = []
            for request, answer in zip(group, answers, strict=False):
                _answer(request, answer)
            self._waiting.extendleft(reversed(group[len(answers) :]))
            if not self._waiting:
                self._has_work.clear()

    def _note_failure(self, error: Exception | None) -> None:
        """Logs each change, so that an outage is two lines and not thousands."""
        if error is None:
            if self.failure is not None:
                self._logger.info("the log answers again", seq=self.state.seq)
        elif type(error) is not type(self.failure):
            trace = None if isinstance(error, ContestError) else error
            self._logger.error("the log cannot be used", cause=str(error), exc_info=trace)
        self.failure = error

    async def _commit(self, group: list[_Request]) -> Sequence[_Verdicts | Exception]:
        """The answers to the first of the requests, at least one."""
        if any(request.refold for request in group):
            await self._refold()
        caught_up = False
        for _ in range(MAX_ATTEMPTS):
            batch, answers = self._judge_all(group)
            has_repeat = any(isinstance(a, list) and int in map(type, a) for a in answers)
            if caught_up and not (batch.lines or has_repeat):
                return answers  # A read may answer now, even if others keep writing.
            # The time that judging took must not count as a step of the clock, or a slow group
            # would be judged again for ever.
            now = max(batch.time, self.log.now())
            try:
                missed = await self.log.append(
                    self.state.head, batch.lines, now, confirm=has_repeat
                )
            except DivergedError:
                await self._refold()
                continue
            if missed is None:
                if batch.lines:
                    self.state.commit(batch.draft)
                    self._publish()
                return answers
            await self._catch_up(missed)
            caught_up = len(missed) < PAGE
        raise LogUnavailableError("Other writers kept getting to the log first.")

    def _judge_all(self, group: list[_Request]) -> tuple[Batch, list[_Verdicts | Exception]]:
        """A command that trips a fault may leave the draft half changed, so the rest start anew."""
        faults: dict[int, Exception] = {}
        while True:
            batch, deadline = Batch(self.state, self.log.now()), time.monotonic() + GROUP_BUDGET_S
            answers: list[_Verdicts | Exception] = []
            try:
                for request in group:
                    answers.append(faults.get(len(answers)) or _judge(batch, request))
                    if time.monotonic() > deadline:
                        break
            except Exception as error:
                faults[len(answers)] = error
            else:
                return batch, answers

    async def _catch_up(self, lines: list[bytes]) -> None:
        """On a draft: a record that cannot be folded stalls the state, and never skews it."""
        draft = fold(lines, self.state.draft())
        if draft.clock.phase is Phase.FINAL and self.state.clock.phase is not Phase.FINAL:
            await self._refold()
        else:
            self.state.commit(draft)
            self._publish()

    async def _refold(self) -> None:
        old, met, difference = self.state, False, None

        def compare(state: State) -> None:
            nonlocal met, difference
            if state.hash == old.hash:
                met, difference = True, _difference(old, state)

        try:
            self.state = await load(self.log, old.setup.id, compare)
        except UnknownContestError:
            # Not "no such contest": desks must keep their entries until it is restored.
            raise LogUnavailableError("The contest's log is gone from Redis.") from None
        if not met:
            self.has_lost_records = True
            self._logger.error("the log has lost records", had=old.seq, has=self.state.seq)
        elif difference:
            self.difference = difference
            self._logger.error("the live fold differed from a replay", teams=difference.teams)
        if difference or not met:
            self.rebuilds += 1
        self._publish()

    def _publish(self) -> None:
        self._changed.set()
        self._changed.clear()

    async def _follow(self) -> None:
        """Bring in what other processes write, and notice a round or the end on the instant."""
        while not self._closed:
            due_at = next_due_at(self.state)
            timeout_ms = FOLLOW_MS if due_at is None else min(FOLLOW_MS, due_at - self.now())
            known = found = self.state.seq
            try:
                found = await self.log.wait(known, timeout_ms)
            except LogUnavailableError:
                await asyncio.sleep(RETRY_S)
            if found > known and (found <= self.state.seq or self.is_writing):
                await asyncio.sleep(FOLLOW_REST_S)  # This process is writing those records itself.
                continue
            try:
                await self.refresh()
            except Exception:  # `_write` has logged it.
                await asyncio.sleep(RETRY_S)


def _difference(live: State, replayed: State) -> FoldDifference | None:
    """The results are compared too, since equal boards may have cached different scores."""
    had, has = ({t.registration.number: (t, r) for t, r in results_of(s)} for s in (live, replayed))
    teams = [number for number in sorted(had | has) if had.get(number) != has.get(number)]
    return FoldDifference(live.seq, teams) if teams or live != replayed else None


def _judge(batch: Batch, request: _Request) -> _Verdicts | Exception:
    generation = request.key_generation
    if generation is not None and generation < batch.draft.key_generations.get(request.by, inf):
        return KeyReplacedError("This key has been replaced. Ask the chief for the new one.")
    try:
        return batch.judge_together(
            request.by, request.commands, atomic=request.atomic, effect=request.effect
        )
    except PreviewOutdatedError as error:
        return error


def _answer(request: _Request, answer: _Verdicts | Exception) -> None:
    if request.reply.done():  # Its sender has given up.
        return
    if isinstance(answer, Exception):
        request.reply.set_exception(answer)
    else:
        request.reply.set_result(answer)
