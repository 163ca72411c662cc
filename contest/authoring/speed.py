"""Is a game quick enough for a full hall?"""

import time
import timeit
from collections.abc import Callable, Iterator
from functools import partial
from random import Random
from statistics import median

from contest.authoring.flaws import Flaw, place_of
from contest.files.world import sample_world
from contest.projections.world import (
    AnyGame,
    MoveStep,
    PlayedWorld,
    RosterStep,
    RoundStep,
    Seat,
    Snapshot,
    called,
)
from contest.projections.world_views import picture_of
from contest.rehearsal.moves import last_cell, some_moves

TEAMS = 400
BUDGET_MS = {"move": 2, "round": 20, "score": 50, "picture": 20, "facts": 2}
"""Of processor time for one call; for `score`, for all teams. Every desk waits meanwhile, and the
chief's undo of an early move plays all the later moves and rounds again."""
TRIES = 5


def speed_flaws(game: AnyGame) -> Iterator[Flaw]:
    """Raises `GameError`."""
    random, teams, settings = Random(0), range(1, TEAMS + 1), sample_world(game)["world"]
    seats = dict.fromkeys(teams, Seat(tuple(range(1, 21)), True))
    snapshot = PlayedWorld.new(game, settings, "").snapshot.after(RosterStep(0, 0, False, seats))
    assert isinstance(snapshot, Snapshot)
    corner, move_ms = last_cell(picture_of(snapshot, 1, snapshot.now(0, False))), [0.0]
    for team in teams:
        for move in random.sample(moves := some_moves(game, random, corner), len(moves)):
            began = time.process_time()
            if isinstance(after := snapshot.after(MoveStep(0, 0, False, team, move)), Snapshot):
                move_ms.append(1000 * (time.process_time() - began))
                snapshot = after
                break
        if sum(move_ms) > TEAMS * BUDGET_MS["move"]:
            break
    now, world = snapshot.now(0, False), snapshot.world

    def standings() -> None:
        """As the core asks: team by team during play, and all at once after it."""
        for team in teams:
            snapshot.scores((team,), now)
        snapshot.scores(teams, snapshot.now(0, True))

    spent_ms = {
        "move": median(move_ms),
        "round": _least_ms(partial(snapshot.after, RoundStep(0, settings.round_ms))),
        "score": _least_ms(standings),
        "picture": max(
            _least_ms(partial(called, game.picture, world, r, now)) for r in ("public", 1)
        ),
        "facts": _least_ms(partial(called, game.facts, world, 1, now)),
    }
    for name, budget in BUDGET_MS.items():
        if spent_ms[name] > budget:
            detail = f"with {TEAMS} teams it takes {spent_ms[name]:.0f} ms, and may take {budget}"
            cure = "Look for a loop over the teams inside another"
            yield Flaw("is too slow", place_of(getattr(game, name)), f"{detail}. {cure}")


def _least_ms(action: Callable[[], object]) -> float:
    return 1000 * min(timeit.repeat(action, timer=time.process_time, repeat=TRIES, number=1))
