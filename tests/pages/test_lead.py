"""A room lead's page."""

import pytest
from playwright.sync_api import expect

from contest.files.samples import sample_setup
from tests.support.browser import PHONE, link


@pytest.fixture
def rooms(new_api, contest_id):
    return new_api(sample_setup(contest_id, teams=4, problems=8, rooms=2))


def page_of(api, lead):
    return f"{api.url}/c/{api.id}/lead#{api.keys[lead]}"


def clocks(api):
    return {room["room"]: room for room in api.get("/clock").json()["rooms"]}


def ask(page, button):
    page.get_by_role("button", name=button, exact=True).first.click()
    return page.get_by_role("dialog")


def confirm(page, button):
    ask(page, button).get_by_role("button", name="Confirm").click()
    expect(page.get_by_role("dialog")).to_have_count(0)


def test_a_lead_runs_its_own_room_from_start_to_closing(rooms, devices):
    page = devices.open(link(rooms, "lead-2"), PHONE)  # The desks' page, which leads here.
    expect(page.get_by_role("heading", level=1)).to_have_text("M2")
    expect(page.locator(".desks strong")).to_have_text(["checker 1", "swapper 1", "drawer 1"])
    expect(page.locator(".desks .badge").first).to_have_text("No phone has connected")
    for button, phase in [
        ("Start the clock", "running"),
        ("Pause", "paused"),
        ("Resume", "running"),
    ]:
        confirm(page, button)
        expect(page.locator(".clock")).to_have_attribute("data-phase", phase)
    rooms.do("join_queue", team=3, desk="drawer-2")
    confirm(page, "End play")
    confirm(page, "Close")
    expect(page.locator(".desks .closed strong")).to_have_text(["checker 1"])
    expect(ask(page, "Close all desks")).to_contain_text("may still be waiting at: M2, drawer 1")
    page.get_by_role("button", name="Confirm").click()
    expect(page.locator(".phase")).to_have_text("Closed")
    assert [room["phase"] for room in clocks(rooms).values()] == ["ready", "closed"]


def test_time_that_is_added_again_after_a_lost_reply_counts_once(rooms, devices):
    rooms.do("start_clock")
    rooms.do("pause_clock")
    before = clocks(rooms)["M1"]["remaining_ms"]
    page = devices.open(page_of(rooms, "lead-1"), PHONE)

    def lose_the_reply(route):
        sent = route.request.post_data_json
        rooms.http.post("/commands", json=sent, headers=rooms.headers("lead-1"))
        route.abort()

    page.route("**/commands", lose_the_reply, times=1)
    dialog = ask(page, "Add time")
    dialog.get_by_role("textbox").fill("")
    page.keyboard.type("-2.5")
    dialog.get_by_role("button", name="Confirm").click()
    dialog.get_by_role("button", name="Try again").click()
    expect(dialog).to_have_count(0)
    assert clocks(rooms)["M1"]["remaining_ms"] == before - 150_000


def test_a_question_that_was_opened_in_practice_cannot_start_the_real_clock(rooms, devices):
    rooms.do("start_practice")
    page = devices.open(page_of(rooms, "lead-1"), PHONE)
    expect(page.locator(".practice")).to_be_visible()
    dialog = ask(page, "Start the clock")
    rooms.do("end_practice")
    dialog.get_by_role("button", name="Confirm").click()
    expect(dialog.get_by_role("alert")).to_contain_text("ractice")
    assert clocks(rooms)["M1"]["phase"] == "ready"
