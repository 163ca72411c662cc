"""The browser dashboard of docs/clients.md, on a website of its own."""

import re
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect

from contest.events.setup import Hall
from tests.support.browser import in_hall
from tests.support.docs import blocks
from tests.support.threaded import threaded_server

READ_WITH_A_KEY = """([url, key]) =>
    fetch(url, { headers: { Authorization: `Bearer ${key}` } })
        .then((r) => r.status, () => "blocked")
"""


@pytest.fixture
def website(tmp_path):
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.05,)).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def test_any_website_follows_the_standings_and_only_a_listed_one_sends_a_key(
    devices, redis_url, website, tmp_path
):
    with threaded_server(redis_url, origins=(website,)) as server:
        api = server.new_api(teams=["<b>Bold</b>", "Žížaly"], hall=Hall(standings="live"))
        contest = f"{api.url}/api/contests/{api.id}"
        (html,) = blocks("docs/clients.md", "html")
        (tmp_path / "index.html").write_text(re.sub(r'https://[^"]+', contest, html), "utf-8")
        page = devices.open(website)  # Under another host name, which is not listed.
        assert page.url.startswith(in_hall(website))
        expect(page.locator("li")).to_have_text(["<b>Bold</b>: 0", "Žížaly: 0"])
        api.do("adjust_score", team=2, points=5, reason="a bonus")
        expect(page.locator("li")).to_have_text(["Žížaly: 5", "<b>Bold</b>: 0"])
        keyed = [f"{contest}/review", api.keys["chief"]]
        assert page.evaluate(READ_WITH_A_KEY, keyed) == "blocked"
        page.goto(website)
        assert page.evaluate(READ_WITH_A_KEY, keyed) == 200
