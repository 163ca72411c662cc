"""The rate limit: each sender may spend a burst at once, and earns it back at a steady rate."""

import time
from collections.abc import Hashable

BURST_S = 20
"""A burst is this many seconds' worth of requests."""

CHIEF_FACTOR = 50
MAX_ADDRESSES = 20_000


class Throttle:
    """Keeps one number a sender: the moment at which its whole burst will be back."""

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
