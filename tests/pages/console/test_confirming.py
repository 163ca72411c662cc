"""What the chief confirms is what happens, whatever play and the network do meanwhile."""

from playwright.sync_api import expect

from tests.support.finish import play_row
from tests.support.people import commands_in

RULINGS = "**/rulings?*"


def recorded(api, type):
    return [each for each in commands_in(api) if each["type"] == type]


def lose_the_reply(route):
    route.fetch(url=route.request.url.replace("hall.test", "127.0.0.1"))
    route.abort()


def test_a_preview_follows_play_and_one_that_could_not_records_nothing(api, chief):
    seq = play_row(api, 1, 1)
    chief.open_team(1)
    chief.page.locator(f'.timeline [data-key="{seq}"] .line').click()
    chief.click("Undo")
    chief.fill(reason="Never drawn")
    chief.sees("16 → 0", ".changes")
    play_row(api, 1, 2)
    chief.sees("64 → 16", ".changes")
    chief.sees("Play has changed this preview", "dialog")

    def draw_first(route):
        play_row(api, 1, 3)
        route.continue_()

    chief.page.route("**/rulings?effect=*", draw_first, times=1)
    chief.dialog.locator("footer button").last.click()
    chief.sees("544 → 64", ".changes")
    assert recorded(api, "undo") == []
    chief.confirm()
    assert api.get("/teams/1").json()["score"] == 64


def test_an_early_enter_waits_for_the_preview_and_a_lost_reply_counts_once(api, chief):
    chief.open_team(1)
    held = []
    chief.page.route("**/rulings?preview=*", lambda route: held.append(route), times=1)
    chief.page.route("**/rulings?effect=*", lose_the_reply, times=1)
    chief.click("Adjust the score")
    with chief.page.expect_request(RULINGS):
        chief.fill(reason="A bonus", points=5)
    chief.page.keyboard.press("Enter")
    expect(chief.dialog.locator("footer [aria-busy=true]")).to_be_visible()
    assert recorded(api, "adjust_score") == []
    held[0].continue_()
    chief.sees("The console keeps sending it", "dialog")
    expect(chief.dialog).to_be_hidden()
    assert [each["points"] for each in recorded(api, "adjust_score")] == [5]


def test_a_pause_after_a_lost_reply_still_pauses_and_a_lost_one_says_so(api, chief):
    chief.page.route(RULINGS, lose_the_reply, times=1)
    chief.click("Pause")
    chief.sees("Paused", ".phase")
    api.do("resume_clock")
    chief.page.route(RULINGS, lambda route: route.abort(), times=1)
    chief.click("Pause")
    chief.sees("“Pause” did not get through", ".clock")
    chief.click("Pause")
    chief.sees("Paused", ".phase")
    expect(chief.page.locator(".clock .note")).to_have_count(0)


def test_bringing_a_team_back_leaves_it_disqualified(api, chief):
    api.do("disqualify", team=1, reason="A calculator")
    api.do("withdraw_team", team=1)
    chief.open_team(1)
    chief.rule("Bring back", reason="They had only stepped out")
    team = api.get("/teams/1").json()
    assert (team["withdrawn"], team["disqualified"]) == (False, True)
