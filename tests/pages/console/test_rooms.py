"""An edition with rooms, a practice and a check-in, and one with no game."""

import re
import time

from playwright.sync_api import expect

from contest.referee.folding import load
from contest.store.credentials import current_keys
from tests.support.browser import PHONE
from tests.support.chief import Chief
from tests.support.finish import play_row
from tests.support.hall import Hall
from tests.support.processes import on_store, run_contest
from tests.support.serving import api_at

ROOMS = ["M1", "M2", "Brno 2"]


def keys_of(redis_url, contest_id):
    async def read(store):
        state = await load(store.log(contest_id), contest_id)
        return current_keys(await store.secret(contest_id), state)

    return on_store(redis_url, read)


def phases(api):
    return [room["phase"] for room in api.get("/clock").json()["rooms"]]


def test_rooms_start_singly_or_together_and_the_preview_says_which(new_api, devices):
    api = new_api(teams=6, rooms=ROOMS)
    chief = Chief(devices, api)
    chief.click("Start", ".rooms [data-key=M2]")
    chief.sees("In play", ".rooms [data-key=M2]")
    assert phases(api) == ["ready", "running", "ready"]
    chief.click("Start", ".controls")
    chief.sees("This reaches: M1, Brno 2.It does not reach: M2 (In play)", "dialog")
    chief.confirm()
    chief.click("Pause", ".rooms [data-key=M1]")

    chief.click("Change the time")
    chief.fill(minutes="12:30")
    chief.choose(type="Set the time left", room="M1")
    chief.sees("M1: Time left after this: 12:30", "dialog")
    chief.confirm()
    chief.sees("12:30", ".rooms [data-key=M1]")
    assert phases(api) == ["paused", "running", "running"]

    for device, waiting in [("first", 0), ("second", 4)]:
        report = {"device": device, "waiting": waiting}
        api.http.post("/presence", json=report, headers=api.headers("checker-2")).raise_for_status()
    chief.tab("desks")
    chief.sees("M2, checker 1", "[data-key=checker-2]")
    chief.sees("4 waiting", ".phones li:has-text('Phone 2')")
    chief.click("QR code", "[data-key=lead-3]")
    chief.sees(api.keys["lead-3"], "dialog")


def test_a_practice_shows_on_every_tab_and_no_shows_are_withdrawn_in_one_step(new_api, devices):
    api = new_api(teams=9, rooms=ROOMS)
    chief = Chief(devices, api)
    chief.rule("Start a practice")
    api.do("start_clock")
    api.do("adjust_score", team=1, points=5, reason="A trial")
    chief.tab("teams")
    chief.sees("Practice: nothing here will count", ".sticky")
    chief.page.get_by_label("Team 4 is here").check()
    chief.rule("End the practice")
    expect(chief.page.locator(".practice")).to_have_count(0)

    chief.sees("1 of 9 here")  # The tick outlasts the practice, and its entries do not.
    chief.page.get_by_label("Team 7 is here").check()
    chief.page.reload()
    chief.sees("Withdraw 1 no-show", "main [aria-label=M1]")
    chief.click("Withdraw 1 no-show", ".all-rooms")  # The other rooms have not begun to check in.
    chief.confirm()
    assert api.get("/setup").json()["withdrawn"] == [1]


def test_a_restored_edition_shows_what_was_resent_and_history_on_each_rooms_clock(
    server, redis_url, contest_id, tmp_path, devices
):
    hall, start = Hall(contest_id=contest_id, teams=2, rooms=ROOMS[:2], started=False), time.time()
    for minute, room in [(-20, "M1"), (-13, "M2")]:
        hall.seconds = start + 60 * minute
        hall.do("start_clock", room=room)
    hall.seconds += 199
    drawn = play_row(hall, 2, 1)
    hall.seconds += 100
    play_row(hall, 2, 2)
    (tmp_path / "log.jsonl").write_bytes(b"\n".join(hall.referee.lines))
    run_contest("restore", tmp_path / "log.jsonl", CONTEST_REDIS_URL=redis_url)
    with api_at(server.url, contest_id, keys_of(redis_url, contest_id)) as api:
        api.do("check_answer", "checker-2", team=2, problem=3, correct=True, vouch=["entered_late"])
        assert api.get("/teams/2/explain", at="4:00").json()["score"] == 16
        assert api.get("/replay", room="M9").json()["reason"] == "unknown_room"
        chief = Chief(devices, api)
    chief.sees("M2, checker 11", ".resent")
    chief.sees("M1, checker 1not back yet", ".resent")
    chief.tab("history")
    chief.choose(clock="M2")
    chief.page.locator("[name=moment]").fill("4")
    chief.click("Go", "main")
    chief.sees(f"Time played4:00In playRecord {drawn} of")


def test_with_no_game_no_tab_speaks_of_one_and_each_fits_a_phone(new_api, devices):
    api = new_api(teams=["Gymnázium Dopplera – Nejneobhospodařovávatelnější"], game="none")
    api.do("start_clock")
    api.do("check_answer", team=1, problem=1, correct=True)
    chief = Chief(devices, api, device=PHONE)
    chief.open_team(1)
    game = re.compile(r"\b(pieces?|sheets?|drawers?|draws?|jokers?|undefined|NaN)\b", re.IGNORECASE)
    for tab in chief.page.locator("[data-tab]").all():
        tab.click()
        expect(chief.page.locator("main .card").first).to_be_visible()
        expect(chief.page.get_by_text("Loading…")).to_have_count(0)
        assert not game.findall(chief.page.locator("body").text_content()), tab
        assert chief.page.evaluate("document.documentElement.scrollWidth") == 360, tab
    chief.page.reload()
    expect(chief.page.locator("[data-tab=prizes]")).to_be_in_viewport()
