"""All of `contest serve`, on each kind of outside Redis, with the documented ACL."""

import os
import re
import time
from contextlib import ExitStack, contextmanager
from types import SimpleNamespace

import pytest

from contest.store.erasing import rewrite_files
from tests.support.docs import ROOT
from tests.support.hall import sample_setup
from tests.support.processes import Api, create_contest, on_store, wait_until
from tests.support.senders import deliver, one_point
from tests.support.serving import alarms, api_at, serve
from tests.support.topologies import PASSWORD, Node, cluster, sentinel_group


@contextmanager
def alone(folder):
    with Node(folder) as node:
        yield SimpleNamespace(url=node.url, nodes=[node])


def restricted(url, nodes):
    """The URL of the user that docs/scale.md describes, who may not use CONFIG."""
    [rules] = re.findall(r"^user (.+)", (ROOT / "docs/scale.md").read_text(), re.MULTILINE)
    for node in nodes:
        node.ask("ACL", "SETUSER", *rules.replace("PASSWORD", PASSWORD).split())
    return url.replace("//:", "//contest:") + f"{'&' if '?' in url else '?'}settings=attested"


@pytest.mark.parametrize("topology", [alone, sentinel_group, cluster])
def test_a_contest_is_played_verified_and_backed_up_and_its_document_made(topology, tmp_path):
    with ExitStack() as stack:
        redis = stack.enter_context(topology(tmp_path))
        url = restricted(redis.url, redis.nodes)
        variables = {"CONTEST_REDIS_URL": url, "CONTEST_BACKUPS": tmp_path / "stick"}
        if topology is cluster:
            jobs = stack.enter_context(Node(tmp_path))
            variables["CONTEST_JOBS_URL"] = restricted(jobs.url, [jobs])
        served = stack.enter_context(serve(tmp_path / "data", **variables))
        api = Api(served.url, "site", create_contest(url, sample_setup("site")))
        stack.enter_context(api.http)
        api.do("start_clock")
        order = {"kind": "results", "format": "csv"}
        job = api.http.post("/documents", json=order, headers=api.headers("chief")).json()["job"]
        wait_until(lambda: api.get(f"/documents/{job}").json()["state"] in ("done", "failed"))
        assert "Team 3" in api.get(f"/documents/{job}/file").text
        for name in ("backup", "verification"):
            wait_until(lambda name=name: (api.get("/alarms").json()[name] or {}).get("seq"))
        wait_until(lambda: not alarms(api))
        assert on_store(url, rewrite_files) is False
        on_store(url, lambda store: store.delete("site"))
    assert PASSWORD not in served.output()
    assert "Traceback" not in served.output()


@pytest.mark.skipif(os.environ.get("FAULTS") != "long", reason="it waits out real timeouts")
def test_backups_go_on_past_a_hung_primary_and_a_hung_job_raises_an_alarm(tmp_path):
    variables = {"CONTEST_BACKUPS": tmp_path / "stick", "CONTEST_BACKUP_SECONDS": 1}
    with (
        sentinel_group(tmp_path) as group,
        serve(tmp_path / "data", CONTEST_REDIS_URL=group.url, **variables) as served,
        api_at(served.url, "site", create_contest(group.url, sample_setup("site"))) as api,
    ):

        def play_until_backed_up():
            seq = deliver(api, one_point())
            wait_until(lambda: (api.get("/alarms").json()["backup"] or {}).get("seq") == seq, 30)

        play_until_backed_up()
        with group.primary().stopped():
            started = time.monotonic()
            play_until_backed_up()
            print(f"backed up {time.monotonic() - started:.0f} s after the primary hung")
            rq_workers = served.child("worker").children()
            for each in rq_workers:
                each.suspend()
            try:
                wait_until(lambda: "backup_overdue" in alarms(api))
                assert "worker_down" not in alarms(api)
            finally:
                for each in rq_workers:
                    each.resume()
            wait_until(lambda: "backup_overdue" not in alarms(api))
