"""A published team's page in a game with a world."""

import pytest
from playwright.sync_api import expect

from contest.projections.reveal import NOT_BEGUN
from contest.publishing.folder import write_site
from contest.publishing.site import make_site
from tests.support.browser import PHONE
from tests.support.hall import Hall


@pytest.mark.parametrize("game", ["water-2018", "maze-2023"])
def test_the_play_is_shown_step_by_step_and_each_step_leads_to_its_record(game, devices, tmp_path):
    hall = Hall(game=game, teams=2)
    hall.earn(1, 1, 2)
    for direction in ("north", "south"):
        hall.move(1, {"type": "step", "direction": direction})
    hall.wait(45)
    hall.do("end_play")
    site = make_site(hall.referee.lines, {}, lambda _: NOT_BEGUN, "cs", with_log=True, early=True)
    write_site(tmp_path, site.files)

    page = devices.open((tmp_path / "teams/1.html").as_uri(), PHONE, secure=True)
    picture = page.locator("#film img")
    expect(picture).not_to_have_js_property("naturalWidth", 0)
    pictures = set()
    for key in ("Home", "End"):
        page.get_by_role("slider").press(key)
        pictures.add(picture.get_attribute("src"))
    assert len(pictures) == 2
    page.locator("#film a").click()
    expect(page.locator("tr:target")).to_have_count(1)
