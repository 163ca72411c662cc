"""What the rows share: their sizes, the days, and a fresh Redis and server for each figure."""

import asyncio
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import TypeVar

from msgspec.structs import replace

from bench import load
from bench.days import CONTEST_ID, Day, make_day
from bench.processes import CONTEST, Server, free_port, listening, peer
from bench.wire import SECRET, command_request
from contest.events.setup import CHIEF
from contest.hosting.embedded import EmbeddedRedis
from contest.referee.batch import first_record
from contest.rehearsal.day import START
from contest.store.contests import Store

T = TypeVar("T")


@dataclass(frozen=True)
class Sizes:
    teams: int = 400
    growth: int = 10  # How many times as many teams the large day has, and the small pack fewer.
    clients: int = 32
    turns: int = 3  # Of each short process, within one run.
    lone_commands: int = 3000
    followers: int = 20  # Dashboards that follow while commands pour in.
    dashboards: int = 1000
    draws: int = 20
    pace: float = 1  # Of the day, while draws are timed to the dashboards.
    contests: int = 100
    commands_per_contest: int = 1000


TINY = Sizes(
    teams=4,
    growth=2,
    turns=1,
    lone_commands=20,
    followers=2,
    dashboards=5,
    draws=2,
    pace=1000,
    contests=2,
    commands_per_contest=20,
)


@dataclass
class Rig:
    sizes: Sizes
    folder: Path
    run: int = 0
    day_of: Callable[[int], Day] = field(default_factory=lambda: cache(make_day))

    @property
    def day(self) -> Day:
        return self.day_of(self.sizes.teams)

    @property
    def large_day(self) -> Day:
        return self.day_of(self.sizes.teams * self.sizes.growth)

    def in_turn(self, *sides: Callable[[], T]) -> list[T]:
        """Every side's figure. Who goes first changes from run to run."""
        step = -1 if self.run % 2 else 1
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
    def bare(self, kind: str) -> Iterator[Server]:
        """One of `bench.peers.routes`, with the same kind of Redis beside it."""
        with self.scratch() as folder, EmbeddedRedis(folder) as redis:
            port = free_port()
            with listening(peer("routes", kind, port, redis.url), port, folder) as server:
                yield server


def store_logs(redis_url: str, logs: dict[str, list[bytes]]) -> None:
    async def store_all() -> None:
        async with Store.at(redis_url) as store:
            for contest_id, lines in logs.items():
                await store.load(contest_id, lines, SECRET)

    asyncio.run(store_all())
