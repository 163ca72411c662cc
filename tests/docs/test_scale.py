"""The page on scale says what the code does."""

import re

from contest.store import address, replicas
from tests.support.docs import ROOT
from tests.support.threaded import threaded_server

PAGE = (ROOT / "docs/scale.md").read_text(encoding="utf-8")


def test_the_page_on_scale_names_every_url_option_and_the_wait():
    assert [option for option in address.OPTIONS if f"`{option}`" not in PAGE] == []
    assert f"does not confirm a write within {replicas.WAIT_MS / 1000:g} s" in PAGE


def test_the_page_on_scale_names_the_metrics_that_are_served(redis_url):
    with threaded_server(redis_url, metrics_key="k") as server:
        api = server.api("none", {"prometheus": "k"})
        text = api.http.get(f"{api.url}/metrics", headers=api.headers("prometheus")).text
    served = {name for name in re.findall(r"TYPE (contest_\w+)", text) if "_created" not in name}
    assert set(re.findall(r"`(contest_\w+)`", PAGE)) == served
