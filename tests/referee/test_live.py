"""The live referee on a real Redis, behind a log that a test can hold up."""

import asyncio
import time
from contextlib import asynccontextmanager, suppress

import pytest

from contest.errors import (
    BrokenLogError,
    KeyReplacedError,
    LogUnavailableError,
    PreviewOutdatedError,
)
from contest.referee import batch, folding, live
from contest.referee.folding import load
from contest.referee.live import Referee
from contest.referee.log import PAGE
from contest.store.contests import Store
from contest.store.keys import redis_key
from contest.store.log import FIELD
from tests.support.hall import Hall, command, sample_setup


class HeldLog:
    def __init__(self, log):
        self.now, self.read, self._log = log.now, log.read, log
        self.open, self.reached = asyncio.Event(), asyncio.Event()
        self.open.set()
        self.batches = []
        self.before_append = None

    async def append(self, after, lines, decided_at, *, confirm=False):
        if lines:
            self.batches.append(len(lines))
            self.reached.set()
            await self.open.wait()
        if self.before_append:
            await self.before_append()
        return await self._log.append(after, lines, decided_at, confirm=confirm)

    async def wait(self, after, timeout_ms):
        await asyncio.Event().wait()  # Nothing happens but what the test asks for.


def test_a_failover_between_two_pages_is_not_taken_for_a_damaged_log():
    lost, kept = Hall(), Hall()
    for team, hall in enumerate((lost, kept), 1):
        for _ in range(PAGE):
            hall.do("adjust_score", team=team, points=1, reason="r")

    class FailingOver:
        lines = lost.referee.lines

        async def read(self, after, count):
            found, self.lines = self.lines[after : after + count], kept.referee.lines
            return found

    with pytest.raises(LogUnavailableError):
        asyncio.run(load(FailingOver(), "sample"))


def point(**fields):
    return command("adjust_score", **{"team": 1, "points": 1, "reason": "a test"} | fields)


@pytest.fixture
def play(redis_url, contest_id, monkeypatch):
    """Runs a story, giving it a referee, its held log, a rival referee and the store."""
    monkeypatch.setattr(live, "GROUP_BUDGET_S", 1)  # A busy machine must not split a group.

    @asynccontextmanager
    async def opened(log):
        referee = await Referee.open(log, contest_id)
        try:
            yield referee
        finally:
            await referee.close()

    async def run(story):
        async with Store.at(redis_url) as store:
            await store.create(sample_setup(contest_id))
            log = HeldLog(store.log(contest_id))
            async with opened(log) as referee, opened(store.log(contest_id)) as rival:
                await asyncio.wait_for(story(referee, log, rival, store), 60)

    return lambda story: asyncio.run(run(story))


async def behind_one_in_flight(referee, log, commands):
    log.open.clear()
    first = asyncio.create_task(referee.submit("chief", point()))
    await log.reached.wait()
    rest = [asyncio.create_task(referee.submit(*each)) for each in commands]
    await asyncio.sleep(0)
    return first, rest


def test_commands_that_arrive_during_an_append_share_the_next(play):
    async def story(referee, log, *_):
        first, rest = await behind_one_in_flight(referee, log, [("chief", point()) for _ in "abc"])
        assert referee.state.seq == 1  # Readers see nothing that is not yet durable.
        log.open.set()
        assert [outcome.seq for outcome in await asyncio.gather(first, *rest)] == [2, 3, 4, 5]
        assert log.batches[0] == 1
        assert log.batches[-1] == 3

    play(story)


def test_a_sender_that_gives_up_spoils_nothing(play):
    async def story(referee, log, *_):
        abandoned = point()
        first, rest = await behind_one_in_flight(referee, log, [("chief", abandoned)])
        first.cancel()
        rest[0].cancel()
        log.open.set()
        assert (await referee.submit("chief", abandoned)).seq == 3
        assert referee.state.teams[1].adjustment == 2

    play(story)


def test_a_command_that_trips_a_fault_fails_alone(play, monkeypatch, contest_id):
    def apply_then_trip(state, record, apply=batch.apply):
        apply(state, record)
        if record.command.points == 13:
            raise ZeroDivisionError

    async def story(referee, log, *_):
        commands = [("chief", point(points=points)) for points in (10, 13, 100)]
        _, rest = await behind_one_in_flight(referee, log, commands)
        log.open.set()
        before, faulty, after = await asyncio.gather(*rest, return_exceptions=True)
        assert isinstance(faulty, ZeroDivisionError)
        assert (before.seq, after.seq) == (3, 4)
        assert referee.state.teams[1].adjustment == 111
        assert (await load(log, contest_id)).head == referee.state.head

    monkeypatch.setattr(batch, "apply", apply_then_trip)
    play(story)


def test_a_key_replaced_earlier_in_the_same_batch_is_refused(play):
    async def story(referee, log, *_):
        check = command("check_answer", team=1, problem=1, correct=True)
        commands = [("chief", command("replace_key", desk="checker-1")), ("checker-1", check, 0)]
        _, (_, late) = await behind_one_in_flight(referee, log, commands)
        log.open.set()
        with pytest.raises(KeyReplacedError):
            await late
        assert check.id not in referee.state.seq_of_id

    play(story)


def test_closing_answers_all_who_wait_and_all_who_come_later(play):
    async def story(referee, log, *_):
        first, rest = await behind_one_in_flight(referee, log, [("chief", point())])
        await referee.close()
        asking = [first, *rest, referee.refresh()]
        failures = await asyncio.gather(*asking, return_exceptions=True)
        assert [type(each) for each in failures] == [LogUnavailableError] * 3

    play(story)


def test_closing_ends_though_a_redis_call_swallows_the_cancellation(play):
    async def story(referee, log, *_):
        async def stubborn():
            with suppress(asyncio.CancelledError):
                await asyncio.Event().wait()

        log.before_append = stubborn
        sending = asyncio.create_task(referee.submit("chief", point()))
        await log.reached.wait()
        await asyncio.wait_for(referee.close(), 20)
        with pytest.raises(LogUnavailableError):
            await sending

    play(story)


def test_a_full_queue_refuses_at_once(play, monkeypatch):
    async def story(referee, log, *_):
        _, rest = await behind_one_in_flight(referee, log, [("chief", point()) for _ in "abc"])
        with pytest.raises(LogUnavailableError):
            await asyncio.wait_for(rest[2], 20)
        log.open.set()
        assert (await rest[1]).ok

    monkeypatch.setattr(live, "MAX_WAITING", 2)
    play(story)


def test_a_reader_is_answered_though_other_writers_never_pause(play):
    async def story(referee, log, rival, _):
        log.before_append = lambda: rival.submit("chief", point())
        await referee.refresh()
        assert referee.state.head == rival.state.head

    play(story)


def test_a_record_that_cannot_be_folded_stalls_the_state(play, monkeypatch):
    def trip(state, record):
        state.seq, state.hash = record.seq, record.hash
        raise ZeroDivisionError

    async def story(referee, _, rival, __):
        await rival.submit("chief", point())
        with monkeypatch.context() as patch:
            patch.setattr(folding, "apply", trip)
            with pytest.raises(ZeroDivisionError):
                await referee.refresh()
        await referee.refresh()
        assert referee.state.teams[1].adjustment == 1

    play(story)


def test_nothing_is_appended_after_a_damaged_record(play, contest_id):
    async def story(referee, _, __, store):
        await store.redis.xadd(redis_key(contest_id, "events"), {FIELD: b"{}"}, "2-0")
        with pytest.raises(BrokenLogError):
            await referee.submit("chief", point())
        assert await store.redis.xlen(redis_key(contest_id, "events")) == 2

    play(story)


def test_a_group_that_is_slow_to_judge_is_judged_once_and_lets_others_in(play, monkeypatch):
    judged = []

    def slow(state, record, apply=batch.apply):
        judged.append(record.command.points)
        if record.command.points == 13:
            time.sleep(1.2)  # Longer than the log tolerates between a decision and its append.
        apply(state, record)

    async def story(referee, log, *_):
        commands = [("chief", point(points=points)) for points in (13, 14)]
        _, rest = await behind_one_in_flight(referee, log, commands)
        log.open.set()
        assert [outcome.seq for outcome in await asyncio.gather(*rest)] == [3, 4]
        assert (judged.count(13), log.batches[-2:]) == (1, [1, 1])

    monkeypatch.setattr(batch, "apply", slow)
    play(story)


def test_an_atomic_batch_is_recorded_whole_or_not_at_all_and_can_be_sent_again(play):
    async def story(referee, *_):
        good, bad = [point(), point()], point(team=99)
        refused = await referee.submit_all("chief", [*good, bad], atomic=True)
        assert [(o.ok, o.seq) for o in refused.outcomes] == [(True, None)] * 2 + [(False, None)]
        assert referee.state.seq == 1
        first = await referee.submit_all("chief", good, atomic=True)
        assert first == await referee.submit_all("chief", good, atomic=True, effect="outdated")
        longer = await referee.submit_all("chief", [*good, point()], atomic=True)
        assert [outcome.seq for outcome in longer.outcomes] == [2, 3, 4]
        await referee.submit("chief", bad)
        assert not (await referee.submit_all("chief", [point(), bad], atomic=True)).ok
        assert referee.state.teams[1].adjustment == 3

    play(story)


def test_an_effect_outlasts_other_teams_play_but_not_its_own_teams(play):
    async def story(referee, _, rival, __):
        ruling = point(points=5)
        effect = (await referee.preview("chief", ruling)).effect
        await rival.submit("chief", point(team=2))
        assert (await referee.preview("chief", ruling)).effect == effect
        await rival.submit("chief", point(team=1))
        with pytest.raises(PreviewOutdatedError):
            await referee.submit("chief", ruling, effect=effect)
        effect = (await referee.preview("chief", ruling)).effect
        assert (await referee.submit("chief", ruling, effect=effect)).seq == 4

    play(story)


def test_every_process_finalises_from_a_replay_and_not_from_its_memory(play):
    async def story(referee, _, rival, __):
        steps = [command(kind) for kind in ("start_clock", "end_play", "close_desk")]
        await referee.submit_all("chief", steps)
        await rival.refresh()
        referee.state.teams[1].adjustment = rival.state.teams[1].adjustment = 1000
        await referee.submit("chief", command("finalise"))
        await rival.refresh()
        for each in (referee, rival):
            assert (each.state.teams[1].adjustment, each.rebuilds) == (0, 1)
        await referee.rebuild()
        assert referee.rebuilds == 1

    play(story)
