"""A simulated team in a world. It knows no game: it tries moves, and looks at its score."""

from collections import deque
from functools import cached_property

from msgspec.structs import replace

from contest.events.events import Vouch
from contest.events.world import MakeMove, Move
from contest.plugin.picture import Cell
from contest.plugin.world import Now
from contest.projections import worlds
from contest.projections.state import State
from contest.projections.world import MoveStep, RoundStep, Snapshot, cost_of
from contest.projections.world_views import picture_of
from contest.rehearsal.drawing import PlannedMove
from contest.rehearsal.moves import last_cell, some_moves
from contest.rehearsal.team import SimulatedTeam

POSITIONS = 20
"""How many a team thinks through before it settles for the best."""
RIVALS = 8
"""It imagines a round with only this many other teams, so a large hall is no harder to think in."""


class WorldPlayer:
    def __init__(self, team: SimulatedTeam) -> None:
        self._team = team
        self._path: list[Move] = []
        self._moves: list[Move] = []  # Those that it last thought of.
        self._saved = 0  # Moves that it found no use for, and keeps for its next visit.

    def arrive(self, true: tuple[Vouch, ...]) -> None:
        if self._saved:
            self._team.unspent += [0] * min(self._saved, self._moves_left(self._team.hall.look()))
            self._saved = 0

    def plan(self, problem: int) -> PlannedMove | None:
        if not self._saved:
            state = self._team.hall.look()
            snapshot, now = self._world(state)
            if not (self._path and self._after(snapshot, self._path[0], now)):
                self._path = self._best_path(snapshot, now, self._moves_left(state))
        if not self._path:
            self._saved += 1
            return None
        number = self._team.number
        command = MakeMove(team=number, move=self._path.pop(0))
        return PlannedMove(
            command,
            lambda: MakeMove(team=number, move=self._team.random.choice(self._moves)),
            lambda: None,
        )

    def hand_in(self) -> None:
        """A world has no papers."""

    def _best_path(self, real: Snapshot, now: Now, moves_left: int) -> list[Move]:
        """Breadth first, to the nearest position that scores more than staying put would."""
        number, random = self._team.number, self._team.random
        self._moves = some_moves(real.game, random, self._corner)
        random.shuffle(self._moves)
        costs = [cost_of(real.game, move) for move in self._moves]
        rivals = random.sample(real.teams, min(RIVALS, len(real.teams)))
        best = (float("-inf"), list[Move]())
        teams = tuple(sorted({number, *rivals}))
        staying = self._worth(real, teams, now)
        seen = [(real.world.players[number], real.world.common)]
        frontier = deque([(real, list[Move](), moves_left)])
        while frontier and len(seen) <= POSITIONS:
            snapshot, path, left = frontier.popleft()
            for move, cost in zip(self._moves, costs, strict=True):
                if cost > left or not (after := self._after(snapshot, move, now)):
                    continue
                if (position := (after.world.players[number], after.world.common)) in seen:
                    continue
                seen.append(position)
                if (worth := self._worth(after, teams, now)) > staying:
                    return [*path, move]
                if worth >= best[0]:  # Of equals the farthest, so that it explores.
                    best = worth, [*path, move]
                if cost:  # A free move, such as a bid, is judged by itself.
                    frontier.append((after, [*path, move], left - cost))
        return best[1]

    def _after(self, snapshot: Snapshot, move: Move, now: Now) -> Snapshot | None:
        after = snapshot.after(MoveStep(0, now.time, now.over, self._team.number, move))
        return after if isinstance(after, Snapshot) else None

    def _worth(self, snapshot: Snapshot, teams: tuple[int, ...], now: Now) -> int:
        """The team's score after the next round."""
        time = (snapshot.round + 1) * snapshot.world.settings.round_ms
        after = replace(snapshot, teams=teams).after(RoundStep(0, time))
        assert isinstance(after, Snapshot)
        return after.scores((self._team.number,), after.now(time, False))[0]

    def _world(self, state: State) -> tuple[Snapshot, Now]:
        key = worlds.key_of(state, state.teams[self._team.number].registration.room)
        return state.worlds[key].snapshot, worlds.now_in(state, key, state.time)

    def _moves_left(self, state: State) -> int:
        """By its stamps, since a checker may be offline or work on paper."""
        team = self._team
        spent = state.teams[team.number].moves_spent
        return max(0, team.hall.moves_per_problem * len(team.stamps) - spent)

    @cached_property
    def _corner(self) -> Cell:
        snapshot, now = self._world(self._team.hall.look())
        has_cells = any(f.kind == "cell" for form in snapshot.game.forms for f in form.fields)
        return last_cell(picture_of(snapshot, self._team.number, now)) if has_cells else (1, 1)
