"""Stations that resend until they get an outcome, and the check of what they were promised."""

import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

from contest.referee.codec import verified
from tests.support.hall import body
from tests.support.processes import wait_until


def one_point():
    return body("adjust_score", team=1, points=1, reason="a test")


def post(api, command):
    return api.http.post("/commands", json=command, headers=api.headers("chief"))


def deliver(api, command):
    """The seq of its outcome. Until there is one, only 503 will do."""

    def attempt():
        reply = post(api, command)
        assert reply.status_code in (200, 503), reply.text
        return reply.json().get("seq")

    return wait_until(attempt, 120)


@contextmanager
def sending(apis, promised):
    """Keeps a station busy at each of `apis`, noting each outcome's seq in `promised`, by id."""
    done = threading.Event()

    def work(api):
        while not done.wait(0.01):
            command = one_point()
            promised[command["id"]] = deliver(api, command)

    with ThreadPoolExecutor(len(apis)) as pool:
        stations = [pool.submit(work, api) for api in apis]
        try:
            yield
        finally:
            done.set()
    for station in stations:
        station.result()


def assert_promise_kept(apis, promised):
    """Each outcome names its own record, nothing else scored, and every process agrees."""
    for api in apis:
        records = verified(api.get("/events").content.splitlines())
        found = [(r.command.id, r.seq) for r in records if hasattr(r.command, "points")]
        assert sorted(found) == sorted(promised.items())
        assert api.get("/teams/1").json()["score"] == len(promised)
