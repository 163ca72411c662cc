"""Announcements, calls for help and the check-in, between the console and a room's lead."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE, PROJECTOR, link
from tests.support.chief import Chief


@pytest.fixture
def api(new_api):
    return new_api(teams=6, rooms=["M1", "M2"])


@pytest.fixture
def lead(api, devices):
    return devices.open(f"{api.url}/c/{api.id}/lead#{api.keys['lead-2']}", PHONE)


def confirm(lead, button, text=None):
    lead.get_by_role("button", name=button, exact=True).first.click()
    if text:
        lead.get_by_role("dialog").get_by_role("textbox").fill(text)
    lead.get_by_role("button", name="Confirm").click()
    expect(lead.get_by_role("dialog")).to_have_count(0)


def test_a_void_is_announced_in_the_same_step_and_read_out(api, chief, lead, devices):
    hall = devices.open(link(api, "hall"), PROJECTOR)
    api.do("start_clock")
    chief.tab("problems")
    chief.page.locator("[data-problem='3']").click()
    chief.click("Void the problem")
    chief.fill(reason="It has two answers")
    chief.sees("Every room will see: Problem 3", "dialog")
    chief.confirm()
    expect(hall.locator(".announcements")).to_contain_text("Problem 3")
    confirm(lead, "I have read it out")
    chief.tab("overview")
    chief.sees("M2", ".announcements .badge.good")
    chief.sees("M1", ".announcements .badge.wait")
    chief.rule("Retract")
    expect(hall.locator(".announcements")).to_have_count(0)
    expect(lead.locator(".announcements li")).to_have_count(0)


def test_a_call_stays_on_every_tab_until_somebody_closes_it(api, chief, lead):
    api.do("call_for_help", "checker-2", text="<i>No pens</i>")
    api.do("call_for_help", "checker-1")
    confirm(lead, "Call the chief", "A pupil is ill")
    for tab in ("plots", "documents"):
        chief.tab(tab)
        expect(chief.page.locator(".calls [data-key]")).to_have_count(3)
    expect(lead.locator(".calls [data-key]")).to_contain_text(["<i>No pens</i>", "A pupil is ill"])
    confirm(lead, "Dealt with")
    chief.click("Dealt with", ".calls li:has-text('A pupil is ill')")
    expect(chief.page.locator(".calls [data-key]")).to_contain_text(["M1, checker 1"])
    expect(lead.locator(".calls")).to_have_count(0)


def test_two_consoles_and_a_lead_share_one_check_in(api, chief, lead, devices):
    other = Chief(devices, api)
    for each in (chief, other):
        each.tab("teams")
    chief.page.get_by_label("Team 1 is here").check()
    lead.get_by_label("#2 Team 2").check()
    other.sees("2 of 6 here")
    other.page.route("**/commands", lambda route: route.abort(), times=1)
    other.page.get_by_label("Team 3 is here").click()
    other.sees("Not saved, so tick again")
    other.page.get_by_label("Team 3 is here").check()
    chief.sees("3 of 6 here")
    other.click("Withdraw", ".all-rooms")
    other.fill(reason="They did not come")
    other.confirm()
    assert api.get("/setup").json()["withdrawn"] == [4, 5, 6]
