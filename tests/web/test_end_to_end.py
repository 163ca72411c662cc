from contest.audit.reader import LogReader
from contest.projections.standings import standings_of


def test_a_draw_reaches_the_dashboard_and_the_replay(api):
    with api.follow("/standings") as dashboard, api.follow("/events") as feed:
        api.do("check_answer", "checker-1", team=2, problem=1, correct=True)
        place = {"sheet": 1, "row": 1, "column": 1, "rotation": 0}
        seq = api.do("draw_piece", "drawer-1", team=2, problem=1, **place)
        shown = next(view for _, view in dashboard if view["seq"] == seq)
        assert [next(feed)[1]["seq"] for _ in range(seq)] == [1, 2, 3, 4]
    assert shown["standings"][0] == {"rank": 1, "team": 2, "name": "Team 2", "score": 16}
    replayed = LogReader(api.get("/events").content.splitlines()).finish()
    assert standings_of(replayed)[0].score == 16


def test_the_description_lists_the_commands_route(api):
    description = api.http.get(f"{api.url}/openapi.json").json()
    assert "post" in description["paths"]["/api/contests/{id}/commands"]
