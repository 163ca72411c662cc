"""A simulated day played against a server, with its 90 minutes squeezed into seconds.

Real people may work in the same contest meanwhile, as its chief too.
"""

import time
from collections.abc import Callable
from typing import Any, TypeVar

import msgspec

from contest.client import Client
from contest.client.client import RejectedError
from contest.events.commands import Command, EndPlay, ExtendClock, Reopen, ResumeClock
from contest.events.events import Phase
from contest.events.setup import CHIEF
from contest.projections.clock import AFTER_PLAY
from contest.referee.outcome import Outcome

LOOK_S = 0.25
MAX_PAUSE_S = 60
SPARE_S = 2
"""The server's clock should be this much longer than the play, so that the simulation ends it."""

T = TypeVar("T")

_UNDONE_BY: dict[Phase, Command] = {Phase.PAUSED: ResumeClock(), Phase.FINAL: Reopen()}


class EndedEarlyError(Exception):
    """Somebody else has ended play."""


class Stations:
    """Every desk's client. `keys` is asked again when one has been replaced."""

    def __init__(self, url: str, contest_id: str, keys: Callable[[], dict[str, str]]) -> None:
        self._address = (url, contest_id)
        self._read_keys = keys
        self._keys = keys()
        self._clients: dict[str, Client] = {}

    def close(self) -> None:
        while self._clients:
            self._clients.popitem()[1].close()

    def send(self, by: str, command: Command) -> Outcome:
        fields = msgspec.to_builtins(command)
        return self._as(by, lambda client: client.send(**fields))

    def get(self, view: str) -> dict[str, Any]:
        return self._as(CHIEF, lambda client: client.get(view))

    def _as(self, by: str, action: Callable[[Client], T]) -> T:
        while True:
            if by not in self._clients:
                self._clients[by] = Client(*self._address, self._keys[by])
            try:
                return action(self._clients[by])
            except RejectedError:
                refused_key, self._keys = self._keys[by], self._read_keys()
                if self._keys[by] == refused_key:
                    raise
                self.close()

    def play_on(self, seconds: int) -> None:
        """Get the clock running with that much more time, from any phase after the start."""
        phase = self.get("clock")["phase"]
        if phase in _UNDONE_BY:
            self.send(CHIEF, _UNDONE_BY[phase])
        self.send(CHIEF, ExtendClock(seconds=seconds))


class Pacer:
    """Its `send` holds each command back until it is due. With 0 `seconds`, none waits."""

    def __init__(self, stations: Stations, duration_ms: int, seconds: float) -> None:
        self._stations = stations
        self._duration_ms = duration_ms
        self._seconds_per_ms = seconds / duration_ms
        self._end_ms = _end_of(stations.get("clock"))
        self._started = self._looked = time.monotonic()
        self._paused_s = 0.0
        self._in_play = True

    def send(self, at_ms: int, by: str, command: Command) -> Outcome:
        due = self._started + self._paused_s + at_ms * self._seconds_per_ms
        time.sleep(max(0, due - time.monotonic()))
        if self._in_play and at_ms >= self._duration_ms:
            self._in_play = False
            self._stations.send(CHIEF, EndPlay())
        if self._in_play and time.monotonic() - self._looked >= LOOK_S:
            self._mind_the_clock()
        return self._stations.send(by, command)

    def _mind_the_clock(self) -> None:
        while (clock := self._stations.get("clock"))["phase"] == Phase.PAUSED:
            if self._paused_s >= MAX_PAUSE_S:
                break  # Desks accept entries in a pause.
            time.sleep(LOOK_S)
            self._paused_s += LOOK_S
        self._looked = time.monotonic()
        is_own_end = _end_of(clock) == self._end_ms
        if is_own_end and clock["remaining_ms"] < SPARE_S * 1000 / 2:  # The machine lags.
            self._stations.send(CHIEF, ExtendClock(seconds=SPARE_S))
            self._end_ms += SPARE_S * 1000
        elif clock["phase"] in AFTER_PLAY:
            raise EndedEarlyError


def _end_of(clock: dict[str, Any]) -> int:
    return int(clock["elapsed_ms"] + clock["remaining_ms"])
