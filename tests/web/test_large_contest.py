import psutil

from contest.events import limits
from contest.events.setup import Desks, Hall

TEAMS, DESKS = limits.MAX_TEAMS, limits.MAX_DESKS_OF_A_ROLE


def test_the_largest_contest_plays_in_little_memory(new_api, server):
    before = psutil.Process(server.pid).memory_info().rss
    api = new_api(
        teams=TEAMS,
        desks=Desks(checkers=DESKS, swappers=DESKS, drawers=DESKS),
        hall=Hall(standings="live"),
    )
    api.do("start_clock")
    with api.follow("/standings", None) as dashboard:
        api.do("check_answer", "checker-1", team=TEAMS, problem=1, correct=True)
        place = {"sheet": 1, "row": 1, "column": 1, "rotation": 0}
        seq = api.do("draw_piece", f"drawer-{DESKS}", team=TEAMS, problem=1, **place)
        shown = next(view for _, view in dashboard if view["seq"] == seq)["standings"]
    assert (len(shown), shown[0]["team"]) == (TEAMS, TEAMS)
    assert api.send("add_team", team=TEAMS + 1, name="One too many").status_code == 409
    api.do("move_teams", teams=list(range(1, TEAMS + 1)), desk="drawer-1")
    api.do("end_play")
    api.do("close_desk")
    assert len(api.get("/setup", f"swapper-{DESKS}").json()["desks"]) == 3 * DESKS
    assert psutil.Process(server.pid).memory_info().rss - before < 200 * 2**20
