"""The checker's, swapper's and drawer's screens, with the network up."""

import re
from hashlib import sha256

from msgspec.structs import replace
from playwright.sync_api import expect

from contest.events.setup import Desks
from contest.printouts.pack.codes import slip_code
from tests.support import pdf
from tests.support.browser import LAPTOP, link
from tests.support.docs import ROOT
from tests.support.hall import sample_setup
from tests.support.people import commands_in
from tests.support.processes import create_contest, on_store
from tests.support.serving import api_at

HEARD = """window.heard = [];
    const start = OscillatorNode.prototype.start;
    OscillatorNode.prototype.start = function (at) {
        heard.push(this.type);
        start.call(this, at);
    };"""

# As a scanner types on a Czech keyboard, a few milliseconds a key.
SCAN = """(code) => [...code].map((digit) => new KeyboardEvent("keydown",
    {key: "é+ěščřžýáí"[digit], code: `Digit${digit}`, bubbles: true}))
    .forEach((event) => document.activeElement.dispatchEvent(event))"""


def earn(api, team, *problems):
    for problem in problems:
        api.do("check_answer", team=team, problem=problem, correct=True, vouch=["on_paper"])


def grid_of(api, team, sheet=1):
    return api.get(f"/teams/{team}").json()["sheets"][sheet - 1]["grid"]


def test_the_taps_are_as_many_as_the_page_says(api, at):
    counts = {}

    def count(work, volunteer, *taps):
        volunteer.page.keyboard.press("Escape")
        volunteer.taps = 0
        for tap in taps:
            volunteer.tap(tap) if isinstance(tap, str) else volunteer.tap_cell(*tap)
        volunteer.sees("Recorded", ".fate")
        counts[work] = volunteer.taps

    checker, swapper, drawer = (at(api, f"{role}-1") for role in ("checker", "swapper", "drawer"))
    earn(api, 2, 1, 2, 10, 11)
    count("A check, typed (one-digit team)", checker, "1", "Problem 1", "Correct")
    count("A swap, by tiles", swapper, "Team 1", "Problem 1, solved", "Solved")
    count("A draw", drawer, "Team 2", "Piece 1", (1, 1), "Draw")
    count("A draw, turned once", drawer, "Team 2", "Piece 10", "Turn", (5, 5), "Draw")
    count("A draw with a joker", drawer, "Team 2", "Piece 11", (8, 7), "1", "Draw")

    assert api.get("/teams/1").json()["hand"] == [2, 3, 4, 5, 6, 7, 8]
    page = (ROOT / "docs/desks.md").read_text(encoding="utf-8")
    assert [work for work, taps in counts.items() if f"| {work} | {taps} |" not in page] == []


def test_a_checker_sees_the_answer_the_wrong_tries_and_that_the_working_was_asked_for(api, at):
    checker = at(api, "checker-1")
    checker.check(1, 3, "Wrong")
    checker.enter(1, 3)
    checker.tap("Ask for the working")
    checker.sees("Recorded", ".fate")
    checker.page.reload()
    checker.sees("All sent", ".link")
    checker.enter(1, 3)
    for text in ("answer-3", "1 wrong try", "Working was asked for"):
        checker.sees(text)
    checker.tap("Working was asked for")
    checker.sees("no longer asked for", ".notice.confirmed")
    assert api.get("/teams/1").json()["working_asked"] == []


def test_the_next_slip_is_never_credited_to_the_team_before(api, at):
    checker = at(api, "checker-1")
    checker.enter(1, 3)
    checker.tap("Ask for the working")
    checker.sees("Recorded", ".fate")
    for digit in slip_code(2, 1):
        checker.tap(digit, ".keypad")
    checker.tap("Note their answer")
    checker.page.keyboard.type("12 cm")
    checker.page.evaluate(SCAN, slip_code(3, 6))
    checker.tap("Correct")
    checker.sees("Team 3 · problem 6 correct", ".notice.confirmed")
    assert "answer" not in commands_in(api)[-1]


def test_a_teams_own_answer_can_be_noted_and_is_not_carried_over(api, at):
    checker = at(api, "checker-1", LAPTOP)
    checker.enter(1, 3)
    checker.page.keyboard.type("=-3/4 n\nn")
    checker.sees("problem 3 wrong", ".fate")
    checker.page.keyboard.type("2\n3y")
    checker.sees("problem 3 correct", ".notice.confirmed")
    assert [command.get("answer") for command in commands_in(api)[1:]] == ["-3/4 n", None]


def test_a_swapper_is_told_the_slip_and_the_give_ups_left(api, at):
    swapper = at(api, "swapper-1")
    swapper.swap(1, 2, "Given up", then="Hand over slip 8")
    swapper.enter(1, 3)
    swapper.sees("3 give-ups left")
    swapper.tap("Another slip")
    swapper.page.keyboard.type("11")
    swapper.tap("Given up")
    swapper.sees("Hand over slip 11")
    assert api.get("/teams/1").json()["hand"] == [1, 4, 5, 6, 7, 8, 11]


def test_a_piece_is_turned_and_hung_over_the_edge(api, at):
    earn(api, 1, 12)
    drawer = at(api, "drawer-1")
    drawer.enter(1, 12)
    drawer.tap("Turn")
    drawer.tap_cell(1, 1)
    drawer.tap("Left")
    drawer.tap("Draw")
    drawer.sees("Recorded", ".fate")
    assert grid_of(api, 1)[:2] == ["31.......", ".2......."]


def test_conflicts_are_shown_before_confirming_and_nothing_is_recorded(api, at):
    earn(api, 1, 1, 2)
    drawer = at(api, "drawer-1")
    drawer.draw(1, 1)
    drawer.enter(1, 2)
    drawer.tap_cell(1, 5)
    drawer.sees("A digit would repeat")
    conflicts = drawer.page.locator(".cell.conflict")
    assert conflicts.evaluate_all("all => all.map(cell => cell.dataset.cell)") == ["1,4", "1,5"]
    expect(drawer.page.get_by_role("button", name="Draw", exact=True)).to_be_disabled()
    assert all(command["got"] == "ok" for command in commands_in(api))


def test_a_fourth_draw_is_sent_to_the_back_unless_one_tap_vouches(api, at):
    earn(api, 1, 1, 2, 3, 4)
    drawer = at(api, "drawer-1")
    for problem in (1, 2, 3):
        drawer.draw(1, problem)
    drawer.sees("0 draws left")
    drawer.place(1, 4)
    drawer.sees("3 drawn: back of the queue")
    drawer.tap("It is their turn")
    drawer.sees("piece 4 on sheet 1", ".notice.confirmed")
    assert commands_in(api)[-1]["vouch"] == ["its_turn"]


def test_a_drawer_issues_a_sheet_when_the_blank_ones_are_used(api, at):
    drawer = at(api, "drawer-1")
    drawer.enter(1)
    drawer.tap("Issue a sheet")
    drawer.sees("Use the blank sheets first")
    expect(drawer.page.locator(".notice p")).to_have_text("Team 1 · new sheet")
    earn(api, 1, 1, 2, 3)
    for n in (1, 2, 3):
        api.do("draw_piece", team=1, problem=n, sheet=n, row=1, column=1, rotation=0)
    drawer.enter(1)
    drawer.tap("Issue a sheet")
    drawer.sees("Hand over sheet 5")
    expect(drawer.page.get_by_label("Sheet 5")).to_have_attribute("aria-pressed", "true")


def test_a_team_at_the_wrong_desk_is_told_where_to_go(new_api, at):
    api = new_api(desks=Desks(checkers=2))
    checker = at(api, "checker-1")
    checker.enter(1, 2)
    checker.sees("Go to: Checker 2")
    expect(checker.page.locator("body")).not_to_contain_text("answer-2")


def test_success_and_refusal_differ_in_sound_and_shape(api, at):
    checker = at(api, "checker-1", script=HEARD)
    signs = []
    for then in ("Recorded", "already solved"):
        checker.check(1, 1, then=then)
        sign = checker.page.locator(".notice .sign").inner_html()
        signs.append((sign, checker.page.evaluate("heard.splice(0).join()")))
    (one_sign, one_sound), (other_sign, other_sound) = signs
    assert one_sign != other_sign
    assert "" != one_sound != other_sound != ""


def test_a_scanned_slip_fills_in_team_and_problem_on_a_czech_keyboard_too(api, at):
    checker = at(api, "checker-1", LAPTOP)
    checker.page.keyboard.type(slip_code(2, 5) + "\n")
    checker.sees("answer-5")
    checker.page.evaluate(SCAN, slip_code(3, 6))
    checker.sees("Team 3")
    checker.sees("answer-6")
    checker.page.keyboard.type("\n0020052")
    checker.sees("That slip code is wrong")


def test_a_double_tap_is_one_entry(api, at):
    checker = at(api, "checker-1")
    checker.enter(1, 1)
    wrong = checker.page.get_by_role("button", name="Wrong").bounding_box()
    checker.page.mouse.dblclick(wrong["x"] + 20, wrong["y"] + 20)
    checker.sees("Recorded", ".fate")
    checker.sees("All sent", ".link")
    assert api.get("/teams/1").json()["wrong_tries"] == {"1": 1}


def test_a_queue_is_kept_at_the_desk(api, at):
    drawer = at(api, "drawer-1")
    for team in (2, 1):
        drawer.enter(team)
        drawer.tap("Add to the queue")
        drawer.sees(str(team), ".in-line")
    drawer.tap("Latest entries")
    drawer.tap("Left", ".queue")
    expect(drawer.page.locator(".queue li")).to_have_count(1)
    assert api.get("/desks/drawer-1").json()["queue"] == [1]


def test_a_draw_is_made_by_keyboard_alone(api, at):
    earn(api, 1, 11)
    drawer = at(api, "drawer-1", LAPTOP)
    drawer.enter(1, 11)
    for key in ("r", "ArrowUp", "ArrowUp", "2", "Enter"):
        drawer.page.keyboard.press(key)
    drawer.sees("Recorded", ".fate")
    assert grid_of(api, 1)[3:6] == ["....5....", "...82....", "....7...."]


def test_a_corrected_answer_and_a_late_team_reach_an_open_desk(api, at):
    checker = at(api, "checker-1")
    api.do("add_team", team=9, name="Latecomers")
    api.do("correct_answer", problem=1, answer="3/4")
    checker.enter(9, 1)
    checker.sees("Latecomers")
    checker.sees("3/4")


def test_a_refusal_that_typing_swept_away_at_once_stays_in_the_strip(api, at):
    earn(api, 1, 1)
    checker = at(api, "checker-1")
    checker.enter(1, 1)
    checker.page.evaluate(
        """new MutationObserver(() => document.querySelector(".work .refused")
            && document.body.dispatchEvent(new KeyboardEvent("keydown", {key: "2", bubbles: true}))
        ).observe(document.body, {childList: true, subtree: true})"""
    )
    checker.tap("Correct")
    checker.sees("1 entry needs you", ".strips")


def test_a_checker_sees_each_alternative_as_a_formula_and_the_solutions_page(
    redis_url, contest_id, server, at
):
    solutions = pdf.made(*(f"Solution {n}" for n in range(1, 13)))
    setup = sample_setup(contest_id, formulas="latex", solutions=sha256(solutions).hexdigest())
    first = replace(setup.problems[0], answer=r"$\frac{3}{4}$ nebo 0,75")
    keys = create_contest(redis_url, replace(setup, problems=(first, *setup.problems[1:])))
    on_store(redis_url, lambda store: store.files(contest_id).put(solutions))
    with api_at(server.url, contest_id, keys) as api:
        checker = at(api, "checker-1")
    checker.enter(1, 1)
    checker.sees("34 or 0,75", ".answer")
    expect(checker.page.locator(".answer mfrac")).to_be_visible()
    checker.tap("Solution")
    checker.waits_for("document.querySelector('.solution img')?.naturalWidth > 0")


def test_with_no_game_no_desk_mentions_one(new_api, at):
    api = new_api(game="none")
    api.do("start_practice")
    api.do("start_clock")
    for desk in ("checker-1", "swapper-1"):
        volunteer = at(api, desk)
        volunteer.enter(1, 1)
        volunteer.touch(volunteer.page.locator(".verdicts .yes"))
        volunteer.sees("Recorded", ".fate")
        said = volunteer.page.locator("body").text_content()
        assert not re.search("piece|sheet|draw", said, re.IGNORECASE)


def test_a_desk_has_its_rooms_name_and_clock(new_api, at, devices):
    api = new_api(rooms=("M1", "M2"), teams=4)
    api.do("start_clock", room="M2")
    first, second = at(api, "checker-1"), at(api, "checker-2")
    first.sees("Not started", ".top")
    second.sees("M2, checker 1", ".top")
    second.sees("In play", ".top")
    second.enter(1, 1)
    second.sees("This team plays in room M1")
    second.tap("Correct")
    second.sees("Go to: M1, checker 1", ".fate")
    lead = devices.open(link(api, "lead-1"))
    expect(lead).to_have_url(re.compile("/lead#lead-1"))
