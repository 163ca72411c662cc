"""From stored lines to a state. The one fold."""

from collections.abc import Callable, Iterable

from contest.errors import BrokenLogError, GameChangedError, GameError, UnknownContestError
from contest.events.events import ContestCreated
from contest.events.record import Head, Record
from contest.plugin.installed import game_named
from contest.projections import worlds
from contest.projections.fold import apply
from contest.projections.state import State
from contest.referee.codec import verified
from contest.referee.log import Log, pages

AfterEach = Callable[[State], object]


def begin(record: Record) -> State:
    """The state after a log's first record."""
    created, head = record.event, Head(record.seq, record.hash)
    assert isinstance(created, ContestCreated)
    game = game_named(created.setup.game)
    state = State.created(game, created.format, created.setup, record.time, head)
    state.seed = created.seed
    worlds.begin(state)
    return state


def apply_stored(state: State, record: Record) -> None:
    """As `apply`, for a record that another process or version wrote. Raises `BrokenLogError`."""
    try:
        apply(state, record)
    except GameError as error:
        raise GameChangedError(record.seq, f"fails in {error.cause}") from error
    except (LookupError, ValueError, StopIteration) as error:
        raise BrokenLogError(record.seq, "its event contradicts the records before it") from error


def fold(
    lines: Iterable[bytes], state: State | None = None, after_each: AfterEach | None = None
) -> State:
    """Verify the lines and apply them to `state`, or with none, begin with the first of them."""
    for record in verified(lines, state.head, state.game) if state else verified(lines):
        if state is None:
            state = begin(record)
        else:
            apply_stored(state, record)
        if after_each:
            after_each(state)
    assert state, "a log has a first record"
    return state


async def load(log: Log, contest_id: str, after_each: AfterEach | None = None) -> State:
    """Verify and fold a whole log."""
    state = None
    async for page in pages(log):
        state = fold(page, state, after_each)
    if state is None:
        raise UnknownContestError(contest_id)
    return state
