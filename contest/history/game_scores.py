"""Whose score in a world has a record changed? Only the game knows, so it is asked each time."""

from collections.abc import Sequence

from contest.errors import GameError
from contest.projections import worlds
from contest.projections.standings import game_points
from contest.projections.state import State
from contest.projections.world import PlayedWorld


class GameScores:
    """Follows a state that is being folded: for every team, or `only` one."""

    def __init__(self, state: State, only: int | None = None) -> None:
        self._state, self._only = state, only
        self._asked: dict[str, tuple[PlayedWorld, tuple[int, bool]]] = {}
        self._answers: dict[str, tuple[Sequence[int], list[int]]] = {}
        self._scores: dict[int, int] = {}
        self.gains()

    def gains(self) -> dict[int, int]:
        """By team, since the last call."""
        state, gains = self._state, {}
        for key, world in state.worlds.items():
            clock = worlds.clock_of(state, key)
            when = clock.elapsed_at(state.time), clock.is_over
            if (asked := self._asked.get(key)) and asked[0] is world and asked[1] == when:
                continue
            self._asked[key], answer = (world, when), self._ask(world, *when)
            if answer != self._answers.get(key):
                self._answers[key] = answer
                for team, score in zip(*answer, strict=True):
                    if gain := score - self._scores.get(team, 0):
                        gains[team], self._scores[team] = gain, score
        return gains

    def _ask(self, world: PlayedWorld, time: int, over: bool) -> tuple[Sequence[int], list[int]]:
        snapshot, only = world.snapshot, self._only
        teams = list(snapshot.solved if only is None else snapshot.solved.keys() & {only})
        try:
            return teams, snapshot.scores(teams, snapshot.now(time, over)) if teams else []
        except GameError:
            return teams, [game_points(self._state, self._state.teams[n]) for n in teams]
