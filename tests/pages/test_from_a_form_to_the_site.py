"""A teacher's whole contest in a browser. The only command is `serve`."""

import re
from zipfile import ZipFile

import pytest
from playwright.sync_api import expect

from contest.store.admin_key import admin_key
from tests.support.axe import axe_faults
from tests.support.browser import LAPTOP
from tests.support.chief import Chief
from tests.support.pdf import qr_codes, text
from tests.support.processes import on_store
from tests.support.serving import api_at, embedded_url, serve

FORM = """Časová značka,E-mailová adresa,Název týmu,Škola,Kam přijedete?,Jména žáků,Kdo hraje za
1.5.2027 10:00,ucitel@example.org,<b>Žížaly</b>,ZŠ Zelená,Praha,"Anna Malá, Petr Velký",mladší
1.5.2027 10:05,ucitel@example.org,Krtci,ZŠ Zelená,Praha,"Jan Tichý",starší
1.5.2027 11:00,reditel@example.org,,ZŠ Bílá,Brno,"Eva Rychlá",mladší
"""
PROBLEMS = "Číslo\tVýsledek\tZadání\n" + "".join(
    f"{n}\t{n * n}\tKolik je ${n}^2$?\n" for n in range(1, 13)
)
PASTE = """(input, text) => {
  const clipboardData = new DataTransfer();
  clipboardData.setData("text/plain", text);
  input.dispatchEvent(new ClipboardEvent("paste", { clipboardData }));
}"""


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    data = tmp_path_factory.mktemp("teacher") / "data"
    with serve(data) as server:
        server.data = data
        server.link = f"{server.url}/new#{on_store(embedded_url(data), admin_key)}"
        yield server


def choose_teams(page, content):
    file = {"name": "Přihlášky (Odpovědi).csv", "mimeType": "text/csv", "buffer": content.encode()}
    page.locator("[name=teams]").set_input_files(file)


def set_up(page, game):
    page.get_by_label("Title").fill(f"Jarní MaSo {game}")
    page.get_by_role("radio", name=game).check()
    choose_teams(page, FORM)
    page.locator(".paste").last.evaluate(PASTE, PROBLEMS)
    expect(page.locator("tr:has(th:text-is('4')) .note.bad")).to_contain_text("name")
    expect(page.get_by_role("button", name="Create the contest")).to_be_disabled()
    page.locator("[name='columns.category']").select_option("Kdo hraje za")
    page.locator("[name='columns.site']").select_option("Kam přijedete?")
    choose_teams(page, FORM.replace(",,", ",Sovy,"))  # The choices outlast the file.
    page.get_by_label("Place and date for Brno").fill("V Brně")
    page.get_by_label("Where the results").fill("https://example.org/maso/")
    expect(page.locator(".said")).to_have_attribute("aria-busy", "false")
    for said in ("Brno: 1 team", "No faults", "pages to print", "a team waits about"):
        expect(page.locator("main")).to_contain_text(said)
    expect(page.locator(".slip")).not_to_have_js_property("naturalWidth", 0)
    assert axe_faults(page) == []
    page.get_by_role("button", name="Create the contest").click()
    expect(page.locator("main")).to_contain_text("Keep the link to this page")
    return re.search(r"/c/([\w-]+)/chief[^#]*#(.+)", page.url).groups()


@pytest.mark.parametrize("game", ["Sudoku", "No game"])
def test_from_a_forms_export_to_the_verified_site(served, game, devices, tmp_path):
    contest, key = set_up(devices.open(served.link, LAPTOP), game)
    with api_at(served.url, contest, {"chief": key}) as api:
        chief = Chief(devices, api)
        chief.sees("Still missing: 3")
        chief.tab("setup")
        chief.page.get_by_label("Minutes of play").fill("60")
        chief.sees("Minutes of play 90m -> 60m")
        chief.click("Make these changes")
        chief.sees("60:00", ".rooms")

        chief.rule("Start")
        for team in (1, 3):
            api.do("check_answer", team=team, problem=1, correct=True)
        if game == "Sudoku":
            draw = {"team": 3, "problem": 1, "sheet": 1, "row": 1, "column": 1, "rotation": 0}
            assert any(api.send("draw_piece", **draw | {"row": n}).json()["ok"] for n in (1, 2, 3))
        api.do("adjust_score", team=3, points=2, reason="A misprint")
        chief.rule("End play")
        chief.rule("Close all desks")
        api.do("finalise", reason="No time for the papers")
        chief.tab("documents")
        chief.choose(kind="Website with the results")
        chief.click("Make it")
        chief.sees("The prize-giving has not reached the whole table")
        api.http.post("/reveal", json={"top": 0, "table": True}, headers=api.headers("chief"))
        chief.click("Make it")
        chief.sees("The log makes this public: “A misprint”")
        chief.page.get_by_label("These texts may be public").check()
        with chief.page.expect_download() as download:
            chief.click("Download", "main")
        ZipFile(download.value.path()).extractall(tmp_path)
        diplomas = chief.document(kind="Diplomas")

    assert "Eva Rychlá" in text(diplomas)
    assert text(diplomas).count("V Brně") == 1
    stored = b"".join(p.read_bytes() for p in served.data.rglob("*") if p.is_file())
    assert b"Krtci" in stored
    assert b"@example.org" not in stored
    published = "".join(p.read_text() for p in tmp_path.rglob("*") if p.is_file())
    assert not re.search("Anna|Tichý|Rychlá", published)

    site = devices.open((tmp_path / "index.html").as_uri(), LAPTOP, secure=True)
    site.get_by_role("searchbox").fill("zizaly")
    expect(site.locator(".ranking a:visible").first).to_have_text("<b>Žížaly</b>")
    assert axe_faults(site) == []
    site.goto((tmp_path / "teams/3.html").as_uri())
    assert axe_faults(site) == []
    expect(site.locator(".places")).to_contain_text("1st place Brno")

    [link], *_ = qr_codes(diplomas)
    verifier = link.replace("https://example.org/maso", tmp_path.as_uri())
    log = tmp_path / "log.jsonl"
    site.goto(verifier)
    site.locator("[type=file]").set_input_files(log)
    expect(site.locator("#verdict.good")).to_be_visible()
    assert axe_faults(site) == []
    log.write_bytes(log.read_bytes().replace(b'"points":2', b'"points":3'))
    site.goto(verifier)
    site.locator("[type=file]").set_input_files(log)
    expect(site.locator("#verdict.bad")).to_be_visible()


@pytest.mark.parametrize("game", range(4))
def test_every_game_starts_from_its_samples_in_czech(served, game, devices):
    page = devices.open(served.link, LAPTOP, language="cs")
    page.locator("[name=title]").fill(f"Ukázka {game}")
    page.locator("[name=game]").nth(game).check()
    for sample in page.get_by_role("button", name="Použít ukázku").all():
        sample.click()
    page.locator("[name='rules.hand']").fill("sedm")
    expect(page.locator(".said .bad")).to_contain_text('Příkladů na začátku = "sedm"')
    page.locator("[name='rules.hand']").fill("7")
    page.get_by_role("button", name="Založit soutěž").click()
    expect(page.locator("main")).to_contain_text("Odkaz na tuto stránku si uschovejte")
    page.locator("[data-tab=setup]").click()
    page.locator("[name=title]").fill("Jiná")
    expect(page.locator(".said .good")).to_have_text(
        [f"Nastavení Název „Ukázka {game}“ -> „Jiná“."]
    )
