"""The routes that only a desk's page uses: its one file, presence, and the scan."""

import io
import re
import threading
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest
import segno
from PIL import Image

from contest.pages.single_page import single_page
from contest.web.routes.presence import MAX_DEVICES
from contest.web.routes.scan import MAX_FRAME_BYTES, MAX_FRAME_SIDE
from tests.support.processes import wait_until
from tests.support.threaded import threaded_server


def report(api, device, waiting=0, **more):
    body = {"device": device, "waiting": waiting, **more}
    return api.http.post("/presence", json=body, headers=api.headers("checker-1")).json()


def picture(side, format="JPEG"):
    code, frame = io.BytesIO(), io.BytesIO()
    segno.make_qr("0070017").save(code, kind="png")
    Image.open(code).convert("L").resize((side, side), 0).save(frame, format)
    return frame.getvalue()


def test_a_desks_page_needs_no_other_file_to_start(api):
    page = httpx.get(f"{api.url}/c/{api.id}/desk", trust_env=False)
    assert re.findall(r'<(?:link|script)[^>]* (?:href|src)="[^"]*/([^"/]+)"', page.text) == [
        "icon.svg"
    ]
    assert "unsafe" not in page.headers["content-security-policy"]


def test_a_module_that_cannot_be_joined_is_named():
    page = b'<script type="module" src="/static/a.js"></script>'
    with pytest.raises(ValueError, match=r"a\.js cannot be joined into one page: export let n"):
        single_page("page", {"page": page, "a.js": b"export let n = 1;"})


def joined(module, importer='import * as all from "./b.js";'):
    page = b'<script type="module" src="/static/a.js"></script>'
    files = {"page": page, "a.js": importer.encode(), "b.js": module.encode()}
    return single_page("page", files).decode()


@pytest.mark.parametrize(
    "value",
    [
        "1",
        "f(1, (x = 2), [y, z], { u, v })",
        """"a, x = (" + 'b\\', y = ;'""",
        "`a, x = ${f(`, y = ${1};`, { z })} (`",
        "/[/(], x = ;/.test(a / 2)",
        "1 /* , x = ( */ // it's, y = 2;\n  + 2",
        "() => {\n  const x = 1, y = 2;\n}",
    ],
)
def test_every_name_of_an_exported_declaration_is_exported(value):
    module = f"export const A = {value},\n  B$ = 2;\nconst C = 3, D = 4;\n"
    assert "return { A, B$ };" in joined(module)


@pytest.mark.parametrize(
    "module", ["export const A = 1, { B } = c;", "export default function named() {}"]
)
def test_a_name_that_joining_would_lose_is_an_error(module):
    with pytest.raises(ValueError, match=r"b\.js cannot be joined"):
        joined(module)


def test_importing_what_is_not_exported_is_an_error():
    with pytest.raises(ValueError, match=r"a\.js cannot be joined.*b\.js does not export B"):
        joined("export const A = 1;", 'import { A, B as C } from "./b.js";')


def test_a_catalogues_text_cannot_end_the_script():
    page = b'<script type="module" src="/static/a.js"></script>'
    joined = single_page("page", {"page": page, "a.js": b'export default "</SCRIPT><!--";'})
    assert (joined.lower().count(b"</script"), joined.count(b"<!--")) == (1, 0)


def test_a_phone_that_reports_does_not_hide_a_silent_one(api):
    silent_since = report(api, "silent", waiting=3)["seen"]
    wait_until(lambda: report(api, "lively")["devices"][1]["seen"] > silent_since)
    desk = api.get("/presence").json()["desks"][0]
    assert (desk["seen"], desk["waiting"]) == (silent_since, 3)
    assert report(api, "silent", finished=True)["seen"] > silent_since


def test_a_desk_has_so_many_phones_and_one_that_holds_entries_is_kept(api):
    report(api, "holding", waiting=1)
    for n in range(2 * MAX_DEVICES):
        devices = report(api, f"phone-{n}")["devices"]
    assert (len(devices), devices[0]["device"]) == (MAX_DEVICES, "holding")


def test_a_lead_sees_its_own_rooms_desks(new_api):
    api = new_api(rooms=("M1", "M2"), teams=4)
    desks = api.get("/presence", "lead-2").json()["desks"]
    assert [each["desk"] for each in desks] == ["checker-2", "swapper-2", "drawer-2"]


def test_a_frame_is_read_within_its_limits(api):
    def scan(frame):
        reply = api.http.post("/scan", content=frame, headers=api.headers("checker-1"))
        return reply.json().get("codes", reply.status_code)

    whole = picture(MAX_FRAME_SIDE)
    assert scan(whole) == ["0070017"]
    assert scan(picture(8)) == []
    for bad in (picture(MAX_FRAME_SIDE + 1), picture(100, "PNG"), whole[:2000], whole[:20], b""):
        assert scan(bad) == 400
    assert scan(whole + bytes(MAX_FRAME_BYTES)) == 413


def test_a_progressive_frame_is_read_unless_it_repeats_its_scans(api):
    def scan(frame):
        return api.http.post("/scan", content=frame, headers=api.headers("checker-1"))

    Image.open(io.BytesIO(picture(320))).convert("RGB").save(
        out := io.BytesIO(), "JPEG", progressive=True
    )
    frame = out.getvalue()
    assert scan(frame).json() == {"codes": ["0070017"]}
    Image.new("L", (640, 640)).save(out := io.BytesIO(), "JPEG", progressive=True)
    start, marker, last_scan = out.getvalue()[:-2].rpartition(b"\xff\xda")
    assert scan(start + (marker + last_scan) * 30 + b"\xff\xd9").status_code == 400


def test_one_key_cannot_take_every_reader_of_frames(redis_url, monkeypatch):
    def read_codes(frame):
        if frame == b"slow":
            reading.set()
            go_on.wait()
        return []

    def scan(by, frame):
        return api.http.post("/scan", content=frame, headers=api.headers(by)).status_code

    reading, go_on = threading.Event(), threading.Event()
    monkeypatch.setattr("contest.web.routes.scan.read_codes", read_codes)
    with threaded_server(redis_url) as server, ThreadPoolExecutor(1) as pool:
        api = server.new_api()
        slow = pool.submit(scan, "checker-1", b"slow")
        try:
            wait_until(reading.is_set)
            assert [scan(by, b"quick") for by in ("checker-1", "swapper-1")] == [429, 200]
        finally:
            go_on.set()
        assert (slow.result(), scan("checker-1", b"quick")) == (200, 200)
