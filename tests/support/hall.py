"""A sample contest, and a referee for it that needs no Redis."""

import itertools
import json
from pathlib import Path

from contest.events.setup import Desks, Problem, Registration, Role, Setup
from contest.projections.views import team_view
from contest.referee.codec import parse_command
from contest.referee.offline import OfflineReferee

CASES = Path(__file__).parents[1] / "cases"

# Problem n of 1 to 9 fits row n at column 1, so `Hall.draw` needs no placement.
PIECES = ["1234", "4567", "7891", "2345", "5678", "8912", "3456", "6789", "9123"]
PIECES += ["12|34", "5*7|.8.", "12|3.|4."]

_ids = itertools.count(1)


def sample_setup(contest_id="sample", teams=3, desks=None, **settings):
    """`teams` is a count or a list of names; `settings` are `rules`, `scoring` and `hall`."""
    desks = desks or Desks()
    names = [f"Team {n + 1}" for n in range(teams)] if isinstance(teams, int) else teams
    registrations = tuple(
        Registration(
            number=n,
            name=name,
            swapper=desks.in_turn(Role.SWAPPER, n),
            drawer=desks.in_turn(Role.DRAWER, n),
        )
        for n, name in enumerate(names, 1)
    )
    problems = tuple(
        Problem(number=n, piece=piece, answer=f"answer-{n}", checker=desks.in_turn(Role.CHECKER, n))
        for n, piece in enumerate(PIECES, 1)
    )
    return Setup(
        id=contest_id,
        title="Sample contest",
        teams=registrations,
        problems=problems,
        desks=desks,
        **settings,
    )


def body(type, **fields):
    return {"type": type, "id": f"id-{next(_ids)}", **fields}


def command(type, **fields):
    return parse_command(json.dumps(body(type, **fields)).encode())


class Hall:
    """Set `seconds` to move time on. Commands come from the chief unless `by` says otherwise."""

    def __init__(self, *, started=True, **setup):
        self.referee = OfflineReferee(sample_setup(**setup))
        self.state = self.referee.state
        self.seconds = 0
        if started:
            self.do("start_clock")

    def send(self, type, by="chief", **fields):
        return self.referee.submit(by, command(type, **fields), round(self.seconds * 1000))

    def do(self, type, by="chief", **fields):
        """Send a command that must be accepted, and return its seq."""
        outcome = self.send(type, by, **fields)
        assert outcome.ok, outcome
        return outcome.seq

    def earn(self, team, *problems):
        return [self.do("check_answer", team=team, problem=n, correct=True) for n in problems]

    def draw(self, team, problem, **fields):
        place = {"sheet": 1, "row": problem, "column": 1, "rotation": 0}
        return self.send("draw_piece", team=team, problem=problem, **place | fields)

    def team(self, number):
        return team_view(self.state, number)

    def export(self, path):
        path.write_bytes(b"".join(line + b"\n" for line in self.referee.lines))
        return path
