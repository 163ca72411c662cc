import pytest

from contest.cli.chief import COMMANDS
from contest.errors import LogUnavailableError
from contest.referee.live import Referee
from tests.support.disputes import PLACE, TWO_OF_EACH, cli

WHY = ("--reason", "a dispute")


@pytest.fixture
def api(new_api):
    api = new_api(desks=TWO_OF_EACH)
    api.do("start_clock")
    return api


def earn_and_draw(api, team, problem):
    check = api.do("check_answer", team=team, problem=problem, correct=True)
    return check, api.do("draw_piece", team=team, problem=problem, row=problem, **PLACE)


def scores(api):
    return {row["team"]: row["score"] for row in api.get("/standings").json()["standings"]}


def last_seq(api):
    return api.get("/standings").json()["seq"]


def test_a_correction_is_previewed_and_recorded_only_once_confirmed(api, chief):
    _, draw = earn_and_draw(api, 1, 1)
    for answer, flags, status in (
        (b"n\n", [], 1),
        (b"\n", [], 1),
        (b"", [], 2),
        (b"y", ["--preview"], 0),
    ):
        result = chief("undo", draw, *WHY, *flags, input=answer)
        assert (result.status, last_seq(api)) == (status, draw)
        assert "1  16 -> 0  1       Team 1" in result.out
        assert "2  0        2 -> 1  Team 2" in result.out
    result = chief("undo", draw, *WHY, input=b"y\n")
    assert (result.status, scores(api)[1]) == (0, 0)
    assert result.out.endswith(f"Recorded as seq {draw + 1}.\n")


def test_json_is_all_that_is_printed_even_when_it_asks(api, chief):
    result = chief("adjust", 2, -50, *WHY, "--json", input=b"yes\n")
    assert result.json() == {
        "ok": True,
        "recorded": True,
        "outcomes": [{"ok": True, "seq": 3}],
        "changes": [{"team": 2, "score": [0, -50], "rank": [1, 3]}],
    }
    assert "0 -> -50" in result.err


def test_a_ruling_that_would_be_refused_is_explained_and_not_sent(api, chief):
    check, draw = earn_and_draw(api, 1, 1)
    result = chief("undo", check, *WHY, "--yes")
    assert (result.status, last_seq(api)) == (1, draw)
    assert f"They are seq {draw}. With --with-dependents" in result.out
    assert chief("undo", check, *WHY, "--with-dependents", "-y").status == 0
    assert scores(api)[1] == 0


def test_the_chief_is_asked_again_if_the_effect_grows_meanwhile(api, chief):
    check = api.do("check_answer", team=1, problem=1, correct=True)

    class SlowChief:
        asked = 0

        def readline(self, _):
            self.asked += 1
            if self.asked == 1:
                api.do("draw_piece", team=1, problem=1, row=1, **PLACE)
            return "y\n" if self.asked == 1 else "n\n"

    result = chief("undo", check, *WHY, "--with-dependents", input=SlowChief())
    assert (result.status, scores(api)[1]) == (1, 16)
    assert "16 -> 0" in result.out


def test_a_lost_reply_does_not_double_a_ruling(api, chief, monkeypatch):
    submit, losses = Referee.submit_all, [LogUnavailableError("The reply was lost.")]

    async def lossy(*arguments, **options):
        outcome = await submit(*arguments, **options)
        if losses:
            raise losses.pop()
        return outcome

    monkeypatch.setattr(Referee, "submit_all", lossy)
    assert chief("adjust", 1, 10, *WHY, "--yes").status == 0
    assert (scores(api)[1], losses) == (10, [])


def test_an_amendment_changes_only_what_is_named(api, chief):
    draw = api.do("draw_piece", team=1, problem=1, row=1, vouch=["on_paper"], **PLACE)
    assert chief("amend", draw, "--column", -1, *WHY, "--yes").status == 0
    assert api.get("/teams/1").json()["sheets"][0]["grid"][0] == "34......."
    elsewhere = chief("amend", draw + 1, "--team", 2, *WHY, "--yes")
    assert (elsewhere.status, "the vouch on_paper" in elsewhere.out) == (1, True)
    assert chief("amend", draw + 1, "--team", 2, "--on-paper", *WHY, "--yes").status == 0
    assert scores(api) == {1: 0, 2: 4, 3: 0}


def test_the_other_corrections_reach_the_server(api, chief):
    api.do("check_answer", team=1, problem=1, correct=True)
    refused = api.send("draw_piece", "drawer-2", team=1, problem=1, row=1, **PLACE).json()["seq"]
    assert chief("overrule", refused, *WHY, "--yes").status == 0
    assert chief("disqualify", 1, *WHY, "--yes").status == 0
    assert api.get("/standings").json()["standings"][-1]["rank"] is None
    assert chief("reinstate", 1, *WHY, "--yes").status == 0
    assert api.get("/standings").json()["standings"][0]["score"] == 16
    sent = '{"type": "check_answer", "team": 3, "problem": 2, "correct": true}'
    assert chief("send", sent, "--yes").status == 0
    assert api.get("/teams/3").json()["solved"] == [2]


def test_the_clock_runs_from_a_pause_to_final_results(api, chief):
    unconfirmed = api.do("draw_piece", team=1, problem=1, row=1, vouch=["on_paper"], **PLACE)

    def phase_after(*arguments, status=0):
        assert chief(*arguments).status == status
        return api.get("/clock").json()["phase"]

    assert phase_after("pause") == "paused"
    left_ms = chief("status", "--json").json()["remaining_ms"]
    assert phase_after("extend", "-1m30s", "--yes") == "paused"
    assert api.get("/clock").json()["remaining_ms"] == left_ms - 90_000
    assert phase_after("resume") == "running"
    assert phase_after("end", status=2) == "running"
    assert phase_after("end", "--yes") == phase_after("close", "drawer-1", "--yes") == "last_call"
    assert "drawer-1" not in chief("status").out
    assert phase_after("close", "--yes") == phase_after("finalise", "--yes", status=1) == "closed"
    assert f"{unconfirmed}     1  unconfirmed  Draw of piece 1" in chief("review").out
    assert chief("review", "--json").json() == api.get("/review").json()
    assert chief("mark-reviewed", unconfirmed, *WHY, "--yes").status == 0
    assert phase_after("finalise", "--yes") == "final"
    assert phase_after("reopen", "--yes") == "closed"


def test_alerts_name_the_checks_to_amend(api, chief):
    for team in (1, 2, 3):
        api.do("check_answer", team=team, problem=1, correct=False, answer="-7")
    assert "teams 1-3; seq 3, 4, 5" in chief("alerts").out
    assert chief("alerts", "--json").json() == api.get("/alerts").json()


def test_teams_desks_and_answers_change_during_play(api, chief):
    for arguments in (
        ("add-team", 9, "Pozdní sběr", "--school", "ZŠ"),
        ("rename-team", 1, "=1+1"),
        ("withdraw-team", 2),
        ("move-teams", "1-3,9", "drawer-2"),
        ("move-problems", "1", "checker-2"),
        ("correct-answer", 1, "-3/4"),
    ):
        assert chief(*arguments, "--yes").status == 0
    setup = api.get("/setup").json()
    assert [(t["name"], t["drawer"]) for t in setup["teams"][::3]] == [
        ("=1+1", "drawer-2"),
        ("Pozdní sběr", "drawer-2"),
    ]
    assert (setup["problems"][0]["answer"], setup["problems"][0]["checker"]) == (
        "-3/4",
        "checker-2",
    )
    assert list(scores(api)) == [1, 3, 9]


def test_rooms_practise_and_then_each_runs_its_own_clock(new_api, redis_url, monkeypatch):
    monkeypatch.setenv("CONTEST_REDIS_URL", redis_url)
    api = new_api(rooms=["M1", "M2", "Brno 2"])

    def chief(command, *arguments):
        return cli("chief", command, api.id, *arguments, "--yes")

    def rooms():
        return [(room["phase"], room["remaining_ms"]) for room in api.get("/clock").json()["rooms"]]

    assert chief("start-practice").status == chief("start").status == 0
    assert "PRACTICE, running" in cli("chief", "status", api.id).out
    assert chief("end-practice").status == chief("start", "--room", "M1").status == 0
    assert chief("pause").out.splitlines()[1].startswith("  Afterwards in M1: paused")
    assert "Name one with --room: M1, M2, Brno 2." in chief("start", "--room", "Brno").out
    assert chief("set-time", "83m", "--room", "M1").status == 0
    assert rooms() == [("paused", 83 * 60_000), *[("ready", 90 * 60_000)] * 2]
    reached = [line.split(":")[0] for line in chief("start", "--preview").out.splitlines()[1:-1]]
    assert reached == ["  Afterwards in M2", "  Afterwards in Brno 2"]


def test_a_wrong_key_is_settled_and_a_flawed_problem_voided(api, chief):
    for team, answer in ((1, "7"), (2, "7"), (3, "8")):
        api.do("check_answer", team=team, problem=1, correct=False, answer=answer)
    api.do("swap_problem", team=2, problem=1, solved=False)
    assert "4     2  wrong   given up  7" in chief("checks", 1).out
    assert "no wrong check of problem 2" in chief("accept-answers", 2, "1", *WHY).err
    settled = chief("accept-answers", 1, "1-2", "--answer", "7", "--others-stand", *WHY, "--yes")
    assert "The give-up becomes a solved swap for team 2." in settled.out
    assert [api.get(f"/teams/{n}").json()["solved"] for n in (1, 2, 3)] == [[1], [1], []]
    assert api.get("/alerts").json()["alerts"] == []
    voided = chief("void", 1, "--award", *WHY, "--yes").out
    assert "1 team holds it unsolved: 3.\n2 teams have solved it: 1, 2." in voided
    assert "Stamped, and not solved in the log: 5." in chief("check-card", 3, "5", "--yes").out
    assert api.get("/teams/3").json()["solved"] == [1]
    assert chief("unvoid", 1, *WHY, "--yes").status == 0
    assert api.get("/teams/3").json()["solved"] == []


def test_a_lone_category_and_a_taken_name_are_warned_of_before_the_question(api, chief):
    result = chief("edit-team", 1, "--name", "Team 2", "--category", "mladsi", input=b"n\n")
    assert [line[:8] for line in result.out.splitlines()].count("Warning:") == 2
    assert (result.status, last_seq(api)) == (1, 2)
    mended = chief("correct-problem", 1, "--piece", "12|34", "--yes")
    assert f"contest print {api.id} --only cards pieces" in mended.out


def test_a_replaced_key_stops_working_and_its_stream_ends(api, chief):
    with api.follow("/desks/drawer-1", "drawer-1") as stream:
        next(stream)
        assert chief("replace-key", "drawer-1", "--preview", "--json").json()["key"] is None
        key = chief("replace-key", "drawer-1", "--yes", "--json").json()["key"]
        assert list(stream) == []
    assert api.get("/setup", "drawer-1").status_code == 401
    api.keys["drawer-1"] = key
    assert api.get("/setup", "drawer-1").json()["desk"] == "drawer-1"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["undo", 3], "--reason"),
        (["undo", 3, "--reason", " "], "reason"),
        (["adjust", 1, 10**12, *WHY], "points"),
        (["amend", 3, *WHY], "Name what to change"),
        (["amend", 2, "--correct", *WHY], "not an accepted entry"),
        (["amend", 3, "--row", 2, *WHY], "has no row"),
        (["amend", 3, "--answer", "9" * 1001, *WHY], "length <= 1000"),
        (["add-team", 0, "Late"], "$.team"),
        (["replace-key", ""], "$.desk"),
        (["extend", "5"], "not a duration"),
        (["extend", "0s"], "not by 0"),
        (["move-teams", "1-999999999", "drawer-1"], "such as 1-10,25"),
        (["rename-team", 1, "\udcff"], "Malformed"),
        (["send", "[1]"], "Malformed"),
        (["send", '{"type": "dance"}'], "Malformed"),
        (["adopt", 1, *WHY], "or pass --all"),
    ],
)
def test_bad_input_is_named_and_records_nothing(api, chief, arguments, cause):
    seq = api.do("check_answer", team=1, problem=1, correct=False)
    result = chief(*arguments, "--yes")
    assert (result.status, last_seq(api)) == (2, seq)
    assert cause in result.err


def test_the_help_lists_every_command():
    listed = cli("chief", "--help").out
    names = [function.__name__ for functions in COMMANDS.values() for function in functions]
    assert all(name.replace("_", "-") in listed for name in names)
