"""Each page's main job in Firefox and in WebKit. tests/pages has the details, in Chromium."""

import os
from unittest.mock import patch
from urllib.parse import urlsplit

import pytest
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.by import By

from contest.events.setup import Hall
from tests.support import engines
from tests.support.browser import link
from tests.support.people import KEPT, commands_in
from tests.support.processes import wait_until

pytestmark = [
    pytest.mark.engines,
    pytest.mark.filterwarnings("ignore:setting remote_server_addr"),  # Selenium does so itself.
]

LAPTOP = (1280, 860)


@pytest.fixture(scope="module", params=[engines.firefox, engines.webkit])
def window(request):
    with patch.dict(os.environ, engines.OWN_DRIVERS), request.param() as driver:
        yield engines.Window(driver)


def recorded(api):
    return [(each["by"], each["type"], each["got"]) for each in commands_in(api)]


def sit(window, url):
    window.open(url)
    window.sees("All sent", ".link")


def test_a_check_a_swap_and_a_draw_reach_the_console_and_the_hall(window, new_api):
    api = new_api(hall=Hall(standings="live"))
    window.open(link(api, "chief"), *LAPTOP)
    window.tap("Start")
    window.sees("In play", ".console")

    for desk, verdict in (("checker-1", "Correct"), ("swapper-1", "Solved")):
        sit(window, link(api, desk))
        ActionChains(window.driver).send_keys("1", Keys.ENTER, "1", Keys.ENTER).perform()
        window.tap(verdict)
        window.sees("Recorded", ".fate")
    sit(window, link(api, "drawer-1"))
    window.tap("Team 1")
    window.click(".tray button")
    window.click('[data-cell="1,1"]')
    window.tap("Draw")
    window.sees("Recorded", ".fate")
    assert recorded(api) == [
        ("chief", "start_clock", "ok"),
        ("checker-1", "check_answer", "ok"),
        ("swapper-1", "swap_problem", "ok"),
        ("drawer-1", "draw_piece", "ok"),
    ]

    for page in ("hall", "chief"):
        window.open(link(api, page), *LAPTOP)
        window.sees(api.get("/teams/1").json()["name"])
        api.do("adjust_score", team=2, points=300, reason="sample")
        window.sees(str(api.get("/teams/2").json()["score"]))
    window.tap("End play…")
    wait_until(lambda: window.text("dialog[open] .preview:not([aria-busy=true])"))
    window.click("dialog footer button:last-of-type")
    window.sees("Last call", ".console")
    assert recorded(api)[-1] == ("chief", "end_play", "ok")


def test_a_move_is_made_and_drawn(window, new_api):
    api = new_api(game="maze-2023")
    api.do("start_clock")
    api.do("check_answer", team=1, problem=1, correct=True)
    sit(window, link(api, "drawer-1"))
    window.tap("Team 1")
    window.sees("6 moves", ".work")
    window.tap("Step, north")
    window.sees("5 moves", ".work")
    assert recorded(api)[-1] == ("drawer-1", "make_move", "ok")
    pictures = window.driver.find_elements(By.CSS_SELECTOR, ".work img")
    assert any(each.get_property("naturalWidth") and each.size["height"] > 150 for each in pictures)


def test_entries_made_offline_outlast_the_page_and_arrive_once(window, api):
    with engines.network_to(urlsplit(api.url).port) as network:
        url = link(api, "checker-1").replace(api.url, network.url)
        sit(window, url)
        network.is_cut = True
        window.sees("Offline", ".link")
        for team in (1, 2):
            window.enter(team, 1)
            window.tap("Correct")
            window.sees(f"Team {team}", ".fate")
            window.sees(KEPT, ".fate")
        window.open("about:blank")
        assert len(recorded(api)) == 1
        network.is_cut = False
        sit(window, url)
    assert recorded(api)[1:] == [("checker-1", "check_answer", "ok")] * 2
