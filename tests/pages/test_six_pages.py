"""A browser makes six connections to a server on HTTP/1.1, as docs/https.md says."""

from contextlib import closing

from tests.support.caddy import caddy

FOLLOW = "path => new Promise(done => { (window.stream = new EventSource(path)).onopen = done })"
ASK = "() => { window.reply = fetch('/healthz').then(() => 'answered') }"
REPLY = "ms => Promise.race([reply, new Promise(done => setTimeout(done, ms, 'waiting'))])"
PROTOCOL = "performance.getEntriesByType('navigation')[0].nextHopProtocol"


def six_pages_and_a_request(context, url, api):
    pages = [context.new_page() for _ in range(6)]
    for page in pages:
        page.goto(f"{url}/healthz")
    for page in pages:
        page.evaluate(FOLLOW, f"/api/contests/{api.id}/clock")
    pages[0].evaluate(ASK)
    return pages


def test_six_pages_block_a_request_on_http_1_and_not_behind_caddy(browser, server, api, tmp_path):
    with (
        caddy(tmp_path, int(server.url.rpartition(":")[2])) as proxy,
        closing(browser.new_context(ignore_https_errors=True, bypass_csp=True)) as context,
    ):
        page, *_ = six_pages_and_a_request(context, proxy.url, api)
        assert (page.evaluate(PROTOCOL), page.evaluate(REPLY, 30_000)) == ("h2", "answered")

        page, *_, sixth = six_pages_and_a_request(context, server.url, api)
        assert (page.evaluate(PROTOCOL), page.evaluate(REPLY, 500)) == ("http/1.1", "waiting")
        sixth.close()
        assert page.evaluate(REPLY, 30_000) == "answered"
