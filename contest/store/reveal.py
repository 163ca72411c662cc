"""How far the prize-giving has got. It is outside the log: a final contest takes no commands."""

import msgspec
from msgspec import Struct

from contest.events.events import Phase
from contest.projections.reveal import NOT_BEGUN, Position
from contest.projections.state import State
from contest.store.connection import reaching_redis
from contest.store.contests import Store
from contest.store.keys import Key, redis_key


class _Stored(Struct):
    finalised: tuple[int, int]
    position: Position


async def read_position(store: Store, state: State) -> Position:
    """It belongs to one finalising record, so a reopening or a practice's end forgets it."""
    with reaching_redis():
        found = await store.redis.get(_key(state))
    if found is None or state.clock.phase is not Phase.FINAL:
        return NOT_BEGUN
    stored = msgspec.json.decode(found, type=_Stored)
    return stored.position if stored.finalised == _finalised(state) else NOT_BEGUN


async def write_position(store: Store, state: State, position: Position) -> None:
    stored = msgspec.json.encode(_Stored(_finalised(state), position))
    with reaching_redis():
        await store.redis.set(_key(state), stored)


def _finalised(state: State) -> tuple[int, int]:
    return state.clock.seq, state.clock.since


def _key(state: State) -> str:
    return redis_key(state.setup.id, Key.REVEAL)
