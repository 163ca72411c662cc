"""What a desk gains in a secure context: the camera, the service worker and the wake lock."""

import io

import pytest
import zxingcpp
from PIL import ImageFilter
from playwright.sync_api import expect

from contest.printouts.pack.codes import slip_code
from tests.support import pdf
from tests.support.browser import FLAGS, Devices, find_chromium
from tests.support.docs import ROOT
from tests.support.hall import Hall, sample_setup
from tests.support.pack import printed
from tests.support.people import KEPT, Volunteer
from tests.support.processes import create_contest, web_server
from tests.support.serving import api_at

NO_DETECTOR = "delete window.BarcodeDetector"


def filmed_slip(team, problem):
    """One printed slip as a phone's camera sees it: 640 × 480, tilted and blurred."""
    [slips, *_] = printed(Hall().state, "slips", teams=(team,)).values()
    page = pdf.picture(slips, dpi=200)
    codes = zxingcpp.read_barcodes(page)
    corner = next(c.position.top_left for c in codes if c.text == slip_code(team, problem))
    slip = page.crop((corner.x - 330, corner.y - 30, corner.x + 140, corner.y + 200))
    frame = slip.convert("RGB").point(lambda value: 40 + value * 3 // 4)
    frame = frame.rotate(-17, expand=True, fillcolor="sienna", resample=3)
    table = frame.crop((0, 0, 640, 480))
    jpeg = io.BytesIO()
    table.filter(ImageFilter.GaussianBlur(1)).save(jpeg, "JPEG")
    return jpeg.getvalue()


@pytest.fixture
def filming(request, browser, tmp_path):
    """Devices whose camera is held over team 2's slip of problem 5, or over a sample picture."""
    film, sample = tmp_path / "slip.mjpeg", getattr(request, "param", None)
    film.write_bytes((ROOT / "tests/cases" / sample).read_bytes() if sample else filmed_slip(2, 5))
    fake = ["--use-fake-device-for-media-stream", f"--use-file-for-fake-video-capture={film}"]
    args = [*FLAGS, *fake, "--use-fake-ui-for-media-stream"]
    with browser.browser_type.launch(executable_path=find_chromium(), args=args) as own:
        devices = Devices(own)
        yield devices
    assert not devices.faults


def test_a_check_is_a_scan_and_one_tap_and_a_slip_held_still_is_one_scan(api, filming):
    checker = Volunteer(filming, api, "checker-1", secure=True, script=NO_DETECTOR)
    checker.tap("Camera")
    checker.sees("answer-5")
    checker.taps = 0
    checker.tap("Wrong")
    checker.sees("Team 2 · problem 5 wrong", ".notice.confirmed")
    page = (ROOT / "docs/desks.md").read_text(encoding="utf-8")
    assert f"| A check or a swap, with the camera | {checker.taps} |" in page
    for _ in range(2):
        with checker.page.expect_response("**/scan") as scan:
            pass
        assert scan.value.json()["codes"] == [slip_code(2, 5)]
    expect(checker.page.locator("#team")).to_have_value("")
    checker.page.reload()
    checker.sees("1 wrong try")


def test_a_browser_that_can_read_codes_scans_with_no_network(api, filming):
    # Chromium on Linux has no detector of its own.
    detector = f"""window.BarcodeDetector = class {{
        static getSupportedFormats = async () => ["qr_code"];
        detect = async (video) => video.videoWidth ? [{{rawValue: "{slip_code(3, 1)}"}}] : [];
    }}"""
    checker = Volunteer(filming, api, "checker-1", secure=True, script=detector)
    checker.go_offline()
    checker.tap("Camera")
    checker.sees("answer-1")
    checker.sees("Team 3")


@pytest.mark.parametrize("filming", ["slip-at-the-edge.mjpeg"], indirect=True)
def test_the_server_reads_the_whole_viewfinder_for_a_detector_that_finds_nothing(api, filming):
    detector = """window.BarcodeDetector = class {
        static getSupportedFormats = async () => ["qr_code"];
        detect = async () => [];
    }"""
    checker = Volunteer(filming, api, "checker-1", secure=True, script=detector)
    checker.tap("Camera")
    checker.sees("Right answer")
    checker.go_offline()
    expect(checker.page.locator(".keypad")).to_be_visible()


def test_a_desk_reloads_with_no_server_and_keeps_the_screen_awake(
    redis_url, contest_id, tmp_path, at
):
    awake = "if (isSecureContext) navigator.wakeLock.request = async (kind) => (window.lock = kind)"
    keys = create_contest(redis_url, sample_setup(contest_id))
    with web_server(redis_url, tmp_path / "log") as web, api_at(web.url, contest_id, keys) as api:
        api.do("start_clock")
        checker = at(api, "checker-1", secure=True, script=awake)
        checker.waits_for("navigator.serviceWorker.controller && window.lock === 'screen'")
    checker.check(1, 1, then=KEPT)
    checker.page.context.new_cdp_session(checker.page).send("Network.clearBrowserCache")
    checker.page.reload()
    checker.check(1, 2, then=KEPT)
    checker.sees("2 waiting", ".link")
