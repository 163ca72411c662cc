"""What the rows share: their sizes, the days, and a fresh Redis and server for each figure."""

import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import TypeVar

from msgspec.structs import replace

from bench import load
from bench.days import CONTEST_ID, Day, Post, make_day
from bench.processes import CONTEST, Server, free_port, listening, peer
from bench.wire import SECRET, command_request
from contest.events.setup import CHIEF
from contest.hosting.embedded import EmbeddedRedis
from contest.referee.batch import first_record
from contest.rehearsal.day import START
from contest.store.blocking import BlockingStore

T = TypeVar("T")


@dataclass(frozen=True)
class Sizes:
    teams: int = 400
    growth: int = 10  # How many times as many teams the large day has, and the small pack fewer.
    clients: int = 32
    turns: int = 2  # Of each short process, within one run.
    saves: int = 10_000  # The library's rate is steady, so it is spared the rest of the day.
    rooms: int = 9
    verdicts: int = 1500
    idle_commands: int = 100
    undos: int = 10
    followers: int = 20  # Dashboards that follow while commands pour in.
    dashboards: int = 1000
    draws: int = 10
    pace: float = 1  # Of the day, while draws are timed to the dashboards.
    contests: int = 100
    commands_per_contest: int = 64


TINY = Sizes(
    teams=9,
    growth=2,
    turns=1,
    saves=20,
    rooms=2,
    verdicts=10,
    idle_commands=3,
    undos=1,
    followers=2,
    dashboards=5,
    draws=2,
    pace=1000,
    contests=2,
    commands_per_contest=5,
)


@dataclass
class Rig:
    sizes: Sizes
    folder: Path
    runs: range
    day_of: Callable[..., Day] = field(default_factory=lambda: cache(make_day))

    @property
    def day(self) -> Day:
        return self.day_of(self.sizes.teams)

    @property
    def day_in_rooms(self) -> Day:
        return self.day_of(self.sizes.teams, self.sizes.rooms)

    @property
    def water_day(self) -> Day:
        return self.day_of(self.sizes.teams, self.sizes.rooms, "water-2018")

    @property
    def large_day(self) -> Day:
        return self.day_of(self.sizes.teams * self.sizes.growth)

    def in_turn(self, run: int, *sides: Callable[[], T]) -> list[T]:
        """Every side's figure. Who goes first changes from run to run."""
        step = -1 if run % 2 else 1
        return [side() for side in sides[::step]][::step]

    def file(self, name: str, lines: list[bytes]) -> Path:
        path = self.folder / name
        if not path.exists():
            path.write_bytes(b"".join(line + b"\n" for line in lines))
        return path

    @contextmanager
    def scratch(self) -> Iterator[Path]:
        with tempfile.TemporaryDirectory(dir=self.folder) as folder:
            yield Path(folder)

    @contextmanager
    def product(self, logs: dict[str, list[bytes]]) -> Iterator[Server]:
        """`contest web` on an embedded Redis that holds these contests."""
        with self.scratch() as folder, EmbeddedRedis(folder) as redis:
            store_logs(redis.url, logs)
            port = free_port()
            with listening([*CONTEST, "web", "--port", str(port)], port, folder) as server:
                yield server

    @contextmanager
    def in_play(self, day: Day, ids: tuple[str, ...] = (CONTEST_ID,)) -> Iterator[Server]:
        """The product, with the clock of each of these contests just started."""
        logs = {name: [first_record(replace(day.setup, id=name), START)[0]] for name in ids}
        with self.product(logs) as server:
            for name in ids:
                start = command_request(CHIEF, b'{"type":"start_clock","id":"start"}', name)
                load.run(load.ask(server.port, start))
            yield server

    @contextmanager
    def at_half_time(self, day: Day) -> Iterator[tuple[Server, list[Post]]]:
        """The product with the first half of the day's commands played, and the other half."""
        half = len(day.posts) // 2
        with self.in_play(day) as server:
            morning = load.batches_of(day.posts[:half])
            load.run(load.post_all(server.port, morning, self.sizes.clients))
            yield server, day.posts[half:]

    @contextmanager
    def bare(self, kind: str) -> Iterator[Server]:
        """One of `bench.peers.routes`."""
        port = free_port()
        with listening(peer("routes", kind, port), port, self.folder) as server:
            yield server


def store_logs(redis_url: str, logs: dict[str, list[bytes]]) -> None:
    with BlockingStore(redis_url) as blocking:
        for contest_id, lines in logs.items():
            blocking.run(blocking.store.load(contest_id, lines, SECRET))
