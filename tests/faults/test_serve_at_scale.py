"""All of `contest serve`, on each kind of outside Redis, with the documented ACL."""

import re
from contextlib import ExitStack, contextmanager
from types import SimpleNamespace

import pytest

from contest.store.erasing import rewrite_files
from tests.support.docs import ROOT
from tests.support.hall import sample_setup
from tests.support.processes import Api, create_contest, on_store, wait_until
from tests.support.serving import serve
from tests.support.topologies import PASSWORD, Node, cluster, sentinel_group


@contextmanager
def alone(folder):
    with Node(folder) as node:
        yield SimpleNamespace(url=node.url, nodes=[node])


def restricted(url, nodes):
    """The URL of the user that docs/scale.md describes, who may not use CONFIG."""
    [rules] = re.findall(r"^user (.+)", (ROOT / "docs/scale.md").read_text(), re.MULTILINE)
    for node in nodes:
        needs_more = "cluster" in url and node.client.info()["redis_version"].startswith("6.")
        extra = ["+cluster"] * needs_more
        node.ask("ACL", "SETUSER", *rules.replace("PASSWORD", PASSWORD).split(), *extra)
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
        assert api.get("/alarms").json()["alarms"] == []
        assert on_store(url, rewrite_files) is False
        on_store(url, lambda store: store.delete("site"))
    assert PASSWORD not in served.output()
    assert "Traceback" not in served.output()
