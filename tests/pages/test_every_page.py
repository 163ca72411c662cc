"""What holds for all pages: keys, languages, users' text and the policy."""

import pytest
from playwright.sync_api import expect

from contest.events.setup import Hall
from tests.support.browser import PHONE, in_hall, link
from tests.support.chief import Chief
from tests.support.finish import finalise, play_row

MARKUP = "<img src=x onerror=alert(1)>"
BREAK_THE_CLOCK = """() => {
  const { setAttribute } = Element.prototype;
  Element.prototype.setAttribute = function (name, value) {
    if (value === "timer" && !window.isMended) throw new Error("No clock");
    setAttribute.call(this, name, value);
  };
}"""


@pytest.mark.parametrize("page", ["desk", "chief"])
def test_a_link_that_does_not_work_says_what_to_do(api, devices, page):
    other = "chief" if page == "desk" else "drawer-1"
    for path, words in [
        (f"{api.id}/{page}", "Scan the QR code on your desk card"),
        (f"{api.id}/{page}#{api.keys['chief']}x", "ask the chief for a new link"),
        (f"none/{page}#{api.keys['chief']}", "no such contest"),
        (f"{api.id}/{page}#{api.keys[other]}", "This key is for another page"),
    ]:
        opened = devices.open(f"{api.url}/c/{path}", PHONE)
        expect(opened.locator(".no-entry")).to_contain_text(words)
    opened.get_by_role("link", name="Open its page").click()
    expect(opened.get_by_role("timer")).to_be_visible()


def test_a_name_that_is_markup_is_shown_as_that_text(new_api, devices, at):
    api = new_api(teams=[MARKUP], hall=Hall(standings="live"))
    api.do("start_clock")
    play_row(api, 1, 1)
    drawer, chief = at(api, "drawer-1"), Chief(devices, api)
    drawer.enter(1)
    hall, home = devices.open(link(api, "hall")), devices.open(f"{api.url}/?contest={api.id}")

    def is_text_on(page):
        expect(page.locator("body")).to_contain_text(MARKUP)
        return page.locator("img[onerror]").count() == 0

    assert all(map(is_text_on, (drawer.page, hall, home)))
    chief.open_team(1)
    finalise(api)
    api.http.post("/reveal", json={"top": 0}, headers=api.headers("chief"))
    for tab in ("overview", "team", "history", "plots", "teams", "prizes"):
        chief.tab(tab)
        assert is_text_on(chief.page)
    expect(hall.locator(".winner h3")).to_have_text(MARKUP)


@pytest.mark.parametrize(
    ("name", "czech", "english"),
    [("drawer-1", "Kreslič 1", "Drawer 1"), ("chief", "Přehled", "Overview")],
)
def test_a_czech_phone_gets_czech_that_fits_and_can_switch(api, devices, name, czech, english):
    page = devices.open(link(api, name), PHONE, "cs-CZ")
    expect(page.locator("body")).to_contain_text(czech)
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["viewport"]["width"]
    if name != "chief":
        page.locator(".toggle").click()
    page.locator(".language").dispatch_event("click")
    page.reload()
    expect(page.locator("body")).to_contain_text(english)
    expect(page.locator("html")).to_have_attribute("lang", "en")


def test_a_page_can_reach_nothing_but_its_own_server(api, devices):
    page = devices.open(link(api, "hall"))
    is_blocked = "(url) => fetch(url, {mode: 'no-cors'}).then(() => false, () => true)"
    assert not page.evaluate(is_blocked, in_hall(f"{api.url}/healthz"))
    assert page.evaluate(is_blocked, f"{api.url}/healthz")  # The same server, by another name.
    assert page.evaluate("() => { try { document.body.innerHTML = '<b>' } catch { return 1 } }")
    devices.faults.clear()


def test_an_error_in_drawing_is_shown_and_leaves_no_button_live(api, devices, at):
    checker = at(api, "checker-1")
    checker.enter(1, 1)
    checker.go_offline()
    others = [devices.open(link(api, name)) for name in ("chief", "hall")]
    for page in [checker.page, *others, devices.open(f"{api.url}/?contest={api.id}")]:
        expect(page.get_by_role("timer").first).to_be_visible()
        page.evaluate(BREAK_THE_CLOCK)
        expect(page.locator(".failure")).to_contain_text("No clock")
        expect(page.get_by_role("button")).to_have_count(1)
    checker.page.keyboard.press("y")
    checker.page.evaluate("window.isMended = true")
    checker.sees("answer-1")
    expect(checker.page.locator(".link")).to_have_text("Offline")
    devices.close()
    assert all("No clock" in fault for fault in devices.faults)
    devices.faults.clear()
