"""How fast requests are let in."""

import asyncio
import time
from collections.abc import Hashable
from weakref import WeakValueDictionary

BURST_S = 20
"""A burst is this many seconds' worth of requests."""
CHIEF_FACTOR = 50
LOG_BYTES_PER_REQUEST = 100
"""A desk that may send 100 requests a second may add 10 kB a second to the log."""
LOG_BURST_S = 800
CALL_EVERY_S = 30
CALLS_AT_ONCE = 10
MAX_ADDRESSES = 20_000
MAX_KEYLESS_WAIT_S = 10.0
REST_PER_WORK = 2
MAX_REST_S = 0.05


class RateLimit:
    """A token bucket: each sender may spend a burst at once, and earns it back at a steady rate.

    It keeps one number for each sender: the moment at which its bucket will be full again.
    """

    def __init__(self, rate: float, burst_s: int = BURST_S, max_senders: int | None = None) -> None:
        """`rate` is in tokens a second, and 0 allows all. Past `max_senders` the earliest
        are forgotten, which only ever favours them."""
        self._token_s = 1 / rate if rate else 0.0
        self._burst_s = burst_s
        self._max_senders = max_senders
        self._full_at: dict[Hashable, float] = {}

    def allows(self, sender: Hashable, cost: int = 1) -> bool:
        """Spend `cost` if a token is left. The bucket may go into debt, so that no cost is ever
        too large to pass."""
        if not self.has_token(sender):
            return False
        self.spend(sender, cost)
        return True

    def has_token(self, sender: Hashable) -> bool:
        return self._full_at.get(sender, 0.0) + self._token_s - time.monotonic() <= self._burst_s

    def spend(self, sender: Hashable, cost: int) -> None:
        full_at = max(self._full_at.get(sender, 0.0), time.monotonic())
        self._full_at[sender] = full_at + cost * self._token_s
        if self._max_senders and len(self._full_at) > self._max_senders:
            self._full_at = dict(list(self._full_at.items())[self._max_senders // 2 :])


class KeylessQueue:
    """Lets requests with no key through one at a time, and rests in step with their cost.

    So their replies never pile up in front of a desk's command, however large the views are.
    Addresses take turns, so a flood from one does not hold up the hall's display.
    """

    def __init__(self) -> None:
        self._lock = asyncio.Lock()
        self._lock_of: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._waiting = 0
        self._passed_at = 0.0

    async def wait_for_turn(self, address: str) -> None:
        """Raises `TimeoutError`."""
        is_behind_another = self._waiting > 0
        own_lock = self._lock_of.setdefault(address, asyncio.Lock())
        self._waiting += 1
        try:
            async with asyncio.timeout(MAX_KEYLESS_WAIT_S), own_lock, self._lock:
                worked_s = time.monotonic() - self._passed_at if is_behind_another else 0
                await asyncio.sleep(min(MAX_REST_S, REST_PER_WORK * worked_s))
                self._passed_at = time.monotonic()
        finally:
            self._waiting -= 1
