"""The feeds, on a referee that is only a state and a clock."""

import asyncio
import time
from contextlib import aclosing

import pytest

from contest.projections.views import standings_view
from contest.web import feed
from contest.web.feed import Feeds, View
from tests.support.hall import Hall


class Standstill:
    is_writing = False

    def __init__(self):
        self.hall = Hall()
        self.state = self.hall.state
        self.moved = asyncio.Event()

    def now(self):
        return 0

    def move(self):
        self.moved.set()
        return self.hall.do("adjust_score", team=1, points=1, reason="a test")

    async def moved_from(self, head):
        while self.state.head == head:
            self.moved.clear()
            await self.moved.wait()


@pytest.fixture
def referee():
    return Standstill()


@pytest.fixture
def renders():
    return []


@pytest.fixture
def view(renders):
    return View("seq", lambda state, _: renders.append(state.seq) or state.seq, int)


async def next_value(frames):
    while not (frame := await anext(frames)):
        pass
    return frame


def test_followers_share_one_encoding_and_a_slow_one_skips_to_the_latest(referee, view):
    async def story(feeds):
        async with aclosing(feeds.frames(view)) as quick, aclosing(feeds.frames(view)) as slow:
            assert await anext(quick) == await anext(slow) == b"data: 2\n\n"
            for _ in range(3):
                seq = referee.move()
                assert (latest := await next_value(quick)) == b"data: %d\n\n" % seq
            assert await next_value(slow) is latest

    asyncio.run(story(Feeds(referee)))


def test_a_view_that_fails_ends_its_own_streams_alone(referee, view):
    async def story(feeds):
        faulty = View("faulty", lambda state, _: 1 // (3 - state.seq), int)
        async with aclosing(feeds.frames(faulty)) as ending, aclosing(feeds.frames(view)) as good:
            await anext(ending), await anext(good)
            referee.move()
            assert not any([frame async for frame in ending])
            assert await next_value(good) == b"data: 3\n\n"

    asyncio.run(asyncio.wait_for(story(Feeds(referee)), 30))


def test_feeds_hold_back_while_the_desks_are_busy(referee, view, renders, monkeypatch):
    monkeypatch.setattr(feed, "REST_PER_WORK", 10**9)
    monkeypatch.setattr(feed, "TICK_S", 60)

    async def story(feeds):
        async with aclosing(feeds.frames(view)) as frames:
            referee.is_writing = True
            await anext(frames)
            for _ in range(20):
                await asyncio.sleep(0.002)
                seq = referee.move()
            assert set(renders) <= {2, 3}
            referee.is_writing = False
            while await next_value(frames) != b"data: %d\n\n" % seq:
                pass

    asyncio.run(asyncio.wait_for(story(Feeds(referee)), 30))


def test_a_crowd_hears_of_a_mere_seq_only_when_there_is_no_other_news(referee, monkeypatch):
    monkeypatch.setattr(feed, "CROWD", 0)
    monkeypatch.setattr(feed, "TICK_S", 0.3)
    view = View("standings", lambda state, _: standings_view(state), tells_seq=True)

    async def story(feeds):
        async with aclosing(feeds.frames(view)) as frames:
            referee.hall.earn(1, 2)  # A team's first entry does change its row.
            started = time.monotonic()
            await anext(frames)
            (seq,) = referee.hall.earn(1, 1)
            referee.moved.set()
            assert (await next_value(frames)).startswith(b'data: {"seq":%d,' % seq)
            assert time.monotonic() - started >= feed.TICK_S

    asyncio.run(asyncio.wait_for(story(Feeds(referee)), 30))
