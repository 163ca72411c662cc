"""From a form's export that names only a town, to door lists and each site's diplomas."""

import csv

import pytest

from tests.support.pdf import text, texts
from tests.support.processes import run_contest

CONTEST = """
id = "{id}"
game = "none"
teams = "teams.csv"
problems = "problems.csv"
rooms.M1 = {{site = "Praha", capacity = 2}}
rooms.M2 = {{site = "Praha", capacity = 2}}
rooms.B1 = {{site = "Brno", capacity = 3}}
[diplomas]
date = "Praha, 1 May"
[diplomas.sites.Brno]
date = "Brno, 2 May"
"""
TEAMS = """number;name;school;Město
1;Alfa;ZŠ Zelená;Praha
2;Beta;ZŠ Zelená;Praha
3;Gama;ZŠ Bílá;Brno
4;Delta;ZŠ Červená;Praha
5;Epsilon;ZŠ Bílá;brno
"""
POINTS = {1: 50, 2: 40, 3: 30, 4: 20, 5: 10}


@pytest.fixture
def contest(tmp_path, redis_url, contest_id, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "contest.toml").write_text(CONTEST.format(id=contest_id))
    (tmp_path / "teams.csv").write_text(TEAMS)
    (tmp_path / "problems.csv").write_text("number;text\n1;One\n2;Two\n")

    def run(*args):
        result = run_contest(*args, CONTEST_REDIS_URL=redis_url)
        assert result.returncode == 0, result.stderr

    run("create", "contest.toml")
    return run


def test_each_site_gets_its_lists_its_places_and_its_date(contest, contest_id, tmp_path):
    contest("print", contest_id, "--only", "lists")
    door = text((tmp_path / "pack/room-B1/door.pdf").read_bytes())
    assert [name in door for name in ("Gama", "Epsilon", "Alfa")] == [True, True, False]
    praha, brno = texts((tmp_path / "pack/entrance.pdf").read_bytes())
    assert praha.index("ZŠ Červená") < praha.index("ZŠ Zelená")
    assert "ZŠ Bílá Gama 3 B1" in " ".join(brno.split())
    assert "B1, checker 1" in texts((tmp_path / "pack/volunteers.pdf").read_bytes())[1]

    contest("chief", "start", contest_id, "--yes")
    for team, points in POINTS.items():
        contest("chief", "adjust", contest_id, str(team), str(points), "--reason", "x", "--yes")
    contest("results", contest_id, "--site", "brno", "--out", "brno.csv")
    with (tmp_path / "brno.csv").open(encoding="utf-8-sig") as file:
        rows = [(row["rank"], row["name"], row["site"]) for row in csv.DictReader(file)]
    assert rows == [("1", "Gama", "Brno"), ("2", "Epsilon", "Brno")]

    contest("diplomas", contest_id, "--site", "Brno")
    first, second = texts((tmp_path / "diplomas.pdf").read_bytes())
    parts = ("Gama", "1st place", "2 teams", "Brno, 2 May")
    assert [part for part in parts if part not in first] == [], first
    assert "2nd place" in second
    contest("diplomas", contest_id)
    pages = texts((tmp_path / "diplomas.pdf").read_bytes())
    assert ["Brno, 2 May" in page for page in pages] == [False, False, True, False, True]
    assert "3rd place" in pages[2]

    contest("take-home", contest_id, "--room", "B1")
    assert "1st place" in texts((tmp_path / "take-home.pdf").read_bytes())[0]
