"""A desk's outbox, when the network or the server is away."""

import re

import pytest
from playwright.sync_api import Error, expect

from contest.games.sudoku2012.commands import SudokuRules
from tests.support.browser import in_hall, link
from tests.support.hall import sample_setup
from tests.support.people import KEPT, commands_in
from tests.support.processes import create_contest, free_port, run_contest, wait_until, web_server
from tests.support.serving import api_at, embedded_url, serve


def test_waiting_entries_survive_a_reload_and_arrive_in_order_as_late(
    redis_url, contest_id, tmp_path, at
):
    keys, port = create_contest(redis_url, sample_setup(contest_id)), free_port()
    with (
        web_server(redis_url, tmp_path / "log", port) as web,
        api_at(web.url, contest_id, keys) as api,
    ):
        api.do("start_clock")
        checker = at(api, "checker-1")
    checker.sees("Offline", ".link")
    for problem in (3, 1, 2):
        checker.check(1, problem, then=KEPT)
    checker.page.on("dialog", lambda warning: warning.accept())
    with pytest.raises(Error, match="REFUSED"):
        checker.page.reload()
    checker.page = checker.page.context.new_page()  # The card is scanned again.
    checker.page.goto(in_hall(link(api, "checker-1")))
    checker.sees("3 waiting", ".link")
    with (
        web_server(redis_url, tmp_path / "log", port) as web,
        api_at(web.url, contest_id, keys) as api,
    ):
        checker.sees("All sent", ".link")
        sent = commands_in(api)[1:]
    assert [(each["problem"], each["got"]) for each in sent] == [(3, "ok"), (1, "ok"), (2, "ok")]
    assert all("entered_late" in each["vouch"] for each in sent)


def test_last_draws_that_were_made_offline_are_used_up_when_the_network_is_back(api, at):
    for problem in (1, 2, 3, 4):
        api.do("check_answer", team=1, problem=problem, correct=True)
    for team in (1, 2):
        api.do("join_queue", team=team, desk="drawer-1")
    api.do("end_play")
    drawer = at(api, "drawer-1")
    drawer.enter(1)
    drawer.sees("3 draws left")
    drawer.go_offline()
    for problem in (1, 2, 3):
        drawer.draw(1, problem, then=KEPT)
    drawer.come_back()
    assert api.get("/desks/drawer-1").json()["queue"] == [2]
    drawer.place(1, 4)
    drawer.sees("0 draws left")


def test_an_offline_swap_names_the_slip_that_changed_hands(api, at):
    swapper = at(api, "swapper-1")
    swapper.enter(1)
    swapper.sees("4 give-ups left")
    swapper.go_offline()
    swapper.swap(1, 1, then="Hand over slip 8")
    swapper.swap(1, 2, "Given up", then="Hand over slip 9")
    swapper.come_back()
    assert [(each["handed"], each["got"]) for each in commands_in(api)[1:]] == [
        (8, "ok"),
        (9, "ok"),
    ]
    assert api.get("/teams/1").json()["unconfirmed"] == [1]


def test_an_entry_that_is_refused_later_stays_in_sight_until_dealt_with(api, at):
    checker = at(api, "checker-1")
    checker.go_offline()
    checker.check(1, 1, then=KEPT)
    checker.check(2, 1, then=KEPT)
    api.do("check_answer", team=1, problem=1, correct=True)
    checker.come_back()
    checker.check(3, 1)
    checker.page.reload()
    checker.tap("1 entry needs you")
    checker.sees("already solved", ".troubles")
    wait_until(lambda: api.get("/presence").json()["desks"][0]["refused"] == 1)
    checker.tap("Dealt with")
    expect(checker.page.locator(".strips button")).to_have_count(0)


def test_entries_of_another_card_are_shown_reported_and_sent(api, at):
    checker = at(api, "checker-1")
    checker.page.context.route("**/batches", lambda route: route.abort())
    for problem in (1, 2, 3):
        checker.check(1, problem, then=KEPT)
    checker.open_card(api, "drawer-1")
    checker.sees("Checker 1: 3 entries wait on this phone", ".strips")
    checker.sees("3 waiting", ".link")
    wait_until(lambda: api.get("/presence").json()["desks"][0]["waiting"] == 3)
    checker.page.context.unroute_all()
    checker.sees("All sent", ".link")
    assert api.get("/teams/1").json()["solved"] == [1, 2, 3]


def test_on_a_network_that_has_gone_silent_a_desk_stops_what_it_knows_is_wrong(new_api, at):
    api = new_api(rules=SudokuRules(give_ups=0))
    api.do("start_clock")
    drawer, swapper = at(api, "drawer-1"), at(api, "swapper-1")
    for problem in (1, 2):
        api.do("check_answer", team=1, problem=problem, correct=True)
    drawer.draw(1, 1)
    swapper.enter(1, 3)
    swapper.sees("0 give-ups left")
    for volunteer in (drawer, swapper):
        volunteer.go_silent()
    swapper.tap("Given up")
    drawer.tap("Piece 2")
    drawer.tap_cell(1, 4)
    drawer.sees("A cell is already filled")
    expect(drawer.page.get_by_role("button", name="Draw", exact=True)).to_be_disabled()
    drawer.tap("Issue a sheet")
    drawer.sees("Use the blank sheets first", ".fate")
    swapper.sees("The team has no give-ups left", ".fate")
    for volunteer in (drawer, swapper):
        expect(volunteer.page.locator(".hand-over")).to_have_count(0)


def test_offline_a_drawer_is_told_to_type_a_newly_earned_piece(api, at):
    drawer = at(api, "drawer-1")
    drawer.enter(1)
    drawer.sees("No piece to draw")
    drawer.go_offline()
    drawer.sees("tap Other and type its number")
    drawer.tap("Other")
    drawer.tap("4", ".keypad")
    drawer.tap_cell(4, 1)
    drawer.sees("look for the checker's stamp")
    drawer.tap("Draw")
    drawer.sees(KEPT, ".fate")
    drawer.come_back()
    assert api.get("/teams/1").json()["unconfirmed"] == [4]


def test_a_voided_problem_is_given_up_free_and_not_handed_out_offline(new_api, at):
    api = new_api(rules=SudokuRules(give_ups=0))
    api.do("start_clock")
    for problem in (2, 8):
        api.do("void_problem", problem=problem, reason="A misprint")
    swapper = at(api, "swapper-1")
    swapper.enter(1)
    swapper.sees("0 give-ups left")
    swapper.go_offline()
    swapper.swap(1, 1, "Given up", then="no give-ups left")
    swapper.swap(1, 2, "Given up", then="Hand over slip 9")
    swapper.come_back()
    assert [each["got"] for each in commands_in(api) if each["by"] == "swapper-1"] == ["ok"]


def test_a_page_that_was_hidden_compares_its_entries_with_the_log_again(api, at):
    """A backup may have been restored meanwhile, and a hidden page sees no loss of connection."""
    checker = at(api, "checker-1")
    checker.check(1, 1)
    show = """(hidden) => {
        Object.defineProperty(document, "hidden", {value: hidden, configurable: true});
        dispatchEvent(new Event("visibilitychange"));
    }"""
    checker.page.evaluate(show, True)
    with checker.page.expect_request("**/station/receipts") as asked:
        checker.page.evaluate(show, False)
    assert asked.value.post_data_json["ids"] == [commands_in(api)[-1]["id"]]


def test_the_countdown_counts_a_sleep(api, at):
    checker = at(api, "checker-1")
    checker.go_offline()
    checker.page.evaluate("{ const now = Date.now; Date.now = () => now() + 30 * 60000 }")
    expect(checker.page.get_by_role("timer")).to_have_text(re.compile(r"^(60:00|59:)"))


def test_entries_wait_for_the_new_key_when_the_old_one_is_replaced(api, at):
    checker = at(api, "checker-1")
    checker.go_offline()
    checker.check(1, 1, then=KEPT)
    api.do("replace_key", desk="checker-1")
    checker.page.context.set_offline(False)
    checker.sees("Entries waiting on this device: 1", ".no-entry")
    checker.page.goto(in_hall(api.get("/desks/checker-1/link").json()["url"]))
    checker.sees("All sent", ".link")
    assert api.get("/teams/1").json()["solved"] == [1]


def test_on_a_spare_laptop_a_desk_resends_what_the_backup_lacks(tmp_path, at):
    first, spare, stick, port = *(tmp_path / name for name in "abc"), free_port()
    with serve(first, port=port) as server:
        keys = create_contest(embedded_url(first), sample_setup())
        with api_at(server.url, "sample", keys) as api:
            api.do("start_clock")
            checker = at(api, "checker-1")
        checker.check(1, 1, "Wrong")
        assert not run_contest(
            "backup", "sample", "--backups", stick, CONTEST_DATA=first
        ).returncode
        checker.check(1, 2)
    checker.sees("Offline", ".link")
    checker.check(1, 3, then=KEPT)
    assert not run_contest("restore", stick, CONTEST_DATA=spare).returncode
    with serve(spare, port=port) as server, api_at(server.url, "sample", keys) as api:
        checker.sees("All sent", ".link")
        assert checker.page.url == in_hall(link(api, "checker-1"))
        assert [(each["problem"], each["got"]) for each in commands_in(api)[1:]] == [
            (problem, "ok") for problem in (1, 2, 3)
        ]
