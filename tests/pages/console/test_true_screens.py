"""What the console and a lead's page say where rooms, closing and a bad link meet."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE
from tests.support.chief import Chief
from tests.support.finish import play_row


@pytest.fixture
def rooms(new_api):
    return new_api(teams=4, rooms=["M1", "M2"])


def test_each_lost_clock_button_is_reported_with_its_room_and_none_is_sent_again(rooms, devices):
    rooms.do("start_clock")
    chief, lost = Chief(devices, rooms), []

    def lose(route):
        if "preview" in route.request.url or route.request.method != "POST":
            return route.continue_()
        lost.append(route.request.post_data)
        return route.abort()

    chief.page.route("**/api/**", lose)
    for room in ("M1", "M2"):
        chief.click("Pause", f".rooms [data-key={room}]")
    expect(chief.page.locator(".clock .note.bad")).to_contain_text(["M1: ", "M2: "])
    chief.click("Pause", ".controls")
    expect(chief.dialog.locator(".preview")).to_contain_text("This reaches")
    chief.dialog.locator("footer button").last.click()
    expect(chief.dialog.locator(".note.bad")).to_be_visible()
    expect(chief.dialog.locator("footer button").last).to_be_enabled()
    assert len(lost) == 3


def test_finalise_names_the_room_that_never_started_also_on_a_phone(rooms, devices):
    for command in ("start_clock", "end_play", "close_desk"):
        rooms.do(command, room="M1")
    chief = Chief(devices, rooms, PHONE)
    chief.tab("closing")
    chief.click("Finalise", "main")
    chief.sees("Never started: M2", "dialog")
    expect(chief.dialog.locator("[name=anyway]")).to_be_in_viewport()


def test_a_replaced_key_forgets_its_silent_phone(api):
    report = {"device": "lost", "waiting": 0}
    api.http.post("/presence", json=report, headers=api.headers("checker-1")).raise_for_status()
    assert "lost" in api.get("/presence").text
    api.do("replace_key", desk="checker-1")
    assert "lost" not in api.get("/presence").text


def test_closing_asks_about_a_team_with_pieces_and_no_draw(api, chief):
    api.do("check_answer", team=2, problem=1, correct=True)
    api.do("check_card", team=2, solved=[1])
    chief.tab("closing")
    chief.sees("This team has earned pieces, and the log holds no draw")


def test_a_paper_typed_under_the_wrong_team_is_taken_back(api, chief):
    play_row(api, 1, 1)
    chief.tab("closing")
    chief.sees("1 card, 1 sheet")
    chief.page.keyboard.type("1\n\n999")
    chief.page.keyboard.press("Control+Enter")
    chief.click("Take the check back", "main")
    assert api.get("/review").json()["items"] != []
    chief.fill(reason="It was team 2's")
    chief.confirm()
    chief.sees("1 card, 1 sheet")
    assert api.get("/review").json()["items"] == []


def test_a_mistyped_sheet_number_issues_no_sheet(api, chief):
    play_row(api, 1, 1)
    before = api.get("/teams/1").json()
    chief.tab("closing")
    chief.sees("1 card, 1 sheet")
    chief.page.keyboard.type("1\n7\n45")
    chief.page.keyboard.press("Control+Enter")
    chief.sees("Go on only if the paper really has this number", "dialog")
    assert api.get("/teams/1").json()["sheets"] == before["sheets"]


def test_a_time_in_the_history_stays_that_time_on_another_clock(rooms, devices):
    rooms.do("start_clock")
    chief = Chief(devices, rooms)
    chief.tab("history")
    chief.page.locator("main form input[type=text], main form input:not([type])").fill("47:30")
    with chief.page.expect_request("**/replay?teams=false&at=47%3A30"):
        chief.page.keyboard.press("Enter")
    with chief.page.expect_request("**/replay?teams=false&at=47%3A30&room=M2"):
        chief.choose(clock="M2")


def test_a_lead_is_told_what_else_closes_and_may_type_a_decimal_comma(rooms, devices):
    rooms.do("start_clock")
    rooms.do("pause_clock")
    before = rooms.get("/clock", room="M1").json()["remaining_ms"]
    page = devices.open(f"{rooms.url}/c/{rooms.id}/lead#{rooms.keys['lead-1']}", PHONE)
    page.get_by_role("button", name="Add time").click()
    page.locator("[name=minutes]").fill("")
    page.keyboard.type("1,5")
    page.get_by_role("button", name="Confirm").click()
    expect(page.get_by_role("dialog")).to_have_count(0)
    assert rooms.get("/clock", room="M1").json()["remaining_ms"] == before + 90_000

    rooms.do("end_play")
    rooms.do("close_desk", desk="checker-1")
    expect(page.locator(".desks .closed")).to_have_count(1)
    page.locator("[data-key=drawer-1]").get_by_role("button").click()
    expect(page.get_by_role("dialog")).to_contain_text("This closes the room, and so also")
