"""`contest demo`, as a visitor meets it."""

import re
import signal
import subprocess

import psutil
from playwright.sync_api import expect

from tests.support.browser import LAPTOP
from tests.support.processes import CONTEST, environment, wait_until
from tests.support.serving import is_alive


def test_a_visitor_works_a_desk_beside_the_simulated_teams_and_ctrl_c_stops_it_all(
    tmp_path, devices
):
    said = tmp_path / "said"
    with said.open("wb") as output:
        command = [*CONTEST, "demo", "--port", "0", "--seconds", "25"]
        demo = psutil.Popen(command, env=environment(), stdout=output, stderr=subprocess.STDOUT)
    try:
        url = wait_until(lambda: re.search(r"http://127\.0\.0\.1:\d+/", said.read_text()))[0]
        home = devices.open(url, LAPTOP)
        expect(home.get_by_role("listitem").filter(has_text="M1").first).to_contain_text("In play")
        for name in ("Hall display", "Chief's console"):
            expect(home.get_by_role("link", name=name)).to_be_visible()
        with home.context.expect_page() as opened:
            home.locator(".tour .checker a").click()
        desk = opened.value
        expect(desk.locator(".link")).to_contain_text("All sent")
        desk.keyboard.type("49\n1y")
        expect(desk.locator(".fate")).to_contain_text("Recorded")
        home.close()
        desk.close()
        wait_until(lambda: "Still serving" in said.read_text(), 150)
        children = demo.children(recursive=True)
    finally:
        demo.send_signal(signal.SIGINT)
        status = demo.wait(60)
    assert "The replay and the live standings agree for all 49 teams." in said.read_text()
    assert re.search(r"100% 90:00 +\d{4} accepted, \d+ refused", said.read_text())
    assert "Traceback" not in said.read_text()
    assert status == 0
    assert len(children) >= 3
    assert not any(map(is_alive, children))
