"""A sample contest, and a referee for it that needs no Redis."""

import itertools
import json
from pathlib import Path

import msgspec

from contest.events.setup import DESK_ROLES, Desks, Problem, Registration, Role, Room
from contest.files.world import sample_world
from contest.plugin.installed import game_named
from contest.projections.views import team_view
from contest.referee.codec import codec_of
from contest.referee.offline import OfflineReferee
from tests.support.games import CODEC

CASES = Path(__file__).parents[1] / "cases"

# Problem n of 1 to 9 fits row n at column 1, so `Hall.draw` needs no placement.
PIECES = ["1234", "4567", "7891", "2345", "5678", "8912", "3456", "6789", "9123"]
PIECES += ["12|34", "5*7|.8.", "12|3.|4."]

_ids = itertools.count(1)


def sample_setup(
    contest_id="sample", teams=3, desks=None, *, rooms=(), game="sudoku-2012", **settings
):
    """`teams` is a count or a list of names, dealt round the `rooms`, each of which has `desks`.
    `settings` are `rules`, `scoring`, `hall` and the like."""
    game = game_named(game)
    kind, has_moves = game.setup_type, game.has_moves
    settings = sample_world(game) | settings
    desks = desks or Desks(drawers=int(has_moves))
    names = [f"Team {n + 1}" for n in range(teams)] if isinstance(teams, int) else teams
    numbers = range(1, len(PIECES) + 1)

    def desk(room, role, number):
        count = desks.count(role)
        return f"{role}-{room * count + (number - 1) % count + 1}" if count else None

    registrations = tuple(
        Registration(
            number=n + 1,
            name=name,
            room=rooms[room] if rooms else "",
            swapper=desk(room, Role.SWAPPER, place + 1),
            drawer=desk(room, Role.DRAWER, place + 1),
        )
        for n, name in enumerate(names)
        for place, room in [divmod(n, len(rooms) or 1)]
    )
    problems = tuple(
        Problem(
            number=n,
            piece=PIECES[n - 1] if game.has_pieces else "",
            answer=f"answer-{n}",
            checker=None if rooms else desk(0, Role.CHECKER, n),
        )
        for n in numbers
    )
    setup = kind(
        id=contest_id,
        title="Sample contest",
        teams=registrations,
        problems=problems,
        desks=Desks(**{f"{role}s": desks.count(role) * (len(rooms) or 1) for role in DESK_ROLES}),
        rooms=tuple(
            Room(
                name=name,
                lead=f"lead-{room + 1}",
                desks=tuple(
                    desk(room, r, n + 1) for r in DESK_ROLES for n in range(desks.count(r))
                ),
                checkers=tuple(desk(room, Role.CHECKER, n) for n in numbers),
            )
            for room, name in enumerate(rooms)
        ),
        **settings,
    )
    return msgspec.convert(msgspec.to_builtins(setup), kind)  # The game fills in its own rules.


def body(type, **fields):
    return {"type": type, "id": f"id-{next(_ids)}", **fields}


def command(type, codec=CODEC, **fields):
    return codec.parse_command(json.dumps(body(type, **fields)).encode())


class Hall:
    """Set `seconds` to move time on. Commands come from the chief unless `by` says otherwise."""

    def __init__(self, *, started=True, **setup):
        self.referee = OfflineReferee(sample_setup(**setup))
        self.state = self.referee.state
        self.seconds = 0
        if started:
            self.do("start_clock")

    def send(self, type, by="chief", **fields):
        return self.referee.submit(
            by, command(type, codec_of(self.state.game), **fields), round(self.seconds * 1000)
        )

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

    def move(self, team, move, by="chief", **fields):
        """`move` is a direction for a step, or a move's type, or the whole of it."""
        if isinstance(move, str):
            is_step = move in ("north", "south", "east", "west")
            move = {"type": "step", "direction": move} if is_step else {"type": move}
        return self.send("make_move", by, team=team, move=move, **{"vouch": ["its_turn"]} | fields)

    def wait(self, seconds):
        self.seconds += seconds
        self.referee.pass_time(round(self.seconds * 1000))

    def scores(self):
        return [self.team(number).score for number in sorted(self.state.teams)]

    def team(self, number):
        return team_view(self.state, number)

    def export(self, path):
        path.write_bytes(b"".join(line + b"\n" for line in self.referee.lines))
        return path
