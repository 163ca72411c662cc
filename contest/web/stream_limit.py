"""How many streams may be open, and who gives way when that many are."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager

from contest.web.replies import HttpError

End = Callable[[], object]


class StreamLimit:
    """When it is full, whoever holds the most streams loses the oldest, or is refused.

    So no address or key can shut out another, and the streams that a phone left behind on bad
    Wi-Fi are the first to go.
    """

    def __init__(self, capacity: int) -> None:
        self.capacity = capacity
        self.taken = 0
        self._held: dict[Hashable, dict[End, None]] = {}

    @contextmanager
    def place(self, holder: Hashable, end: End) -> Iterator[None]:
        """Hold a place for the stream that `end` would end. Raises 429."""
        if self.taken >= self.capacity:
            self._make_way_for(holder)
        self._held.setdefault(holder, {})[end] = None
        self.taken += 1
        try:
            yield
        finally:
            self._free(holder, end)

    def end_all(self) -> None:
        for streams in self._held.values():
            for end in streams:
                end()

    def _make_way_for(self, newcomer: Hashable) -> None:
        greediest = max(self._held, key=self._count, default=newcomer)
        if self._count(greediest) <= self._count(newcomer) + 1:
            message = f"This server allows {self.capacity} such streams, and is full."
            raise HttpError(429, "too_many_streams", message)
        end = next(iter(self._held[greediest]))
        self._free(greediest, end)
        end()

    def _count(self, holder: Hashable) -> int:
        return len(self._held.get(holder, ()))

    def _free(self, holder: Hashable, end: End) -> None:
        streams = self._held.get(holder, {})
        if end in streams:
            del streams[end]
            self.taken -= 1
            if not streams:
                del self._held[holder]
