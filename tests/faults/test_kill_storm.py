"""kill -9 under load. Two `contest serve` share a data folder: two web processes, two workers."""

import itertools
import json
import os
import random
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress

import httpx
import psutil
import pytest

from contest.audit.reader import LogReader
from contest.backups.restoring import choose_saved
from contest.projections.standings import standings_of
from contest.referee.codec import verified
from tests.support.hall import body, sample_setup
from tests.support.processes import create_contest, wait_until
from tests.support.serving import alarms, api_at, embedded_url, serve

LONG = os.environ.get("FAULTS") == "long"
ROUNDS = 20 if LONG else 2  # Each kills a web server, a worker and Redis, in a seeded order.
STATIONS = 4
TEAMS = 40


class Storm:
    def __init__(self, apis):
        self.apis = apis
        self.over = threading.Event()
        self.outcomes = {}
        self.replies = Counter()
        self.followed = []

    def work_a_desk(self, number):
        """Checks, draws that rival another station's, and adjustments, which add up if doubled."""
        chance = random.Random(number)
        while not self.over.is_set():
            team, problem = chance.randint(1, TEAMS), chance.randint(1, 7)
            place = {"sheet": 1, "row": problem, "column": 1, "rotation": 0, "vouch": ["its_turn"]}
            for by, command in [
                ("checker-1", body("check_answer", team=team, problem=problem, correct=True)),
                ("drawer-1", body("draw_piece", team=team, problem=problem, **place)),
                ("chief", body("adjust_score", team=team, points=1, reason="storm")),
            ]:
                self.outcomes[command["id"]] = wait_until(
                    lambda by=by, command=command: self._post(chance.choice(self.apis), by, command)
                )
            self.over.wait(0.02)

    def _post(self, api, by, command):
        try:
            reply = api.http.post("/commands", json=command, headers=api.headers(by))
        except httpx.TransportError:
            self.replies["cut"] += 1
            return None
        self.replies[reply.status_code] += 1
        assert reply.status_code in (200, 409, 503), reply.text
        return reply.status_code != 503 and reply.json()

    def follow_the_log(self):
        """A dashboard that resumes from its cursor, on either server, up to the pause."""
        cursor = {}
        for api in itertools.cycle(self.apis):
            with (
                suppress(httpx.TransportError, AssertionError),
                api.follow("/events", **cursor) as feed,
            ):
                for event_id, record in feed:
                    self.followed.append(record)
                    cursor = {"Last-Event-ID": event_id}
                    if record["event"]["type"] == "clock_paused":
                        return
            if api.http.is_closed:
                return
            time.sleep(0.05)

    def wait_for_outcomes(self, count):
        goal = len(self.outcomes) + count
        wait_until(lambda: len(self.outcomes) >= goal)


def kill(servers, name):
    """Whichever supervisor is quicker restarts Redis, so it may be the child of either."""
    victim = wait_until(lambda: next(filter(None, (each.child(name) for each in servers)), None))
    with suppress(psutil.NoSuchProcess):
        victim.kill()


@pytest.mark.timeout(1800 if LONG else 180)
def test_every_outcome_is_in_the_log_once_however_often_processes_are_killed(tmp_path):
    data, stick, chance = tmp_path / "data", tmp_path / "stick", random.Random(2012)
    with ExitStack() as stack:
        servers = [
            stack.enter_context(serve(data, "--backups", stick, CONTEST_BACKUP_SECONDS=2))
            for _ in range(2)
        ]
        setup = sample_setup("storm", TEAMS)
        keys = create_contest(embedded_url(data), setup)
        apis = [stack.enter_context(api_at(each.url, "storm", keys)) for each in servers]
        apis[0].do("start_clock")
        storm = Storm(apis)
        dashboard = threading.Thread(target=storm.follow_the_log, daemon=True)
        dashboard.start()
        with ThreadPoolExecutor(STATIONS) as pool:
            stations = [pool.submit(storm.work_a_desk, number) for number in range(STATIONS)]
            try:
                for _ in range(ROUNDS):
                    for name in chance.sample(["web", "worker", "redis"], 3):
                        storm.wait_for_outcomes(chance.randint(20, 60))
                        kill(chance.sample(servers, 2), name)
                storm.wait_for_outcomes(20)
            finally:
                storm.over.set()
                for station in stations:
                    station.result()
        wait_until(lambda: all(api.get("/clock").status_code == 200 for api in apis))
        last = apis[0].do("pause_clock")
        dashboard.join(60)
        lines = apis[1].get("/events").content.splitlines()
        standings = [api.get("/standings").json()["standings"] for api in apis]
        wait_until(lambda: any(stick.glob(f"storm.{last:08}.*")))
        wait_until(lambda: not alarms(apis[0]) and not alarms(apis[1]))

    records = list(verified(lines))
    logged = [(r.command.id, r.seq) for r in records if r.command and 2 < r.seq < last]
    assert sorted(logged) == sorted((id, outcome["seq"]) for id, outcome in storm.outcomes.items())
    replayed = [(row.team, row.score) for row in standings_of(LogReader(lines).finish())]
    assert [[(row["team"], row["score"]) for row in rows] for rows in standings] == [replayed] * 2
    assert storm.followed == [json.loads(line) for line in lines]
    assert choose_saved(stick).lines == lines
    assert storm.replies[503], "no kill was noticed"
    print(f"{3 * ROUNDS} kills, {len(storm.outcomes)} outcomes, replies: {dict(storm.replies)}")
