"""Simulated time: people who take turns to act, and the queues that they wait in."""

from collections import deque
from collections.abc import Generator
from heapq import heappop, heappush
from itertools import count


class RealQueue:
    """A real queue, whether or not it is recorded, served by `seats` volunteers."""

    def __init__(self, seats: int) -> None:
        self.free_seats = seats
        self.waiting: deque[Person] = deque()


Person = Generator[int | RealQueue, None, None]
"""Yields the milliseconds that it spends, or a queue to wait in until it is served."""


class Agenda:
    def __init__(self) -> None:
        self.now_ms = 0
        self._due: list[tuple[int, int, Person]] = []
        self._order = count()

    def add(self, person: Person, after_ms: int = 0) -> None:
        heappush(self._due, (self.now_ms + after_ms, next(self._order), person))

    def call_next(self, queue: RealQueue) -> None:
        """The volunteer has finished with somebody."""
        if queue.waiting:
            self.add(queue.waiting.popleft())
        else:
            queue.free_seats += 1

    def run(self) -> None:
        """Until nobody has anything left to do."""
        while self._due:
            self.now_ms, _, person = heappop(self._due)
            match next(person, None):
                case int(spent_ms):
                    self.add(person, spent_ms)
                case RealQueue() as queue if queue.free_seats:
                    queue.free_seats -= 1
                    self.add(person)
                case RealQueue() as queue:
                    queue.waiting.append(person)
