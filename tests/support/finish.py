"""Brings a contest to its results."""


def finalise(api):
    """From `running`. It works on a `Hall` as on an `Api`."""
    api.do("end_play")
    api.do("close_desk")
    api.do("finalise", reason="The test is over")


def award(api, *points):
    """Give teams 1, 2, ... these points."""
    for team, amount in enumerate(points, 1):
        api.do("adjust_score", team=team, points=amount, reason="For the test")


def play_row(api, team, problem):
    """Solve a sample problem and draw its piece: 16 points if it is the team's first."""
    api.do("check_answer", team=team, problem=problem, correct=True)
    place = {"sheet": 1, "row": problem, "column": 1, "rotation": 0}
    return api.do("draw_piece", team=team, problem=problem, vouch=["its_turn"], **place)
