"""A live log held ready for questions about its past, on the event loop that serves the desks.

All work is done in slices of about a millisecond, and commands are served in between.
"""

import asyncio
import time
from bisect import bisect_left
from collections.abc import Iterable
from functools import partial
from typing import Self, TypeVar

from contest.audit.moments import AtClock, Moment
from contest.audit.reader import LogReader
from contest.events.record import GENESIS, Record
from contest.history.game_scores import GameScores
from contest.history.steps import Step, take_step
from contest.projections.fold import apply
from contest.projections.standings import score_of
from contest.projections.state import State
from contest.referee.codec import verified
from contest.referee.log import Log, read_known

SLICE_S = 0.001
READ_AT_ONCE = 250
FIRST_SPACING = 500
MAX_CHECKPOINTS = 16

T = TypeVar("T")


async def paced(work: Iterable[T]) -> list[T]:
    """Run a lazy iterable to its end, letting other tasks in after each slice."""
    done, rest_at = [], time.perf_counter() + SLICE_S
    for item in work:
        done.append(item)
        if time.perf_counter() >= rest_at:
            await asyncio.sleep(0)
            rest_at = time.perf_counter() + SLICE_S
    return done


class History:
    """Every step, and evenly spaced copies of the state. One task at a time may use it."""

    def __init__(self, log: Log, state: State) -> None:
        self._log = log
        self._end = state
        self._scores = GameScores(state)
        self._steps: list[Step] = []  # From seq 2.
        self._checkpoints = [state.copy()]
        self._spacing = FIRST_SPACING

    @classmethod
    async def open(cls, log: Log) -> Self:
        return cls(log, LogReader(await read_known(log, GENESIS, 1)).state)

    async def catch_up(self, seq: int) -> None:
        while (missing := seq - self._end.seq) > 0:
            page = await read_known(self._log, self._end.head, min(missing, READ_AT_ONCE))
            await paced(map(self._add, verified(page, self._end.head, self._end.game)))

    def seq_at(self, moment: Moment | None, now: int) -> int:
        """The last record up to the moment. The clock may have run on since the log's last."""
        if moment is None:
            return self._end.seq
        end = self._end
        moment.require_within(end, now)
        # The clocks start again after a practice.
        first = end.practices[-1][-1] - 1 if end.practices and isinstance(moment, AtClock) else 0
        return 1 + bisect_left(
            self._steps,
            True,
            first,
            key=lambda step: moment.precedes(step.record, step.clocks, end),
        )

    async def state_at(self, seq: int) -> State:
        """A state to read and then drop, with its scores already worked out."""
        if seq == self._end.seq:
            state = self._end
        else:
            state = self._checkpoints[(seq - 1) // self._spacing].copy()
            records = (step.record for step in self.between(state.seq, seq))
            await paced(map(partial(apply, state), records))
        await paced(score_of(state, team) for team in state.teams.values())
        return state

    def between(self, after: int, until: int) -> list[Step]:
        return self._steps[after - 1 : until - 1]

    async def story(self, team: int, until: int) -> list[Step]:
        pages = (
            self.between(n, min(until, n + READ_AT_ONCE)) for n in range(1, until, READ_AT_ONCE)
        )
        found = await paced([step for step in page if step.is_for(team)] for page in pages)
        return [step for page in found for step in page]

    def _add(self, record: Record) -> None:
        self._steps.append(take_step(self._end, record, self._scores))
        if len(self._steps) % self._spacing == 0:
            self._checkpoints.append(self._end.copy())
            if len(self._checkpoints) > MAX_CHECKPOINTS:
                self._checkpoints, self._spacing = self._checkpoints[::2], 2 * self._spacing
