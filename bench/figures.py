"""What a row measures, and its median and spread over the runs."""

from collections.abc import Iterator
from statistics import median
from typing import NamedTuple

from msgspec import Struct

from contest.errors import ContestError


class BenchError(ContestError):
    """Something went wrong, so a figure would mean nothing."""


class Target(Struct, frozen=True):
    """For the product's figure over its peer's."""

    at_least: bool
    floor: float
    goal: float

    def verdict(self, ratio: float) -> str:
        sign = 1 if self.at_least else -1
        if sign * ratio >= sign * self.goal:
            return "goal"
        return "floor" if sign * ratio >= sign * self.floor else "**short**"


def at_least(floor: float, goal: float) -> Target:
    return Target(True, floor, goal)


def at_most(floor: float, goal: float) -> Target:
    return Target(False, floor, goal)


class Sample(NamedTuple):
    """One run's figure for the product, and for its peer."""

    work: str
    beside: str
    unit: str
    ours: float
    peer: float
    target: Target | None = None
    note: str = ""


Runs = Iterator[list[Sample]]


class Spread(Struct, frozen=True):
    median: float
    least: float
    most: float

    def __str__(self) -> str:
        least, most = figure(self.least), figure(self.most)
        return least if least == most else f"{figure(self.median)} ({least}-{most})"


class Result(Struct, frozen=True):
    """`ratio` is taken within each run, where both sides met the same machine."""

    row: str
    work: str
    beside: str
    unit: str
    ours: Spread
    peer: Spread
    ratio: Spread
    target: Target | None
    verdict: str | None
    note: str


def result_of(row: str, runs: tuple[Sample, ...]) -> Result:
    last = runs[-1]
    ours, peer = _spread([run.ours for run in runs]), _spread([run.peer for run in runs])
    ratio = _spread([run.ours / run.peer for run in runs])
    verdict = last.target.verdict(ratio.median) if last.target else None
    return Result(
        row, last.work, last.beside, last.unit, ours, peer, ratio, last.target, verdict, last.note
    )


def _spread(values: list[float]) -> Spread:
    return Spread(median(values), min(values), max(values))


def figure(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"
