"""A web process's fold is altered in memory, and the verification job runs in this process."""

import asyncio

import pytest
from msgspec.structs import replace
from structlog.testing import capture_logs

from contest.games.sudoku2012.board import board_of
from contest.referee.folding import fold
from contest.store import fingerprints
from contest.store.fingerprints import fingerprint_of, publish, published
from contest.store.keys import Key
from tests.support.hall import Hall
from tests.support.processes import on_store, wait_until
from tests.support.serving import alarms
from tests.support.simulator import simulate
from tests.support.threaded import threaded_server
from workers import maintenance


@pytest.fixture
def live(redis_url, monkeypatch):
    """A contest in which team 2 has drawn a piece. Its `referee` is the web process's."""
    monkeypatch.setenv("CONTEST_REDIS_URL", redis_url)
    monkeypatch.setattr(fingerprints, "POLL_S", 0.02)
    monkeypatch.setattr(fingerprints, "PUBLISH_S", 0)
    with threaded_server(redis_url) as server:
        api = server.new_api()
        api.do("check_answer", team=2, problem=1, correct=True)
        place = {"sheet": 1, "row": 1, "column": 1, "rotation": 0, "vouch": ["its_turn"]}
        api.do("draw_piece", team=2, problem=1, **place)
        api.referee = server.service.contests[api.id].referee

        def verify():
            """Says whether the job went well, once the fold as it is now has been published."""
            now = fingerprint_of(api.referee.state)
            wait_until(lambda: now in on_store(redis_url, lambda s: published(s, api.id)).values())
            on_store(redis_url, lambda s: s.notes(api.id, Key.JOBS_DONE).set("verification", None))
            maintenance.verify(api.id)
            return bool(on_store(redis_url, lambda s: s.notes(api.id, Key.JOBS_DONE).read()))

        api.verify = verify
        yield api


def spoil_the_cached_score(state):
    sheet = board_of(state.teams[2]).sheets[1]
    vars(board_of(state.teams[2])).clear()
    vars(sheet)["score"] = replace(sheet.score, score=999)


def spoil_two_teams(state):
    state.teams[3].adjustment = 50
    state.teams[2].evidence.clear()


@pytest.mark.parametrize(
    ("spoil", "named"),
    [
        (spoil_two_teams, "for 2 teams: 2, 3."),
        (spoil_the_cached_score, "for 1 team: 2."),
        (lambda state: state.seq_of_id.popitem(), "for no team"),
    ],
    ids=["two teams", "a cached score", "a forgotten id"],
)
def test_a_fold_that_differs_is_rebuilt_and_the_alarm_names_the_teams(live, spoil, named):
    standings = live.get("/standings").json()
    assert live.verify()
    spoil(live.referee.state)
    assert not live.verify()
    assert named in wait_until(lambda: alarms(live).get("projections_differ"))
    assert live.get("/standings").json() == standings
    assert live.verify()
    assert alarms(live).keys() & {"projections_differ", "history_changed"} == {"projections_differ"}


def test_finalising_publishes_the_replay_and_names_the_teams_that_differed(live):
    live.do("end_play")
    live.do("close_desk")
    live.referee.state.teams[3].adjustment = 5000
    live.do("finalise")
    assert live.get("/standings").json()["standings"][0]["team"] == 2
    assert "for 1 team: 3." in wait_until(lambda: alarms(live).get("projections_differ"))


def test_a_fold_is_compared_at_its_own_record_though_the_log_has_gone_on(live, redis_url):
    behind = fold(live.get("/events").content.splitlines()[:3])
    on_store(redis_url, lambda store: publish(store, "slow:1", behind))
    assert live.verify()
    behind.teams[1].adjustment = 1
    on_store(redis_url, lambda store: publish(store, "slow:1", behind))
    assert not live.verify()


def test_play_that_goes_on_while_a_fold_is_digested_does_not_change_its_fingerprint(
    redis_url, contest_id
):
    hall = Hall(contest_id=contest_id)
    before = fingerprint_of(hall.state)

    async def publish_amid_play(store):
        await store.load(contest_id, hall.referee.lines)
        asyncio.get_running_loop().call_soon(hall.earn, 3, 1)
        await publish(store, "web:1", hall.state)
        return await published(store, contest_id)

    assert on_store(redis_url, publish_amid_play) == {"web:1": before}
    assert hall.state.head != before.head


@pytest.mark.parametrize("seed", range(5))
def test_an_honest_live_fold_has_the_fingerprint_of_its_replay(seed):
    with capture_logs():
        simulation = simulate(seed)
    replayed = fingerprint_of(fold(simulation.redis.lines))
    assert {fingerprint_of(each.state) for each in simulation.referees} == {replayed}
