"""Each tab of the console, on its straight path."""

import io

import zxingcpp
from PIL import Image
from playwright.sync_api import expect

from contest.events.setup import Hall
from tests.support.browser import in_hall, link
from tests.support.chief import Chief
from tests.support.finish import award, play_row
from tests.support.hall import sample_setup
from tests.support.people import commands_in
from tests.support.processes import create_contest, on_store, run_contest
from tests.support.serving import api_at, embedded_url, serve
from tests.support.statements import with_pdfs


def scores(api):
    return {row["team"]: row["score"] for row in api.get("/standings").json()["standings"]}


def test_the_clock_is_run_and_ending_play_asks_first(api, chief):
    chief.click("Pause")
    chief.sees("Paused", ".phase")
    chief.rule("Change the time", minutes="-30")
    assert 59 * 60_000 < api.get("/clock").json()["remaining_ms"] <= 60 * 60_000
    chief.click("End play")
    chief.sees("is still left", "dialog")
    chief.click("Cancel", "dialog")
    assert api.get("/clock").json()["phase"] == "paused"
    chief.rule("End play")
    chief.sees("Last call", ".phase")


def test_a_cell_leads_to_its_draw_which_is_amended_after_a_preview(api, chief):
    seq = play_row(api, 1, 1)
    api.do("check_answer", team=2, problem=1, correct=True)
    chief.open_team(1)
    chief.page.locator("[name=problem]").select_option(label="2")
    chief.page.locator('.boards [data-cell="1,2"]').click()
    chief.sees(f"record {seq}", ".timeline [aria-expanded=true]")
    chief.click("Amend")
    chief.fill(team=2)
    chief.sees("2 teams move", "dialog")
    chief.sees("16 → 0", ".changes")
    assert scores(api) == {1: 16, 2: 0, 3: 0}
    chief.fill(reason="It is on team 2's paper")
    chief.confirm()
    assert scores(api) == {1: 0, 2: 16, 3: 0}


def test_an_undo_names_what_rests_on_the_entry_and_can_take_it_along(api, chief):
    seq = play_row(api, 1, 1)
    chief.open_team(1)
    chief.click("Check of problem 1")
    chief.click("Undo")
    chief.sees(f"They are records {seq}", "dialog")
    chief.dialog.get_by_label("Also undo what rests on it").check()
    chief.fill(reason="Another team's answer")
    chief.confirm()
    assert api.get("/teams/1").json()["solved"] == []


def test_a_refusal_is_overruled_and_a_team_adjusted_disqualified_and_reinstated(api, chief):
    api.send("issue_sheet", "drawer-1", team=1)
    chief.open_team(1)
    chief.click("Refused")
    chief.rule("Overrule", reason="A torn sheet")
    chief.rule("Adjust the score", points=-5, reason="Ink")
    chief.rule("Disqualify", reason="A calculator")
    chief.sees("This team is disqualified")
    chief.rule("Lift the disqualification", reason="It was a pencil case")
    team = api.get("/teams/1").json()
    assert (len(team["sheets"]), team["score"], team["disqualified"]) == (5, -5, False)


def test_a_review_item_leads_to_its_ruling(api, chief):
    api.do("swap_problem", team=1, problem=1, solved=True, vouch=["on_paper"])
    chief.sees("Problem 1 counts as solved, with no correct check")
    chief.rule("Enter the check")
    chief.sees("Nothing to review")
    assert api.get("/teams/1").json()["unconfirmed"] == []


def test_the_scrubber_shows_a_past_moment(api, chief):
    seq = play_row(api, 2, 1)
    play_row(api, 2, 2)
    chief.tab("history")
    leader = chief.page.locator(".standings tbody tr").first
    expect(leader).to_contain_text("64")
    chief.page.get_by_role("slider").fill(str(seq))
    expect(leader.locator("td")).to_have_text(["1.", "#2 Team 2", "16", "+48", "1."])
    chief.page.locator("[name=moment]").fill("47:30")
    chief.click("Go", "main")
    chief.sees("is no moment of this contest")
    chief.page.locator("[name=moment]").fill("#1")
    chief.click("Go", "main")
    chief.sees("Record 1 of")


def test_a_desk_that_holds_entries_is_seen_and_holds_up_finalising(api, chief):
    api.http.post("/presence", json={"waiting": 3}, headers=api.headers("drawer-1"))
    chief.sees("3 waiting")
    api.do("end_play")
    api.do("close_desk")
    chief.click("Finalise")
    chief.sees("Checker 1: not yet heard from", "dialog")
    chief.sees("can be finalised", "dialog")
    expect(chief.dialog.locator("footer button").last).to_be_disabled()
    chief.dialog.get_by_label("I have checked these desks").check()
    chief.confirm()
    assert api.get("/clock").json()["phase"] == "final"


def test_a_desks_qr_code_holds_its_link_and_changes_with_its_key(api, chief):
    def scanned():
        picture = Image.open(io.BytesIO(chief.dialog.locator(".qr").screenshot()))
        return zxingcpp.read_barcode(picture).text

    chief.tab("desks")
    chief.click("QR code")
    assert scanned() == in_hall(link(api, "checker-1"))
    chief.click("Done", "dialog")
    chief.click("Replace the key")
    chief.dialog.locator("footer button").last.click()
    api.keys["new"] = scanned().partition("#")[2]
    assert [api.get("/setup", by).status_code for by in ("checker-1", "new")] == [401, 200]


def test_teams_and_problems_are_changed_on_the_day(api, chief):
    chief.tab("teams")
    chief.rule("Add a team", name="Latecomers", members="Anna, Bob")
    chief.click("Latecomers")
    chief.click("Edit the team")
    expect(chief.dialog.locator("[name=members]")).to_have_value("Anna, Bob")
    chief.fill(category="mladsi")
    chief.page.keyboard.press("Enter")
    chief.sees("category", "dialog .preview .wait")
    assert len(commands_in(api)) == 2, "an early Enter must stop at a warning"
    chief.confirm()
    chief.rule("Withdraw")
    chief.page.go_back()
    chief.click("Move teams")
    chief.fill(teams="1-4")
    chief.sees("Latecomers", "dialog .preview")
    chief.confirm()
    chief.tab("problems")
    chief.rule("Move problems", problems="3")
    chief.page.locator("[data-problem='3']").click()
    chief.rule("Correct the problem", piece="12|34")
    chief.click("Void the problem")
    chief.sees("Team 1", "dialog .preview")
    chief.fill(reason="It has no solution")
    chief.confirm()
    types = "add_team edit_team withdraw_team move_teams move_problems"
    types += " correct_problem announce void_problem announce"
    recorded = commands_in(api)[1:]
    assert [(each["type"], each["got"]) for each in recorded] == [(t, "ok") for t in types.split()]
    assert {"answer", "text"}.isdisjoint(recorded[5])


def test_a_problems_page_shows_its_formulas_and_its_solution(
    new_api, devices, redis_url, contest_id
):
    setup, files = with_pdfs(sample_setup(contest_id, formulas="latex"))
    api = new_api(setup)
    for content in files.values():
        on_store(redis_url, lambda store, content=content: store.files(api.id).put(content))
    api.do("correct_problem", problem=1, answer=r"$\frac{3}{4}$ or 0.75")
    chief = Chief(devices, api)
    chief.tab("problems")
    chief.page.locator("[data-problem='1']").click()
    expect(chief.page.locator(".answers li")).to_have_text(["34", "0.75"])
    expect(chief.page.locator(".answers mfrac")).to_be_visible()
    chief.page.get_by_text("The solution").click()
    expect(chief.page.get_by_alt_text("The solution")).not_to_have_js_property("naturalWidth", 0)


def test_a_freeze_by_a_mistyped_time_is_thawed(new_api, devices):
    api = new_api(hall=Hall(standings="live", freeze_ms=600_000))
    api.do("start_clock")
    api.do("extend_clock", seconds=-5000)
    api.do("set_clock", seconds_left=5000)
    chief = Chief(devices, api)
    chief.rule("Thaw")
    chief.sees("The public sees these")


def test_the_plots_show_scores_solves_and_load(api, chief):
    play_row(api, 2, 1)
    chief.tab("plots")
    expect(chief.page.locator(".legend li").first).to_have_text("#2 Team 2: 16")
    chief.sees("Problem 1: solved 1, given up 0, wrong tries 0")
    chief.sees("Drawer 1", ".load")
    chief.sees("Chief", ".load")


def test_a_document_is_ordered_followed_and_downloaded_and_an_alarm_is_shown(tmp_path, devices):
    data, stick = tmp_path / "data", tmp_path / "stick"
    with serve(data, "--backups", stick, CONTEST_BACKUP_SECONDS=1) as server:
        stick.rename(tmp_path / "pulled")
        keys = create_contest(embedded_url(data), sample_setup())
        with api_at(server.url, "sample", keys) as api:
            chief = Chief(devices, api)
        chief.sees("A backup failed", ".alarms")
        chief.sees("ago, up to record", "[aria-label=Backups]")
        chief.tab("documents")
        chief.page.locator("[name=kind]").select_option(label="Results")
        chief.page.locator("[name=format]").select_option(label="CSV")
        chief.click("Make it")
        with chief.page.expect_download() as download:
            chief.click("Download")
        run_contest("results", "sample", "--out", tmp_path / "results.csv", CONTEST_DATA=data)
        assert download.value.path().read_bytes() == (tmp_path / "results.csv").read_bytes()
        with api_at(server.url, "sample", keys) as api:
            award(api, 5)
        chief.sees("Outdated: the results have changed")
