"""Two contests differ only in a secret. Whoever may not know it must be told the same by both."""

import re

import pytest
from msgspec.structs import replace

from contest.events.setup import Desks
from contest.web.endpoint import Endpoint
from contest.web.routes import all_endpoints
from tests.support.hall import sample_setup

# What differs between any two contests. `origin` and `roster` are hashes of records.
NOISE = re.compile(
    r'"(time|(remaining|elapsed|lapses_at|turn_begun|joined|made)_ms|last_entry|origin|roster|id)"'
    r":[^,}]+"
)
PROBLEM, WHY = {"team": 1, "problem": 1}, {"reason": "a test"}


def twin(new_api, contest_id, *, answer="42", points=1, column=1):
    """Team 1 belongs to drawer-1, and problem 1 to checker-1. The room has a lead."""
    setup = sample_setup(contest_id, desks=Desks(checkers=2, drawers=2), rooms=["M1"])
    first, *rest = setup.problems
    api = new_api(replace(setup, problems=(replace(first, answer=answer, text=answer), *rest)))
    api.do("start_clock")
    api.do("check_answer", "checker-1", id="check", correct=True, answer=answer, **PROBLEM)
    api.do("draw_piece", "drawer-1", id="draw", **draw(column))
    api.do("adjust_score", team=1, points=points, **WHY)
    api.do("check_answer", team=1, problem=2, correct=True)
    return api


def draw(column, problem=1):
    return {"team": 1, "problem": problem, "sheet": 1, "row": 1, "column": column, "rotation": 0}


def probes():
    yield "check_answer", PROBLEM | {"correct": False, "answer": "42"}
    yield "check_answer", PROBLEM | {"id": "check", "correct": True, "answer": "42"}
    yield "ask_for_working", PROBLEM
    yield "swap_problem", PROBLEM | {"solved": True}
    yield "issue_sheet", {"team": 1}
    yield "draw_piece", draw(1) | {"id": "draw"}
    yield "draw_piece", draw(1, 2)
    yield "draw_piece", draw(1, 2) | {"vouch": ["on_paper", "its_turn", "entered_late"]}
    yield "check_paper", {"team": 1, "sheet": 1, "grid": ["." * 9] * 9}
    yield "adjust_score", {"team": 1, "points": 0} | WHY
    for seq in (3, 4, 5):
        yield "undo", {"seq": seq} | WHY
        yield "amend", {"seq": seq, "command": {"type": "draw_piece", **draw(1, 2)}} | WHY


def all_told(api, by):
    told = {}
    for endpoint in all_endpoints():
        if isinstance(endpoint, Endpoint) and endpoint.method == "GET":
            for desk in {"drawer-1", "checker-1", by} if "{desk}" in endpoint.path else [""]:
                path = endpoint.path.format(team=1, problem=1, desk=desk, job="none")
                told[path] = api.get(path, by).text
    for preview in (True, False):
        for n, (name, fields) in enumerate(probes()):
            told[name, n, preview] = api.send(name, by, preview, **fields).text
    return {asked: NOISE.sub("", text) for asked, text in told.items()}


@pytest.mark.parametrize(
    ("secret", "keeper"),
    [({"answer": "43"}, "checker-1"), ({"points": 999, "column": 5}, "drawer-1")],
    ids=["an answer", "a score and a sheet"],
)
def test_a_secret_reaches_its_keeper_alone(new_api, contest_id, secret, keeper):
    one, other = twin(new_api, f"{contest_id}-a"), twin(new_api, f"{contest_id}-b", **secret)
    for by in [None, *sorted(one.keys.keys() - {"chief", keeper})]:
        assert all_told(one, by) == all_told(other, by), by
    assert all_told(one, keeper) != all_told(other, keeper)


def test_a_stream_loses_a_secret_once_its_desk_does(new_api):
    api = new_api(desks=Desks(checkers=2, drawers=2))
    with api.follow("/teams/1", "drawer-1") as team, api.follow("/setup", "checker-1") as setup:
        assert next(team)[1]["score"] == 0
        assert next(setup)[1]["problems"][0]["answer"] == "answer-1"
        api.do("move_teams", teams=[1], desk="drawer-2")
        assert "score" not in next(team)[1]
        api.do("move_problems", problems=[1], desk="checker-2")
        assert any(view["problems"][0]["answer"] is None for _, view in setup)


def test_followers_of_one_path_do_not_share_each_others_view(api):
    for path, secret in (("/teams/1", "score"), ("/setup", "answer-1")):
        with api.follow(path) as chief, api.follow(path, "swapper-1") as swapper:
            next(chief), next(swapper)
            api.do("rename_team", team=1, name=path)
            assert secret in str(next(chief))
            assert f"'{secret}'" not in str(next(swapper))


def test_a_desk_cannot_test_guessed_answers_against_its_roster_mark(new_api):
    marks = {new_api().get("/station", "drawer-1").json()["roster"] for _ in range(2)}
    assert len(marks) == 2
