import json
import stat
from pathlib import Path

import pytest

from contest.cli import run
from contest.hosting import addresses
from tests.support import pdf
from tests.support.finish import award
from tests.support.hall import Hall, sample_setup
from tests.support.processes import create_contest
from tests.support.statements import own_pdf


@pytest.fixture
def contest(tmp_path, monkeypatch, redis_url, capsys):
    """Runs a command in a folder that holds a sample contest's files and `day.jsonl`."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("CONTEST_REDIS_URL", redis_url)

    def command(line, status=0):
        assert run(line.split()) == status, capsys.readouterr()
        return capsys.readouterr()

    command("init --teams 2 --problems 8")
    hall = Hall()
    award(hall, 10, 20)
    hall.export(Path("day.jsonl"))
    return command


def test_a_contest_file_gives_all_but_the_desk_cards(contest):
    printed = contest("print contest.toml --json")
    pages = {file["name"]: file["pages"] for file in json.loads(printed.out)["files"]}
    assert pages == {path.name: len(pdf.texts(path)) for path in Path("pack").iterdir()}
    assert list(pages)[:2] == ["00-guide.pdf", "kits.pdf"]
    assert "desks.pdf" not in pages
    assert "create the contest" in printed.err


def test_desk_cards_point_to_this_machine_and_are_private(
    contest, contest_id, redis_url, monkeypatch
):
    keys = create_contest(redis_url, sample_setup(contest_id))
    monkeypatch.setattr(
        addresses, "hall_addresses", lambda: [addresses.HallAddress("wifi", "10.0.0.7")]
    )
    assert contest(f"print {contest_id} --only desks").err == ""
    link = f"http://10.0.0.7:8000/c/{contest_id}/desk#{keys['checker-1']}"
    assert pdf.qr_codes("pack/desks.pdf")[1] == [link]
    assert stat.S_IMODE(Path("pack/desks.pdf").stat().st_mode) == 0o600
    monkeypatch.setattr(addresses, "hall_addresses", list)
    assert "loopback" in contest(f"print {contest_id} --only desks").err


def test_one_teams_pages_replace_nothing_and_outdated_files_are_named(contest):
    Path("pack").mkdir()
    Path("pack/cards-part-2.pdf").touch()
    assert contest("print contest.toml --only cards --team 2").err == ""
    assert (
        "holds cards-part-2.pdf from an earlier" in contest("print contest.toml --only cards").err
    )
    assert [len(pdf.texts(f"pack/{name}.pdf")) for name in ("cards", "cards-team-2")] == [2, 1]


def test_results_rank_a_live_contest_with_an_exported_one(contest, contest_id, redis_url):
    create_contest(redis_url, sample_setup(contest_id, teams=["Žížaly"]))
    assert "not final" in contest(f"results {contest_id} day.jsonl --out all.CSV").err
    lines = Path("all.CSV").read_text("utf-8-sig").splitlines()
    assert [line.split(",")[2] for line in lines] == [
        "name",
        "Team 2",
        "Team 1",
        "Žížaly",
        "Team 3",
    ]


def test_pupils_names_come_from_the_store_or_the_contest_file(contest, contest_id, redis_url):
    create_contest(redis_url, sample_setup(contest_id), {1: "Šárka"})
    Path("teams.csv").write_text("number,name,members\n1,A,Jiří\n", "utf-8")
    for kind in ("diplomas", "take-home"):
        contest(f"{kind} {contest_id} --teams 1")
        assert "Šárka" in pdf.text(f"{kind}.pdf")
        contest(f"{kind} day.jsonl --teams 1 --names contest.toml")
        assert "Jiří" in pdf.text(f"{kind}.pdf")
    assert "not being printed" in contest(f"diplomas {contest_id} --names contest.toml", 2).err


def test_take_home_pages_rank_across_sites_and_names_come_from_each_sites_file(contest):
    brno = Hall(contest_id="brno")
    award(brno, 15, 30)
    brno.export(Path("brno.jsonl"))
    for site, pupil in (("sample", "Jiří"), ("brno", "Šárka")):
        Path(f"{site}.csv").write_text(f"number,name,members\n1,A,{pupil}\n", "utf-8")
        lines = f'id = "{site}"\nteams = "{site}.csv"\nproblems = "problems.csv"\n'
        Path(f"{site}.toml").write_text(lines)
    line = "take-home day.jsonl brno.jsonl --teams 1 --names sample.toml brno.toml"
    contest(line)
    praha, _, moravia, _ = pdf.texts("take-home.pdf")
    assert "Jiří 10 points 4th place" in praha
    assert "Šárka 15 points 3rd place" in moravia
    contest(f"{line} --site brno")
    assert pdf.texts("take-home.pdf")[0] == moravia


def test_a_created_contest_prints_its_stored_pdfs_and_design_by_room(contest, contest_id):
    contest(f"init rooms --id {contest_id} --teams 2 --problems 8 --rooms 2")
    file = Path("rooms/contest.toml")
    Path("rooms/own.pdf").write_bytes(own_pdf("Solution", 8))
    design = '[diplomas]\ndate = "In Prague"\n'
    file.write_text(f'solutions = "own.pdf"\n{file.read_text("utf-8")}\n{design}', "utf-8")
    contest(f"create {file}")
    Path("rooms/own.pdf").unlink()
    printed = json.loads(contest(f"print {contest_id} --room M2 --only answers --json").out)
    assert [file["name"] for file in printed["files"]] == ["room-M2/answers.pdf"]
    assert "Solution 8." in pdf.text("pack/room-M2/answers.pdf")
    contest(f"diplomas {contest_id}")
    assert "In Prague" in pdf.text("diplomas.pdf")


@pytest.mark.parametrize("kind", ["results", "diplomas", "take-home", "statistics"])
def test_nothing_is_printed_from_a_changed_log(contest, kind):
    log = Path("day.jsonl")
    log.write_bytes(log.read_bytes().replace(b'"points":20', b'"points":90'))
    assert "day.jsonl: The log is faulty at seq 4" in contest(f"{kind} {log} --out a.pdf", 1).err
    assert not Path("a.pdf").exists()


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("print nobody", "no contest 'nobody'"),
        ("print missing.toml", "missing.toml"),
        ("print contest.toml --only desks", "Desk cards hold keys"),
        ("print contest.toml --only posters", "posters"),
        ("print contest.toml --teams 9", "no team 9"),
        ("print contest.toml --teams 1-999999999", "--teams takes"),
        ("print contest.toml --room M9", "no room 'M9'"),
        ("take-home day.jsonl --site brno", "There is no site 'brno'"),
        ("print contest.toml --teams one", "--teams takes"),
        ("print contest.toml --out pack.pdf", "Name a folder"),
        ("results --out a.csv", "Name a contest"),
        ("results nobody --out a.csv", "no contest named 'nobody'"),
        ("results day.jsonl --out a.docx", "must end in .pdf or .xlsx"),
        ("results day.jsonl --out nowhere/a.csv", "no folder"),
        ("results day.jsonl --out teams.csv", "is an input"),
        ("results teams.csv --out a.csv", "not a contest's log"),
        ("diplomas day.jsonl --out a.csv", "must end in .pdf"),
        ("diplomas day.jsonl --top 0", "--top"),
        ("take-home day.jsonl --teams 9", "no team 9"),
    ],
)
def test_bad_input_is_named_and_nothing_is_written(contest, line, cause):
    def files():
        return {path: path.is_file() and path.read_bytes() for path in Path().iterdir()}

    before = files()
    assert cause in contest(line, 2).err
    assert files() == before
