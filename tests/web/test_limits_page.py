"""The pages on limits and scale say what the code does."""

import re

from contest.events import limits
from contest.hosting import web_server
from contest.referee import live
from contest.store import address, replicas
from contest.web import history_cache, protocol, rate_limit, request, service
from contest.web.settings import WebSettings
from tests.support.docs import ROOT
from tests.support.threaded import threaded_server

DEFAULTS = WebSettings("", "")
RATE, CHIEF_RATE = DEFAULTS.rate_limit, DEFAULTS.rate_limit * rate_limit.CHIEF_FACTOR
LIMITS = {
    "Teams": limits.MAX_TEAMS,
    "Highest team number": limits.MAX_TEAM_NUMBER,
    "Problems": limits.MAX_PROBLEMS,
    "Desks of one role": limits.MAX_DESKS_OF_A_ROLE,
    "Sheets of one team": limits.MAX_SHEETS,
    "Characters in a name, school, category or title": limits.MAX_NAME,
    "Characters in a problem's text": limits.MAX_PROBLEM_TEXT,
    "Seconds in a duration or an extension": limits.MAX_DURATION_S,
    "Characters in a command's `id`": limits.MAX_ID,
    "Characters in a reason or an answer": limits.MAX_TEXT,
    "Size of a number, either side of 0": limits.MAX_NUMBER,
    "Bytes in a body": request.MAX_BODY,
    "Bytes in the request line and headers": protocol.MAX_HEAD,
    "Seconds for a request to arrive": protocol.REQUEST_S,
    "Requests waiting on one connection": protocol.MAX_PIPELINED,
    "Commands waiting for one contest's log": live.MAX_WAITING,
    "Questions about one contest's past, waiting": history_cache.MAX_WAITING,
    "A desk's requests a second": RATE,
    "A desk's burst": RATE * rate_limit.BURST_S,
    "The chief's requests a second": CHIEF_RATE,
    "The chief's burst": CHIEF_RATE * rate_limit.BURST_S,
    "Keyless requests a second": RATE,
    "Keyless burst": RATE * rate_limit.BURST_S,
    "Streams with a key": DEFAULTS.streams_of_a_kind,
    "Streams without a key": DEFAULTS.streams_of_a_kind,
    "Connections": DEFAULTS.connections,
    "Open files that the server asks for": web_server.WANTED_FILES,
    "Seconds that a reader may take nothing": protocol.STALL_S,
    "Seconds that an idle connection is kept": web_server.KEEP_ALIVE_S,
    "Seconds that a stream outlives its log's silence": service.SILENCE_S,
    "Seconds that an unused contest stays in memory": service.IDLE_S,
}


def page(name):
    return (ROOT / "docs" / name).read_text(encoding="utf-8")


def test_every_limit_on_the_page_is_the_codes():
    rows = re.findall(r"^\| (.+?) \| ([0-9,]+) \|", page("limits.md"), re.MULTILINE)
    assert {name: int(value.replace(",", "")) for name, value in rows} == LIMITS


def test_the_page_on_scale_names_every_url_option_and_the_wait():
    text = page("scale.md")
    assert [option for option in address.OPTIONS if f"`{option}`" not in text] == []
    assert f"does not confirm a write within {replicas.WAIT_MS / 1000:g} s" in text


def test_the_page_on_scale_names_the_metrics_that_are_served(redis_url):
    with threaded_server(redis_url, metrics_key="k") as server:
        api = server.api("none", {"prometheus": "k"})
        text = api.http.get(f"{api.url}/metrics", headers=api.headers("prometheus")).text
    served = {name for name in re.findall(r"TYPE (contest_\w+)", text) if "_created" not in name}
    assert set(re.findall(r"`(contest_\w+)`", page("scale.md"))) == served
