"""The hall display."""

import re

from playwright.sync_api import expect

from contest.events.setup import Hall, Rules
from tests.support.browser import PROJECTOR, link
from tests.support.finish import award, play_row

A_YEAR_AHEAD = "const now = Date.now; Date.now = () => now() + 365 * 864e5;"


def test_the_countdown_follows_the_server_whatever_the_laptops_clock_says(new_api, devices):
    api = new_api()
    hall = devices.open(link(api, "hall"), PROJECTOR, script=A_YEAR_AHEAD)
    expect(hall.get_by_role("timer")).to_have_text("90:00")
    api.do("start_clock")
    expect(hall.get_by_role("timer")).to_have_text(re.compile(r"89:\d\d"))
    api.do("pause_clock")
    expect(hall.locator(".phase")).to_contain_text("Paused")
    seconds = -(-api.get("/clock").json()["remaining_ms"] // 1000)
    expect(hall.get_by_role("timer")).to_have_text(f"{seconds // 60}:{seconds % 60:02}")


def test_last_call_is_shown_on_time_even_with_no_connection(new_api, devices):
    api = new_api(rules=Rules(duration_ms=3000))
    hall = devices.open(link(api, "hall"), PROJECTOR)
    api.do("start_clock")
    expect(hall.locator("[data-phase]")).not_to_have_attribute("data-phase", "ready")
    hall.context.set_offline(True)
    expect(hall.get_by_role("alert")).to_contain_text("may be out of date")
    expect(hall.locator(".phase")).to_contain_text("Last call")
    api.do("extend_clock", seconds=600)
    hall.context.set_offline(False)
    expect(hall.locator("[data-phase]")).to_have_attribute("data-phase", "running")
    expect(hall.get_by_role("alert")).to_have_count(0)


def test_hidden_standings_are_not_shown(api, devices):
    hall = devices.open(link(api, "hall"), PROJECTOR)
    expect(hall.get_by_role("timer")).to_be_visible()
    expect(hall.locator("body")).not_to_contain_text("Team 1")


def test_the_pages_of_400_teams_show_each_once_and_fit_the_screen(new_api, devices):
    api = new_api(teams=400, hall=Hall(standings="live"))
    api.do("start_clock")
    award(api, 10, 20)
    hall = devices.open(link(api, "hall"), PROJECTOR)
    expect(hall.locator(".row").first).to_be_visible()
    hall.keyboard.press("h")
    shown = []
    for _ in range(29):
        shown += hall.locator(".row").evaluate_all("rows => rows.map(row => +row.dataset.team)")
        hall.keyboard.press("ArrowRight")
    assert sorted(shown) == list(range(1, 401))
    expect(hall.locator(".row").last).to_be_in_viewport(ratio=1)
    page = hall.locator(".pages span").inner_text()
    hall.keyboard.press("h")
    expect(hall.locator(".pages span")).not_to_have_text(page)


def test_frozen_standings_stay_as_they_were(new_api, devices):
    api = new_api(hall=Hall(standings="live", freeze_ms=600_000), rules=Rules(duration_ms=900_000))
    api.do("start_clock")
    hall = devices.open(link(api, "hall"), PROJECTOR)
    play_row(api, 2, 1)
    expect(hall.locator(".row .score")).to_have_text(["16", "0", "0"])
    api.do("extend_clock", seconds=-400)
    play_row(api, 2, 2)
    api.do("pause_clock")
    expect(hall.locator(".phase")).to_contain_text("Paused")
    expect(hall.locator(".standings h2")).to_contain_text("frozen")
    expect(hall.locator(".row .score")).to_have_text(["16", "0", "0"])
