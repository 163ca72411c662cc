"""The hall display."""

import re

from msgspec.structs import replace
from playwright.sync_api import expect

from contest.events.setup import Hall, Rules
from contest.files.samples import sample_setup
from tests.support.browser import PHONE, PROJECTOR, link
from tests.support.chief import Chief
from tests.support.finish import award, finalise, play_row
from tests.support.hall import sample_setup as setup_with

A_YEAR_AHEAD = "const now = Date.now; Date.now = () => now() + 365 * 864e5;"


def test_the_countdown_follows_the_server_whatever_the_laptops_clock_says(new_api, devices):
    api = new_api()
    hall = devices.open(link(api, "hall"), PROJECTOR, script=A_YEAR_AHEAD)
    expect(hall.get_by_role("timer")).to_have_text("90:00")
    api.do("start_clock")
    expect(hall.get_by_role("timer")).to_have_text(re.compile(r"89:\d\d"))
    hall.route("**/hall?*", lambda route: route.abort())  # So the server cannot put it right.
    hall.evaluate(f"{{ {A_YEAR_AHEAD} }}")
    expect(hall.get_by_role("alert")).to_be_visible()
    expect(hall.get_by_role("timer")).to_have_text(re.compile(r"89:\d\d"))
    hall.unroute_all()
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


LONG_NAMES = [
    *(f"Gymnázium Christiana Dopplera, Zborovská {letter}" for letter in "ABCDEF"),
    "Nejneobhospodařovávatelnějšími",
]
CLIPPED = """() => [...document.querySelectorAll(".fit")].filter(box => {
    const text = box.firstElementChild, { top, bottom } = text.getBoundingClientRect();
    return box.style.overflowWrap === "anywhere" || text.scrollWidth > text.clientWidth + 1
        || text.offsetHeight > box.clientHeight + 1 || top < 0 || bottom > innerHeight;
}).map(box => box.textContent)"""


def edition(contest_id, **options):
    """Odd teams are in the category 6., even ones in 10. Teams 1-4 are in M1. 8 is a guest."""
    setup = sample_setup(contest_id, teams=8, problems=8, rooms=2, **options)
    teams = tuple(
        replace(team, name=name, category=("10.", "6.")[team.number % 2], guest=team.number == 8)
        for team, name in zip(setup.teams, [*LONG_NAMES, "Hosté"], strict=True)
    )
    return replace(setup, teams=teams, hall=Hall(standings="live", until="reveal"))


def reveal(api, top, **more):
    reply = api.http.post("/reveal", json={"top": top, **more}, headers=api.headers("chief"))
    assert reply.status_code == 200


def test_a_display_shows_its_rooms_clock_and_teams_or_every_rooms_clock(
    new_api, contest_id, devices
):
    api = new_api(edition(contest_id))
    api.do("start_practice")
    api.do("start_clock", room="M2")
    award(api, 10, 20, 30, 40, 5)
    hall = devices.open(link(api, "hall"), PROJECTOR)
    expect(hall.locator(".room p")).to_have_text(["Not started", "In play"])
    expect(hall.locator(".practice")).to_be_visible()
    expect(hall.locator(".room p").last).to_be_in_viewport(ratio=1)
    hall.goto(f"{hall.url}?room=M3")
    hall.get_by_role("link", name="M2").click()
    expect(hall.get_by_role("timer")).to_have_text(re.compile(r"89:\d\d"))
    expect(hall.locator(".row .rank")).to_have_text(["5.", "6.", "6.", "–"])
    expect(hall.locator(".row .details").first).to_have_text("#5 · 3rd in 6.")
    expect(hall.locator(".row .details").last).to_contain_text("guest")
    api.do("end_practice")
    expect(hall.get_by_role("timer")).to_have_text("90:00")
    expect(hall.locator(".practice")).to_have_count(0)


def test_the_reveal_shows_every_tied_team_and_all_of_each_name(new_api, contest_id, devices):
    api = new_api(edition(contest_id, game="none"))
    api.do("start_clock")
    award(api, 10, 10, 10, 10, 10, 10, 50)
    finalise(api)
    hall = devices.open(link(api, "hall"), PROJECTOR)
    expect(hall.locator(".curtain")).to_contain_text("Prize-giving")
    for size in (PROJECTOR, PHONE):
        hall.set_viewport_size(size["viewport"])
        for position, selector, names in [
            ({"top": 1}, ".tied .name", LONG_NAMES[:6]),
            ({"top": 0, "category": "10."}, ".winner h3", LONG_NAMES[1:6:2]),
            ({"top": 0}, ".winner h3", LONG_NAMES[6:]),
        ]:
            reveal(api, **position)
            expect(hall.locator(selector)).to_have_text(names)
            assert hall.evaluate(CLIPPED) == []
            if size is PROJECTOR:
                sizes = "all => all.map(name => parseFloat(getComputedStyle(name).fontSize))"
                assert min(hall.locator(f"{selector} bdi").evaluate_all(sizes)) > 40
    reveal(api, None)
    expect(hall.locator(".curtain")).to_contain_text("Prize-giving")


def test_hidden_standings_end_as_a_table_for_each_display_and_the_home_page(
    new_api, contest_id, devices
):
    api = new_api(replace(edition(contest_id), hall=Hall()))
    api.do("start_clock", room="M1")
    api.do("set_clock", room="M1", seconds_left=600)
    home = devices.open(f"{api.url}/?contest={api.id}", PHONE)
    clocks = [re.compile(r"M1 (10:00|9:\d\d) In play"), "M2 90:00 Not started"]
    expect(home.locator(".rooms li")).to_have_text(clocks)
    api.do("start_clock")
    award(api, 10, 20, 30, 40, 50)
    finalise(api)
    hall = devices.open(f"{link(api, 'hall')}?room=m2&category=6.", PROJECTOR)
    reveal(api, 0, table=True)
    expect(hall.locator(".row .rank")).to_have_text(["1.", "–"])
    expect(hall.locator(".row .details")).to_have_text(["#5", "#7 · no entry"])
    expect(home.locator(".board tbody tr")).to_have_count(8)
    reveal(api, 0, table=True, category="10.")
    expect(hall.locator(".curtain")).to_be_visible()


def test_long_announcements_fit_beside_the_clock(api, devices):
    hall = devices.open(link(api, "hall"), PROJECTOR)
    for text in ("<b>First</b>", "Nejneobhospodařovávatelnější slovo. " * 13):
        api.do("announce", text=text)
    expect(hall.locator(".announcements p")).to_contain_text(["slovo", "<b>First</b>"])
    assert hall.evaluate(CLIPPED) == []
    expect(hall.locator(".progress")).to_be_in_viewport(ratio=1)


def test_a_new_step_releases_a_held_page(new_api, devices):
    api = new_api(teams=30)
    api.do("start_clock")
    award(api, *[1] * 30)
    finalise(api)
    reveal(api, 0)
    hall = devices.open(link(api, "hall"), PROJECTOR)
    hold = hall.get_by_role("button", name="Hold this page")
    hold.click()
    expect(hold).to_have_attribute("aria-pressed", "true")
    reveal(api, 0, table=True)
    expect(hold).to_have_attribute("aria-pressed", "false")


def test_a_display_that_missed_a_correction_shows_the_new_winner(new_api, devices):
    api = new_api(hall=Hall(standings="live"))
    api.do("start_clock")
    award(api, 30, 20, 10)
    api.do("disqualify", team=3, reason="A phone")
    finalise(api)
    hall = devices.open(link(api, "hall"), PROJECTOR)
    expect(hall.locator(".standings h2")).to_have_text("Final standings")
    hall.context.set_offline(True)
    expect(hall.get_by_role("alert")).to_be_visible()
    api.do("reopen")
    award(api, 1, 20)
    api.do("finalise")
    hall.context.set_offline(False)
    expect(hall.locator(".row .details")).to_have_text(["#2", "#1", "#3 · disqualified"])


def test_the_home_page_keeps_the_secret_and_tries_a_key_on_every_contest(
    new_api, contest_id, devices
):
    older, api = new_api(), new_api(edition(contest_id))
    api.do("start_clock")
    award(api, 10, 20, 30)
    finalise(api)
    reveal(api, 1)
    home = devices.open(f"{api.url}/?contest={api.id}", PHONE)
    expect(home.locator(".board")).to_contain_text("announced in the hall")
    reveal(api, 0, table=True)
    expect(home.locator(".categories button")).to_have_text(["All teams", "6.", "10."])
    home.get_by_role("button", name="10.").click()
    expect(home.locator(".board tbody td:first-child")).to_have_text(["1.", "–", "–", "–"])
    for typed in ("klíč", older.keys["checker-1"][:-2], f" {older.keys['checker-1']} "):
        home.get_by_label("Key").fill(typed)
        home.keyboard.press("Enter")
        if not typed.endswith(" "):
            expect(home.get_by_role("alert")).to_contain_text("No contest on this server")
    expect(home).to_have_url(re.compile(f"/c/{older.id}/desk"))


def test_a_site_has_its_own_ranks_on_its_display_and_at_its_prize_giving(
    new_api, contest_id, devices
):
    setup = setup_with(contest_id, 4, rooms=["M1", "B1"], game="none", hall=Hall(standings="live"))
    sites = zip(setup.rooms, ("Praha", "Brno"), strict=True)
    api = new_api(replace(setup, rooms=tuple(replace(room, site=site) for room, site in sites)))
    api.do("start_clock")
    for team in range(1, 5):
        api.do("adjust_score", team=team, points=10 - team, reason="To rank them")
    brno, praha, room = (
        devices.open(f"{link(api, 'hall')}?{query}", PROJECTOR)
        for query in ("site=brno", "site=Praha", "room=B1&ranks=room")
    )
    for page in (brno, room):
        expect(page.locator(".row .name")).to_have_text(["Team 2", "Team 4"])
        expect(page.locator(".row .rank")).to_have_text(["1.", "2."])
    expect(brno.locator("article.room h2")).to_have_text(["B1"])

    for command in ("end_play", "close_desk", "finalise"):
        api.do(command)
    chief = Chief(devices, api)
    chief.tab("prizes")
    chief.choose(site="Brno")
    chief.click("Begin")
    chief.click("Reveal place 2")
    expect(brno.locator(".winner h3")).to_have_text("Team 4")
    expect(praha.locator(".winner")).to_have_count(0)
    with chief.page.expect_response("**/reveal/controls*"):
        chief.choose(site="All")
    expect(chief.page.get_by_role("button", name="Begin")).to_be_enabled()
    chief.choose(room="M1")
    chief.wait_for_the_stepper()
    chief.page.get_by_label("Count the places within the room").click()
    expect(chief.page.get_by_label("Count the places within the room")).to_be_checked()
    chief.click("Begin")
    chief.click("Reveal place 2")
    expect(praha.locator(".winner h3")).to_have_text("Team 3")
