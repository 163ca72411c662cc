"""A live log held ready for questions about its past, on the event loop that serves the desks.

All work is done in slices of about a millisecond, and commands are served in between.
"""

import asyncio
import time
from bisect import bisect_left
from collections.abc import Iterable
from functools import partial
from typing import Self, TypeVar

from msgspec.structs import asdict, replace

from contest.events.record import GENESIS, Record
from contest.history.moments import Moment
from contest.history.reading import Reading
from contest.history.steps import Step, take_step
from contest.projections.fold import apply
from contest.projections.standings import merit_of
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
        self._steps: list[Step] = []  # From seq 2.
        self._checkpoints = [_copy(state)]
        self._spacing = FIRST_SPACING

    @classmethod
    async def open(cls, log: Log) -> Self:
        return cls(log, Reading(await read_known(log, GENESIS, 1)).state)

    async def catch_up(self, seq: int) -> None:
        while (missing := seq - self._end.seq) > 0:
            page = await read_known(self._log, self._end.head, min(missing, READ_AT_ONCE))
            await paced(map(self._add, verified(page, self._end.head)))

    def seq_at(self, moment: Moment | None, now: int) -> int:
        """The last record up to the moment. The clock may have run on since the log's last."""
        if moment is None:
            return self._end.seq
        moment.require_within(self._end, now)
        return 1 + bisect_left(self._steps, True, key=lambda s: moment.precedes(s.record, s.clock))

    async def state_at(self, seq: int) -> State:
        """A state to read and then drop, with its scores already worked out."""
        if seq == self._end.seq:
            state = self._end
        else:
            state = _copy(self._checkpoints[(seq - 1) // self._spacing])
            records = (step.record for step in self.between(state.seq, seq))
            await paced(map(partial(apply, state), records))
        await paced(merit_of(team, state.setup.scoring) for team in state.teams.values())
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
        self._steps.append(take_step(self._end, record))
        if len(self._steps) % self._spacing == 0:
            self._checkpoints.append(_copy(self._end))
            if len(self._checkpoints) > MAX_CHECKPOINTS:
                self._checkpoints, self._spacing = self._checkpoints[::2], 2 * self._spacing


def _copy(state: State) -> State:
    """Nothing is judged on a copy, so it goes without the commands' ids."""
    tables = {name: dict(value) for name, value in asdict(state).items() if type(value) is dict}
    tables |= {"seq_of_id": {}, "teams": {n: team.copy() for n, team in state.teams.items()}}
    return replace(state, **tables)
