import pytest

from contest.events.setup import Desks
from tests.support.disputes import PLACE, cli, grid
from tests.support.hall import CASES, sample_setup
from tests.support.processes import create_contest

WHY = ("--reason", "from paper")


@pytest.fixture
def typed(tmp_path):
    def write(sheets):
        blocks = [[f"team {team} sheet {sheet}", *rows] for (team, sheet), rows in sheets.items()]
        path = tmp_path / "sheets.txt"
        path.write_text("\n\n".join(map("\n".join, blocks)))
        return path

    return write


def draw(api, team):
    api.do("check_answer", team=team, problem=1, correct=True)
    return api.do("draw_piece", team=team, problem=1, row=1, **PLACE)


def test_each_difference_is_reported_and_waits_for_review(api, chief, typed):
    seq, _, _ = (draw(api, team) for team in (1, 2, 3))
    path = typed({(1, 1): grid("12.45"), (2, 1): grid("1234")})
    result = chief("paper-check", path, "--yes")
    assert result.out.splitlines()[:4] == [
        "Team 1, sheet 1 differs in 2 cells: 16 points on paper, 16 in the log.",
        f"  row 1, column 3: paper empty, log 3 (seq {seq})",
        "  row 1, column 5: paper 5, log empty",
        "Paper check of 2 sheets. Differing, for the review list: 1."
        " Drawn on and never typed (team/sheet): 3/1.",
    ]
    assert [(i["kind"], i["team"]) for i in api.get("/review").json()["items"]] == [
        ("paper_difference", 1)
    ]
    again = chief("paper-check", path, "--json")
    assert (again.status, again.json()["outcomes"]) == (0, [])
    assert [len(sheet["cells"]) for sheet in again.json()["sheets"]] == [2, 0]
    assert chief("adopt", 1, 1, *WHY, "--yes").status == 0
    assert api.get("/teams/1").json()["sheets"][0]["grid"] == grid("12.45")


def test_adopting_all_leaves_what_the_chief_has_settled_for_the_log(api, chief, typed):
    path = typed({(1, 1): grid("1"), (2, 1): grid("12"), (3, 1): grid("123")})
    checks = chief("paper-check", path, "--yes", "--json").json()["outcomes"]
    api.do("mark_reviewed", seq=checks[1]["seq"], reason="only a sketch")
    assert chief("adopt", "--all", *WHY, "--yes").status == 0
    assert [row["score"] for row in api.get("/standings").json()["standings"]] == [9, 1, 0]


def test_a_paper_that_breaks_the_rule_is_recorded_but_stops_every_adoption(api, chief, typed):
    path = typed({(1, 1): grid("1"), (2, 1): grid("5.5")})
    result = chief("paper-check", path, "--adopt", *WHY, "--yes")
    assert (result.status, api.get("/standings").json()["seq"]) == (1, 2)
    assert "row 1, column 1; row 1, column 3" in result.out
    assert chief("paper-check", path, "--yes").status == 0
    assert len(api.get("/review").json()["items"]) == 2


def test_every_mistyped_heading_is_named_and_nothing_is_recorded(api, chief, typed):
    result = chief("paper-check", typed({(1, 1): grid(), (2, 51): grid(), (9, 1): grid()}), "--yes")
    assert (result.status, api.get("/standings").json()["seq"]) == (2, 2)
    assert "line 12: team 2 cannot have a sheet 51" in result.err
    assert "line 23: there is no team 9" in result.err


@pytest.mark.parametrize("clock", [[], ["start"], ["start", "end", "close"]])
def test_a_hall_with_no_stations_and_no_server_is_scored_in_one_command(
    redis_url, contest_id, typed, monkeypatch, clock
):
    monkeypatch.setenv("CONTEST_REDIS_URL", redis_url)
    no_desks = Desks(checkers=0, swappers=0, drawers=0)
    create_contest(redis_url, sample_setup(contest_id, desks=no_desks))
    for step in clock:
        assert cli("chief", step, contest_id, "--yes").status == 0
    printed = (CASES / "worked-example/grids.txt").read_text().split()
    sheets = {(1, 1): printed[:9], (1, 2): printed[9:]}
    path = typed(sheets | {(2, sheet): grid("12") for sheet in (8, 1, 2, 3, 4, 5, 7)})
    result = cli("chief", "paper-check", contest_id, path, "--adopt", *WHY, "--yes")
    assert result.status == 0
    assert "row 1" not in result.out
    audit = cli("audit", contest_id, "--json").json()
    assert [(team["score"], len(team["sheets"])) for team in audit["teams"]] == [
        (4101, 4),
        (7 * 4, 8),
        (0, 4),
    ]
    assert audit["ok"]
    assert cli("chief", "review", contest_id, "--json").json()["items"] == []
