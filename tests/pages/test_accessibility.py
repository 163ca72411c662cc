"""axe finds nothing on the pages, tabs and dialogs. The set-up page and the published site are
checked in test_from_a_form_to_the_site.py."""

import pytest
from playwright.sync_api import expect

from contest.events.setup import Hall
from contest.files.samples import sample_setup
from tests.support.axe import axe_faults
from tests.support.browser import PHONE, PROJECTOR, link
from tests.support.chief import Chief
from tests.support.finish import finalise, play_row
from tests.support.processes import wait_until

pytestmark = [pytest.mark.slow, pytest.mark.timeout(600)]

COUNT_REQUESTS = """{
  const { fetch } = window;
  window.asking = 0;
  window.fetch = async (...request) => {
    window.asking++;
    try {
      const reply = await fetch(...request);
      if (!reply.headers.get("content-type")?.includes("event-stream")) await reply.clone().text();
      return reply;
    } finally {
      setTimeout(() => window.asking--, 50);
    }
  };
}"""


def test_a_fault_that_is_put_there_is_found(api, devices):
    page = devices.open(link(api, "hall"))
    expect(page.get_by_role("timer").first).to_be_visible()
    page.evaluate("document.documentElement.lang = ''")
    assert any(fault.startswith("html-has-lang") for fault in axe_faults(page))


@pytest.mark.parametrize("game", ["sudoku-2012", "water-2018", "maze-2023"])
def test_the_desks_and_the_hall(new_api, devices, at, game):
    api = new_api(game=game, hall=Hall(standings="live"))
    api.do("start_clock")
    api.do("check_answer", team=1, problem=1, correct=True)
    faults = []
    for desk in ("checker-1", "swapper-1", "drawer-1"):
        volunteer = at(api, desk)
        faults += axe_faults(volunteer.page)
        volunteer.enter(1, None if desk == "drawer-1" else 1)
        volunteer.sees("Team 1")
        faults += axe_faults(volunteer.page)
        volunteer.page.locator(".toggle").click()
        faults += axe_faults(volunteer.page)
    for url in (link(api, "hall"), f"{api.url}/?contest={api.id}"):
        page = devices.open(url, PROJECTOR)
        expect(page.locator("body")).to_contain_text("Team 1")
        faults += axe_faults(page)
    assert faults == []


def test_a_leads_page_and_its_question(new_api, devices, contest_id):
    api = new_api(sample_setup(contest_id, teams=4, problems=8, rooms=2))
    page = devices.open(link(api, "lead-1"), PHONE)
    start = page.get_by_role("button", name="Start the clock")
    expect(start).to_be_visible()
    faults = axe_faults(page)
    start.click()
    expect(page.get_by_role("dialog")).to_be_visible()
    assert faults + axe_faults(page) == []


@pytest.mark.parametrize("is_final", [False, True])
def test_each_tab_of_the_console_and_each_dialog_that_it_offers(new_api, devices, is_final):
    api = new_api()
    api.do("start_clock")
    play_row(api, 1, 1)
    if is_final:
        finalise(api)
    chief, faults, dialogs, tried = Chief(devices, api, script=COUNT_REQUESTS), [], 0, set()
    chief.open_team(1)
    page = chief.page
    for tab in page.locator("[data-tab]").evaluate_all("(all) => all.map((e) => e.dataset.tab)"):
        chief.tab(tab)
        wait_until(lambda: len(page.locator("main").inner_text()) > 30)
        faults += [f"{tab}: {fault}" for fault in axe_faults(page)]
        buttons = page.locator(".console button:not([data-tab], .language):enabled:visible")
        for name in () if is_final else sorted({*buttons.all_inner_texts()} - tried):
            tried.add(name)
            if not (button := buttons.get_by_text(name, exact=True)).count():
                continue
            button.first.click()
            wait_until(lambda: not page.evaluate("window.asking"))  # Some ask the server first.
            if chief.dialog.is_visible():
                dialogs += 1
                expect(page.locator("dialog [aria-busy=true]")).to_have_count(0)
                faults += [f"{name}: {fault}" for fault in axe_faults(page, "dialog")]
                page.keyboard.press("Escape")
            chief.tab(tab)
    assert faults == []
    assert is_final or dialogs >= 15
