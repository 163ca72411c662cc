"""The one way to use the asynchronous store from synchronous code."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Self, TypeVar

from contest.store.contests import Store

T = TypeVar("T")


def run_on_store(url: str, action: Callable[[Store], Awaitable[T]]) -> T:
    async def act() -> T:
        async with Store.at(url) as store:
            return await action(store)

    return asyncio.run(act())


class BlockingStore:
    """For several calls with other work between them. The event loop runs only during a call."""

    def __init__(self, url: str) -> None:
        self.store = Store.at(url)
        self._runner = asyncio.Runner()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        with self._runner:
            self.run(self.store.close())

    def run(self, call: Awaitable[T]) -> T:
        async def wait() -> T:
            return await call

        return self._runner.run(wait())
