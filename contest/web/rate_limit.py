"""How fast requests are let in."""

import asyncio
import time
from collections.abc import Hashable

BURST_S = 20
"""A burst is this many seconds' worth of requests."""

CHIEF_FACTOR = 50
MAX_ADDRESSES = 20_000
REST_PER_WORK = 2
MAX_REST_S = 0.05


class RateLimit:
    """A token bucket: each sender may spend a burst at once, and earns it back at a steady rate.

    It keeps one number a sender: the moment at which the whole burst will be back.
    """

    def __init__(self, rate: int, max_senders: int | None = None) -> None:
        """`rate` is in requests a second, and 0 allows all. Past `max_senders` the earliest
        are forgotten, which only ever favours them."""
        self._cost_s = 1 / rate if rate else 0.0
        self._max_senders = max_senders
        self._full_at: dict[Hashable, float] = {}

    def allows(self, sender: Hashable) -> bool:
        now = time.monotonic()
        full_at = max(self._full_at.get(sender, 0.0), now) + self._cost_s
        if full_at - now > BURST_S:
            return False
        self._full_at[sender] = full_at
        if self._max_senders and len(self._full_at) > self._max_senders:
            self._full_at = dict(list(self._full_at.items())[self._max_senders // 2 :])
        return True


class KeylessQueue:
    """Lets requests with no key through one at a time, and rests in step with their cost.

    So their replies never pile up in front of a desk's command, however large the views are.
    """

    def __init__(self) -> None:
        self._turn = asyncio.Lock()
        self._crowd = 0
        self._passed_at = 0.0

    async def wait_for_turn(self) -> None:
        is_behind_another = self._crowd > 0
        self._crowd += 1
        try:
            async with self._turn:
                worked_s = time.monotonic() - self._passed_at if is_behind_another else 0
                await asyncio.sleep(min(MAX_REST_S, REST_PER_WORK * worked_s))
                self._passed_at = time.monotonic()
        finally:
            self._crowd -= 1
