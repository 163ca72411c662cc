"""One suite for every log: on a real Redis, on fakeredis, and the simulator's own."""

import asyncio
import functools

import pytest
from fakeredis import FakeAsyncRedis

from contest.events.events import WorkingAsked
from contest.events.record import Head, hash_of
from contest.referee.log import (
    PAGE,
    DivergedError,
    HistoryChangedError,
    pages,
    read_after,
    read_known,
)
from contest.store.address import parse_address
from contest.store.contests import Store
from tests.support.games import CODEC
from tests.support.hall import sample_setup
from tests.support.simulated_log import SimulatedRedis


@pytest.fixture(params=["redis", "fakeredis", "simulated"])
def on_log(request, contest_id):
    """Runs a test's body on a log of one record, and on that record's head."""
    url = request.getfixturevalue("redis_url") if request.param == "redis" else None

    async def run(body):
        fake = FakeAsyncRedis(protocol=2)
        async with Store.at(url) if url else Store(parse_address("redis://"), fake, fake) as store:
            await store.create(sample_setup(contest_id))
            log = store.log(contest_id)
            (first,) = await log.read(0)
            if request.param == "simulated":
                log = SimulatedRedis([first]).connect()
            head = Head(1, hash_of(first))
            while await log.append(head, [], log.now()) is not None:
                pass  # It learns the time from its first reply.
            await body(log, head)

    return lambda body: asyncio.run(run(body))


def contract(body):
    @functools.wraps(body, assigned=["__name__"], updated=[])
    def test(on_log):
        on_log(body)

    del test.__wrapped__
    return test


def following(head, count=1, team=1):
    lines = []
    for _ in range(count):
        line, record = CODEC.seal(head, 0, "chief", None, WorkingAsked(team=team, problem=1))
        head = Head(record.seq, record.hash)
        lines.append(line)
    return lines, head


async def append(log, head, lines):
    """As the referee does, tries again when a busy machine has made the time stale."""
    while (missed := await log.append(head, lines, log.now())) == []:
        pass
    return missed


@contract
async def test_records_come_back_in_order_and_byte_for_byte(log, head):
    lines, _ = following(head, PAGE + 5)
    assert await append(log, head, lines) is None
    assert [line async for page in pages(log) for line in page][1:] == lines
    assert await log.read(3, 2) == lines[2:4]


@contract
async def test_a_writer_that_is_behind_adds_nothing_and_gets_what_it_missed(log, head):
    theirs, _ = following(head, 2)
    await append(log, head, theirs)
    assert await append(log, head, following(head, 3, team=2)[0]) == theirs
    assert await log.read(1) == theirs


@contract
async def test_of_rival_appends_one_wins_whole(log, head):
    rivals = [following(head, 3, team)[0] for team in range(20)]
    results = await asyncio.gather(*(append(log, head, lines) for lines in rivals))
    assert results.count(None) == 1
    assert await log.read(1) == rivals[results.index(None)]


@contract
async def test_a_head_from_another_history_is_told_so(log, head):
    for stranger in (Head(1, "f" * 64), following(head)[1]):
        with pytest.raises(DivergedError):
            await append(log, stranger, following(stranger)[0])
    assert await log.read(1) == []


@contract
async def test_a_reader_is_not_led_on_into_another_history(log, head):
    lines, last = following(head, 2)
    await append(log, head, lines)
    assert await read_after(log, head) == lines
    assert await read_after(log, last) == []
    for lost in (following(head, team=2)[1], following(last)[1]):
        with pytest.raises(HistoryChangedError):
            await read_after(log, lost)


@contract
async def test_records_that_were_seen_and_are_gone_mean_another_history(log, head):
    lines, last = following(head, 2)
    await append(log, head, lines)
    assert await read_known(log, head, 1) == lines[:1]
    with pytest.raises(HistoryChangedError):
        await read_known(log, last, 1)


@contract
async def test_a_batch_decided_too_long_ago_must_be_decided_again(log, head):
    assert await log.append(head, following(head)[0], log.now() - 60_000) == []
    assert await log.read(1) == []


@contract
async def test_time_goes_on_from_the_latest_that_any_writer_knew(log, head):
    ahead = log.now() + 3_600_000
    await log.append(head, [], ahead)
    await append(log, head, [])
    assert ahead - 1000 <= log.now() < ahead + 60_000


@contract
async def test_a_waiting_reader_is_woken_by_an_append(log, head):
    assert await log.wait(1, 1) == 1
    waiting = asyncio.create_task(log.wait(1, 4000))
    await append(log, head, following(head)[0])
    assert await waiting == 2
