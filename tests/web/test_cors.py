"""What a page on another origin may ask. tests/docs/test_clients.py tries it in a browser."""

import pytest

from contest.errors import BadInputError
from contest.web.cors import parse_origins
from tests.support.threaded import threaded_server

LISTED, OTHER = "https://board.example.org", "https://other.example.org"
ALLOWED = "access-control-allow-origin"


@pytest.fixture(scope="module")
def api(redis_url):
    with threaded_server(redis_url, origins=(LISTED,)) as server:
        yield server.new_api()


def allowed(api, method, path, origin, by=None):
    reply = api.http.request(method, path, headers=api.headers(by) | {"Origin": origin})
    return reply.headers.get(ALLOWED)


def preflight(api, origin, method):
    asks = {"Method": method, "Headers": "authorization, content-type, last-event-id"}
    headers = {f"Access-Control-Request-{name}": value for name, value in asks.items()}
    return api.http.options("/commands", headers=headers | {"Origin": origin})


@pytest.mark.parametrize("path", ["/clock", "/standings", "/../none/clock", "/../../../healthz"])
def test_any_origin_may_read_a_keyless_reply_and_its_errors(api, path):
    assert allowed(api, "GET", path, OTHER) == "*"


def test_only_a_listed_origin_may_send_a_key_or_a_command(api):
    for method in ("GET", "POST"):
        assert preflight(api, LISTED, method).status_code == 200
        assert preflight(api, OTHER, method).status_code == 400
    assert allowed(api, "GET", "/standings", LISTED, "chief") == LISTED
    assert allowed(api, "GET", "/standings", OTHER, "chief") is None
    assert allowed(api, "POST", "/commands", OTHER) is None


def test_origins_are_read_as_a_browser_sends_them():
    given = "HTTPS://Board.example.org:443/, http://localhost:8080 http://[::1]:80"
    assert parse_origins(given) == (LISTED, "http://localhost:8080", "http://[::1]")


@pytest.mark.parametrize("given", ["*", "board.example.org", f"{LISTED}/scores", "null"])
def test_what_is_no_origin_is_refused_by_name(given):
    with pytest.raises(BadInputError, match="CONTEST_ORIGINS holds"):
        parse_origins(given)
