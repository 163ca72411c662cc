"""The checker's, swapper's and drawer's screens, with the network up."""

from playwright.sync_api import expect

from contest.events.setup import Desks
from contest.printouts.pack.codes import slip_code
from tests.support.browser import LAPTOP
from tests.support.docs import ROOT
from tests.support.people import commands_in

HEARD = """window.heard = [];
    const start = OscillatorNode.prototype.start;
    OscillatorNode.prototype.start = function (at) {
        heard.push(this.type);
        start.call(this, at);
    };"""


def earn(api, team, *problems):
    for problem in problems:
        api.do("check_answer", team=team, problem=problem, correct=True, vouch=["on_paper"])


def grid_of(api, team, sheet=1):
    return api.get(f"/teams/{team}").json()["sheets"][sheet - 1]["grid"]


def test_the_taps_are_as_many_as_the_page_says(api, at):
    counts = {}

    def count(work, volunteer, *taps):
        volunteer.taps = 0
        for tap in taps:
            volunteer.tap(tap) if isinstance(tap, str) else volunteer.tap_cell(*tap)
        volunteer.sees("Recorded", ".fate")
        counts[work] = volunteer.taps

    checker, swapper, drawer = (at(api, f"{role}-1") for role in ("checker", "swapper", "drawer"))
    earn(api, 2, 1, 2, 10, 11)
    checker.enter(1, 1)
    count("A check", checker, "Correct")
    swapper.enter(1, 1)
    count("A swap", swapper, "Solved")
    drawer.enter(1, 1)
    count("A draw", drawer, (1, 1), "Draw")
    drawer.enter(2)
    count("A draw, choosing among the team's pieces", drawer, "Piece 1", (1, 1), "Draw")
    drawer.enter(2)
    count("The same, turned once", drawer, "Piece 10", "Turn", (5, 5), "Draw")
    drawer.enter(2)
    count("The same, unturned, with a joker", drawer, "Piece 11", (8, 7), "1", "Draw")

    assert (counts["A check"], counts["A swap"]) == (1, 1)
    assert counts["A draw, choosing among the team's pieces"] == 3
    page = (ROOT / "docs/desks.md").read_text(encoding="utf-8")
    assert [work for work, taps in counts.items() if f"| {work} | {taps} |" not in page] == []


def test_the_keypad_and_a_chip_enter_team_and_problem(api, at):
    checker = at(api, "checker-1")
    checker.tap("2", ".keypad")
    checker.tap("Problem 5")
    checker.tap("Correct")
    checker.sees("Team 2 · problem 5 correct")
    assert api.get("/teams/2").json()["solved"] == [5]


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
        checker.sees(text, ".stage")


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
    earn(api, 1, 1, 2, 3)
    for n in (1, 2, 3):
        api.do("draw_piece", team=1, problem=n, sheet=n, row=1, column=1, rotation=0)
    drawer.enter(1)
    drawer.tap("Issue a sheet")
    drawer.sees("Hand over sheet 5")


def test_a_team_at_the_wrong_desk_is_told_where_to_go(new_api, at):
    api = new_api(desks=Desks(checkers=2))
    checker = at(api, "checker-1")
    checker.enter(1, 2)
    checker.sees("Go to checker 2")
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
    checker.page.evaluate(
        """(code) => [...code].forEach((digit) => document.body.dispatchEvent(new KeyboardEvent(
            "keydown", {key: "é+ěščřžýáí"[digit], code: `Digit${digit}`, bubbles: true})))""",
        slip_code(3, 6),
    )
    checker.sees("Team 3")
    checker.sees("answer-6")


def test_any_wrong_digit_or_swap_of_neighbours_in_a_slip_code_is_caught(api, at):
    codes = [slip_code(team, problem) for team in (1, 90, 386, 12345) for problem in (1, 9, 50)]
    wrong = {c[:n] + str(d) + c[n + 1 :] for c in codes for n in range(len(c)) for d in range(10)}
    wrong |= {c[:n] + c[n + 1] + c[n] + c[n + 2 :] for c in codes for n in range(len(c) - 1)}
    checker = at(api, "checker-1")
    read = "async (codes) => codes.filter((await import('/static/desk/slip.js')).readSlip)"
    assert set(checker.page.evaluate(read, [*codes, *wrong])) == set(codes)
    checker.page.keyboard.type(min(wrong - set(codes)))
    checker.sees("That slip code is wrong")


def test_a_double_tap_is_one_entry(api, at):
    checker = at(api, "checker-1")
    checker.enter(1, 1)
    wrong = checker.page.get_by_role("button", name="Wrong").bounding_box()
    checker.page.mouse.dblclick(wrong["x"] + 20, wrong["y"] + 20)
    checker.sees("Recorded", ".fate")
    checker.sees("All sent", ".link")
    assert api.get("/teams/1").json()["wrong_tries"] == {"1": 1}


def test_an_entry_is_undone_or_amended_at_the_desk(api, at):
    checker = at(api, "checker-1")
    checker.check(1, 1)
    checker.check(1, 2)
    checker.tap("Undo", ".fate")
    checker.sees("Undo: Team 1 · problem 2", ".notice.confirmed")
    checker.tap("Latest entries")
    checker.tap("Amend")
    checker.page.locator("#team").fill("3")
    checker.tap("Correct")
    checker.sees("Team 3 · problem 1", ".notice.confirmed")
    assert [api.get(f"/teams/{n}").json()["solved"] for n in (1, 3)] == [[], [1]]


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
