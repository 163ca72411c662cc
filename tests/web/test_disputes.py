"""The chief's routes must say what the command line says of the export."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

import pytest

from contest.audit.moments import AtClock
from contest.audit.reader import LogReader
from contest.audit.replay import read_replay, replay_of
from contest.history import live
from contest.referee.folding import load
from contest.store.credentials import current_keys
from tests.support.disputes import case_log, cli, joined, records_of, resealed, whole_day
from tests.support.hall import Hall
from tests.support.processes import Api, on_store


def water_day():
    hall = Hall(game="water-2018", rooms=["A", "B"], started=False)
    hall.do("start_practice"), hall.do("start_clock"), hall.wait(75), hall.do("end_practice")
    hall.do("start_clock"), hall.earn(1, 1), hall.wait(45)
    move = hall.move(1, "north").seq
    hall.wait(45), hall.do("undo", seq=move, reason="x"), hall.do("end_play")
    return hall.referee.lines


@pytest.fixture
def day(server, redis_url, contest_id, request):
    """A whole day's log, live, and as the file that it came from."""
    records = records_of(getattr(request, "param", whole_day)())
    records[0]["event"]["setup"]["id"] = contest_id
    lines = resealed(records)

    async def restore(store):
        await store.load(contest_id, lines)
        return current_keys(
            await store.secret(contest_id), await load(store.log(contest_id), contest_id)
        )

    api = Api(server.url, contest_id, on_store(redis_url, restore))
    api.export = joined(lines)
    with api.http:
        yield api


def test_each_route_gives_what_its_command_does(day):
    moments = [{}, {"until": 1}, {"until": 22}, {"at": "1:00"}, {"at": "91:00"}]
    cases = [("/replay", ["replay"], moment) for moment in moments]
    for name in ("timeline", "explain"):
        cases += [(f"/teams/2/{name}", [name, 2], moment | {"lang": "cs"}) for moment in moments]
    cases += [("/teams/1/timeline", ["timeline", 1], {"sheet": 2, "desk": "drawer-1"})]
    cases += [("/compare", ["compare"], q) for q in ({"from": 1}, {"from": "1:00", "to": 22})]
    for path, (command, *more), query in cases:
        flags = [f"--{name}={value}" for name, value in query.items()]
        expected = cli(command, "-", *more, *flags, "--json", input=day.export).json()
        assert day.get(path, **query).json() == expected


@pytest.mark.parametrize("day", [water_day], indirect=True)
def test_each_route_gives_what_its_command_does_in_a_world(day):
    moments = [{}, {"at": "0:59.999"}, {"at": "1:00"}]
    cases = [("/replay", ["replay"], moment) for moment in moments]
    cases += [(f"/teams/2/{n}", [n, 2], at) for n in ("timeline", "explain") for at in moments]
    for path, (command, *more), query in [*cases, ("/compare", ["compare"], {"from": "0:30"})]:
        flags = [f"--{name}={value}" for name, value in query.items()]
        expected = cli(command, "-", *more, *flags, "--json", input=day.export).json()
        assert day.get(path, **query).json() == expected
    assert day.get("/teams/2/timeline", at="1:00").json()["lines"][-1]["text"] == "Rounds 1 to 6."


def test_a_scrubber_can_leave_out_the_teams(day):
    assert day.get("/replay", until=20, teams="false").json()["teams"] == []
    assert [view["team"] for view in day.get("/replay", team=2).json()["teams"]] == [2]


@pytest.mark.parametrize(
    ("path", "query", "status"),
    [
        ("/replay", {"until": 9999}, 400),
        ("/replay", {"at": "99:00"}, 400),
        ("/replay", {"at": "noon"}, 400),
        ("/replay", {"untill": 3}, 400),
        ("/replay", {"team": 9}, 400),
        ("/teams/9/timeline", {}, 404),
        ("/teams/4/explain", {"until": 2}, 400),
        ("/teams/1/explain", {"lang": "de"}, 400),
        ("/compare", {}, 400),
        ("/compare", {"from": 9, "to": 8}, 400),
    ],
)
def test_a_bad_question_gets_a_message(day, path, query, status):
    reply = day.get(path, **query)
    assert reply.status_code == status
    assert reply.json().keys() >= {"code", "message"}


def test_only_the_chief_may_ask(api):
    for path in ("/replay", "/teams/1/timeline", "/teams/1/explain", "/compare", "/alerts"):
        assert [api.get(path, by).status_code for by in (None, "drawer-1")] == [401, 403]


def test_an_answer_includes_the_latest_outcome_even_for_many_askers(api):
    api.get("/replay")
    seq = api.do("adjust_score", team=1, points=5, reason="a bonus")
    with ThreadPoolExecutor(8) as pool:
        replies = list(pool.map(api.get, ["/replay", "/teams/1/explain"] * 4))
    assert [reply.json()["seq"] for reply in replies] == [seq] * 8


def test_an_alert_reaches_a_following_console(api):
    with api.follow("/alerts?lang=cs") as stream:
        assert next(stream)[1]["alerts"] == []
        for team in (1, 2, 3):
            api.do("check_answer", "checker-1", team=team, problem=4, correct=False, answer="12")
        [alert] = next(stream)[1]["alerts"]
    assert (alert["problem"], alert["teams"]) == (4, [1, 2, 3])
    assert "„12“" in alert["message"]


class ListLog:
    def __init__(self, lines):
        self.lines = lines

    async def read(self, after, count):
        return list(self.lines[after : after + count])


def test_any_moment_from_a_checkpoint_equals_a_replay_from_the_start(monkeypatch):
    monkeypatch.setattr(live, "FIRST_SPACING", 7)
    lines = case_log("chaos-5")

    async def scrub():
        past = await live.History.open(ListLog(lines))
        await past.catch_up(len(lines))
        end = await past.state_at(len(lines))
        for part in (9, 2, 10, 0, 5, 2):
            moment = AtClock(end.clock.elapsed_at(end.time) * part // 10)
            state = await past.state_at(past.seq_at(moment, end.time))
            assert replay_of(state) == read_replay(LogReader(lines), moment)

    asyncio.run(scrub())


def test_other_tasks_are_served_between_any_two_slices_of_a_replay(monkeypatch):
    monkeypatch.setattr(live, "SLICE_S", 0)
    lines, turns = whole_day(), 0

    async def race():
        nonlocal turns
        past = await live.History.open(ListLog(lines))
        replay = asyncio.create_task(past.catch_up(len(lines)))
        while not replay.done():
            turns += 1
            await asyncio.sleep(0)

    asyncio.run(race())
    assert turns >= len(lines) - 1
