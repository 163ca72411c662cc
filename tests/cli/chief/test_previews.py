"""What the chief is told before confirming, and what can no longer be confirmed."""

import io

import pytest

from contest.cli.chief.reprinting import print_commands
from contest.printouts.outdated import fingerprint
from tests.support.disputes import cli
from tests.support.hall import CASES, Hall, body

WHY = ("--reason", "a dispute")


def last_seq(api):
    return api.get("/standings").json()["seq"]


def post(api, path, sent, **query):
    return api.http.post(path, json=sent, params=query, headers=api.headers("chief"))


def test_a_team_that_changes_category_is_seen_to_take_its_first_place(redis_url, monkeypatch):
    monkeypatch.setenv("CONTEST_REDIS_URL", redis_url)
    assert cli("create", CASES / "category-rank-preview" / "contest.toml").status == 0
    for team, points in ((2, 3), (1, 1)):
        cli("chief", "adjust", "cat", team, points, *WHY, "--yes")
    edit = ("chief", "edit-team", "cat", 2, "--category", "mladší", "--preview")
    lines = [" ".join(line.split()) for line in cli(*edit).out.splitlines()]
    assert "1 1 2 mladší 1 -> 2 Sovy" in lines
    assert "2 3 1 starší 1 -> mladší 1 Lišky" in lines
    assert cli(*edit, "--json").json()["changes"][0] == {
        "team": 1,
        "score": [1, 1],
        "rank": [2, 2],
        "category": ["mladší", "mladší"],
        "category_rank": [1, 2],
    }


def test_answers_accepted_after_the_end_get_one_warning_for_all_their_teams(api, chief):
    for team in (1, 3):
        api.do("check_answer", team=team, problem=1, correct=False)
    api.do("end_play")
    out = chief("accept-answers", 1, "1,3", *WHY, "--preview").out
    assert out.count("Warning:") == 1
    assert "Warning: Play is over, so teams 1, 3 can no longer draw" in out


def test_a_voiding_says_whether_it_is_awarded_and_can_be_awarded_later(api, chief):
    assert "No team gains it." in chief("void", 1, *WHY, "--yes").out
    awarded = chief("void", 1, *WHY, "--award", "--yes").out
    assert "3 teams gain the problem" in awarded
    assert "No team gains it." not in awarded


def test_a_refused_finalising_names_the_room(new_api, redis_url, monkeypatch):
    monkeypatch.setenv("CONTEST_REDIS_URL", redis_url)
    api = new_api(rooms=("M1", "Brno"))
    api.do("start_clock")
    for type in ("end_play", "close_desk"):
        api.do(type, room="M1")
    assert "not closed yet: Brno." in cli("chief", "finalise", api.id, "--yes").out


@pytest.mark.parametrize(
    ("statements", "commands"),
    [
        (None, ["contest print sample --only answers", "contest print sample --problems 1"]),
        ("a" * 64, []),
    ],
)
def test_a_corrected_text_is_printed_again_only_where_it_is_printed(statements, commands):
    hall = Hall(statements=statements)
    before, pack = hall.state.copy(), fingerprint(hall.state, "pack", {})
    hall.do("correct_problem", problem=1, text="1 + 1")
    assert print_commands(before, hall.state) == commands
    assert (fingerprint(hall.state, "pack", {}) != pack) == bool(commands)


@pytest.fixture
def practice(new_api):
    api = new_api()
    api.do("start_practice")
    return api


ADJUST = {"type": "adjust_score", "team": 1, "points": 5, "reason": "a try"}


@pytest.mark.parametrize("then", [["end_practice"], ["end_practice", "start_practice"]])
@pytest.mark.parametrize(
    ("path", "sent"),
    [
        ("/commands", body(**ADJUST)),
        ("/batches", {"commands": [body(**ADJUST)]}),
        ("/rulings", body(**ADJUST)),
        ("/rulings", body("save_team", team=1, members="A Try")),
    ],
)
def test_the_effect_of_a_preview_ends_with_its_practice(practice, path, sent, then):
    effect = post(practice, path, sent, preview=True).json()["effect"]
    seqs = [practice.do(type) for type in then]
    reply = post(practice, path, sent, effect=effect)
    assert (reply.json().get("code"), last_seq(practice)) == ("preview_outdated", seqs[-1])
    assert practice.get("/members").json() == {"members": {}}


def test_a_prompt_from_the_practice_takes_no_yes_after_it(practice, redis_url, monkeypatch):
    monkeypatch.setenv("CONTEST_REDIS_URL", redis_url)

    class SlowChief(io.StringIO):
        def readline(self, _size):
            practice.send("end_practice")
            return "y\n"

    result = cli("chief", "adjust", practice.id, 1, 5, *WHY, input=SlowChief())
    assert (result.status, practice.get("/teams/1").json()["score"]) == (1, 0)
    assert "made in practice, which is over" in result.err


def test_what_is_marked_as_practice_inside_a_ruling_does_not_count_after_it(api):
    check = {"type": "check_answer", "team": 1, "problem": 1, "correct": True}
    seq, marked = api.do(**check | {"correct": False}), check | {"practice": True}
    for ruling in (
        body("enter_tally", entries=[marked]),
        body("amend", seq=seq, command=marked, reason="a try"),
    ):
        assert post(api, "/rulings", ruling).json()["outcomes"][0].get("code") == "practice_over"
    pupils = body("save_team", team=1, members="A Try", practice=True)
    assert post(api, "/rulings", pupils).json().get("code") == "preview_outdated"


def test_winners_that_swap_categories_move_and_a_renamed_category_does_not(api):
    def moved(categories):
        edits = [body("edit_team", team=n, category=c) for n, c in categories.items()]
        changes = post(api, "/batches", {"commands": edits}, preview=True).json()["changes"]
        return [change["team"] for change in changes]

    for team, category in ((1, "young"), (2, "old"), (3, "old")):
        api.do("edit_team", team=team, category=category)
    assert (moved({1: "old", 2: "young"}), moved({2: "older", 3: "older"})) == ([1, 2], [])
