"""All of `contest serve`, the worker too, on each kind of Redis that spans machines."""

from contextlib import ExitStack

import pytest

from tests.support.hall import sample_setup
from tests.support.processes import Api, create_contest, wait_until
from tests.support.serving import serve
from tests.support.topologies import PASSWORD, Node, cluster, sentinel_group


@pytest.mark.parametrize("topology", [sentinel_group, cluster])
def test_a_contest_is_played_and_its_document_made(topology, tmp_path):
    with ExitStack() as stack:
        redis = stack.enter_context(topology(tmp_path))
        variables = {"CONTEST_REDIS_URL": redis.url}
        if topology is cluster:
            variables["CONTEST_JOBS_URL"] = stack.enter_context(Node(tmp_path)).url
        served = stack.enter_context(serve(tmp_path / "data", **variables))
        api = Api(served.url, "site", create_contest(redis.url, sample_setup("site")))
        stack.enter_context(api.http)
        api.do("start_clock")
        order = {"kind": "results", "format": "csv"}
        job = api.http.post("/documents", json=order, headers=api.headers("chief")).json()["job"]
        wait_until(lambda: api.get(f"/documents/{job}").json()["state"] in ("done", "failed"))
        assert "Team 3" in api.get(f"/documents/{job}/file").text
        assert api.get("/alarms").json()["alarms"] == []
    assert PASSWORD not in served.output()
    assert "Traceback" not in served.output()
