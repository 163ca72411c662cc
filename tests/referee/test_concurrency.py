"""Two referees on one real Redis stand for two processes."""

import asyncio

import pytest

from contest.referee.codec import verified
from contest.referee.live import Referee
from contest.store.contests import Store
from tests.support.hall import command, sample_setup

CHECK = {"team": 1, "problem": 1, "correct": True}


@pytest.fixture
def at_once(redis_url, contest_id, monkeypatch):
    """Sends commands together, after some that go first. Returns the outcomes and new records."""
    monkeypatch.setattr("contest.referee.live.GROUP_BUDGET_S", 60)  # A busy machine splits none.

    async def send(commands, first):
        async with Store.at(redis_url) as store:
            await store.create(sample_setup(contest_id))
            referees = [await Referee.open(store.log(contest_id), contest_id) for _ in range(2)]
            for each in (command("start_clock"), *first):
                seq = (await referees[0].submit("chief", each)).seq
            sending = (referees[n % 2].submit("chief", each) for n, each in enumerate(commands))
            outcomes = await asyncio.gather(*sending)
            for referee in referees:
                await referee.close()
            return outcomes, list(verified(await store.log(contest_id).read(0)))[seq:]

    return lambda commands, first=(): asyncio.run(send(commands, first))


def test_the_same_command_sent_20_times_at_once_is_one_event(at_once):
    outcomes, records = at_once([command("check_answer", **CHECK)] * 20)
    assert {(outcome.ok, outcome.seq) for outcome in outcomes} == {(True, 3)}
    assert len(records) == 1


def test_of_20_rival_commands_for_one_piece_one_wins(at_once):
    places = [{"sheet": n % 4 + 1, "row": n // 4 + 1, "column": 1} for n in range(20)]
    rivals = [command("draw_piece", team=1, problem=1, rotation=0, **place) for place in places]
    outcomes, records = at_once(rivals, first=[command("check_answer", **CHECK)])
    assert sorted(outcome.code or "" for outcome in outcomes) == ["", *["already_drawn"] * 19]
    assert sorted(outcome.seq for outcome in outcomes) == [record.seq for record in records]


def test_an_id_with_other_content_is_refused_and_not_recorded(at_once):
    rivals = [command("adjust_score", id="same", team=1, points=n, reason="r") for n in range(6)]
    outcomes, records = at_once(rivals)
    assert [(o.code, o.seq) for o in outcomes if not o.ok] == [("id_reused", None)] * 5
    assert len(records) == 1


def test_commands_that_wait_together_are_committed_together(at_once):
    _, records = at_once([command("ask_for_working", team=1, problem=1) for _ in range(100)])
    assert len(records) == 100
    assert len({record.time for record in records}) <= 2
