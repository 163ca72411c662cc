import json
import re
import subprocess
import sys

import contest
from tests.support.docs import ROOT, blocks, run_page

PAGE = "docs/clients.md"


def program(api, number, page, by):
    link = f"{api.url}/c/{api.id}/{page}#{api.keys[by]}"
    return [sys.executable, "-c", blocks(PAGE, "python")[number], link]


def test_the_station_records_checks_and_shows_refusals(api):
    station = program(api, 0, "desk", "checker-1")
    printed = subprocess.check_output(station, input="2 1 y\n2 1 n\n", text=True)
    assert printed.splitlines() == ["Recorded as 3", "This problem is already solved."]


def test_the_dashboard_follows_the_standings_until_they_are_final(api):
    dashboard = program(api, 1, "chief", "chief")
    with subprocess.Popen(dashboard, stdout=subprocess.PIPE, text=True) as process:
        try:
            assert process.stdout.readline() == "running | Team 1 0 | Team 2 0 | Team 3 0\n"
            api.do("adjust_score", team=3, points=5, reason="a bonus")
            for step in ("end_play", "close_desk", "finalise"):
                api.do(step)
            assert process.stdout.readlines()[-1] == "final | Team 3 5 | Team 1 0 | Team 2 0\n"
            assert process.wait() == 0
        finally:
            process.kill()


def test_the_requests_are_accepted(api, tmp_path):
    printed = run_page(
        PAGE, tmp_path, URL=api.url, ID=api.id, KEY=api.keys["checker-1"], no_proxy="*"
    )
    single, end = json.JSONDecoder().raw_decode(printed)
    assert single == {"ok": True, "seq": 3}
    assert json.loads(printed[end:])["outcomes"] == [{"ok": True, "seq": n} for n in (4, 5)]


def test_the_error_is_as_shown(api):
    shown = json.loads(blocks(PAGE, "json")[0])
    assert api.send("check_answer", problem=1, correct=True).json() == shown


def test_the_page_has_every_public_name_and_only_routes_that_exist(api):
    text = (ROOT / PAGE).read_text("utf-8")
    both = text + (ROOT / "docs/games.md").read_text("utf-8")
    assert [name for name in contest.__all__ if f"`{name}" not in both] == []
    paths = api.http.get(f"{api.url}/openapi.json").json()["paths"]
    routes = re.findall(r"^\| `(GET|POST) (\S+)`", text, re.MULTILINE)
    assert routes
    assert all(method.lower() in paths["/api/contests/{id}" + path] for method, path in routes)
