"""A small contest from start to prize-giving, through the pages alone."""

from playwright.sync_api import expect

from contest import audit_log
from tests.support.browser import PROJECTOR, link
from tests.support.chief import Chief
from tests.support.hall import sample_setup
from tests.support.processes import create_contest, free_port
from tests.support.serving import api_at, embedded_url, serve

KEPT = "Kept to send"


def test_nothing_is_lost_to_a_restart_or_to_a_desk_that_is_offline_at_the_end(
    tmp_path, devices, at
):
    data, port = tmp_path / "data", free_port()
    with serve(data, port=port) as server:
        keys = create_contest(embedded_url(data), sample_setup(teams=["Žížaly", "Krtci", "Sovy"]))
        with api_at(server.url, "sample", keys) as api:
            chief, hall = Chief(devices, api), devices.open(link(api, "hall"), PROJECTOR)
            checker, swapper, drawer = (at(api, desk) for desk in list(keys)[1:])
        chief.click("Start")
        checker.sees("In play", ".top")
        for team, problem in [(1, 1), (1, 2), (2, 1), (2, 2), (2, 3)]:
            checker.check(team, problem)
        swapper.swap(1, 1, then="Hand over slip 8")
        drawer.draw(1, 1)

    expect(hall.get_by_role("alert")).to_contain_text("No connection")
    checker.check(3, 1, then=KEPT)

    with serve(data, port=port) as server, api_at(server.url, "sample", keys) as api:
        expect(hall.get_by_role("alert")).to_have_count(0)
        for desk in (checker, swapper, drawer):
            desk.sees("All sent", ".link")
        drawer.draw(1, 2)
        drawer.go_offline()
        for problem in (1, 2, 3):
            drawer.draw(2, problem, then=KEPT)

        chief.rule("End play")
        expect(hall.locator(".phase")).to_contain_text("Last call")
        checker.check(3, 2, then="the queue is closed")
        checker.tap("They queued in time")
        checker.sees("Recorded", ".fate")
        checker.close_desk()
        chief.rule("Close all desks")

        drawer.come_back()
        for left in (3, 2, 1):
            expect(chief.page.get_by_text("entered late, after the end")).to_have_count(left)
            chief.rule("Mark as reviewed…", reason="The sheet shows it")
        chief.sees("Every desk is connected and holds nothing")
        chief.rule("Finalise")

        chief.tab("prizes")
        chief.click("Begin")
        for place, name in [(3, "Sovy"), (2, "Žížaly"), (1, "Krtci")]:
            expect(hall.locator("body")).not_to_contain_text(name)
            chief.click(f"Reveal place {place}")
            expect(hall.locator(".winner h3")).to_have_text(name)
        expect(hall.locator(".winner:not(.filling) .total")).to_contain_text("544")
        expect(hall.locator(".winner .cell.filled")).to_have_count(12)
        (tmp_path / "log.jsonl").write_bytes(api.get("/events").content)

    audit = audit_log(tmp_path / "log.jsonl")
    assert audit.ok
    assert [(row.team, row.score) for row in audit.standings] == [(2, 544), (1, 64), (3, 0)]
    assert audit.teams[2].solved == [1, 2]
