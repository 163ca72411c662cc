"""Seeded days of one world, step by step, with a probe on every call of the game."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from random import Random

from contest.authoring.probe import Probe
from contest.authoring.secrecy import Secrecy
from contest.events.world import Move, WorldRules
from contest.files.world import sample_world
from contest.plugin.picture import Cell, Picture
from contest.plugin.world import Reader, Refusal
from contest.projections.world import (
    MoveStep,
    PlayedWorld,
    RosterStep,
    RoundStep,
    Seat,
    Snapshot,
    Step,
    called,
    cost_of,
)
from contest.projections.world_views import facts_of, picture_of
from contest.rehearsal.measures import minutes
from contest.rehearsal.moves import extreme_moves, last_cell, some_moves

DAYS = ((1, 2, 3, 5, 400), (7,))
"""Each day's teams. The first is withdrawn for a while, so one day has nobody in play."""
LATE_TEAM = 99
STOPS = 16
"""Times in a day at which teams solve and move. One more follows the end of play."""
WITHDRAWAL, LATE_ARRIVAL, CORRECTION, RETURN = 3, 6, 9, 12
MOVES_AT_A_STOP = 4


class Walk:
    """`refusals` are those that the game was seen to use."""

    def __init__(self, probe: Probe) -> None:
        self.refusals: set[str] = set()
        self._probe, self._game = probe, probe.game
        self._random = Random(0)
        self._time, self._over = 0, False
        self._corner: Cell = last_cell(Picture())

    def play(self) -> None:
        for teams in DAYS:
            self._day(teams)

    def _day(self, teams: Sequence[int]) -> None:
        game, settings = self._game, sample_world(self._game)["world"]
        self._time, self._over = 0, False
        self._secrecy = Secrecy(self._probe)
        self._note("before any team has joined")
        empty = self._probe.call(
            game.start, settings, lambda: PlayedWorld.new(game, settings, str(teams)).snapshot
        )
        if not empty:
            return
        self._snapshot = empty
        if not self._seat({team: Seat((), True) for team in teams}):
            return
        self._look()
        for stop in range(STOPS + 1):
            self._run_clock(WorldRules().duration_ms * stop // STOPS)
            self._over = stop == STOPS
            self._seat(dict(self._seats_at(stop, teams[0])))
            for team in self._snapshot.teams:
                self._visit(team)
            self._look()
        self._secrecy.judge_scores()

    def _seats_at(self, stop: int, first: int) -> Iterator[tuple[int, Seat]]:
        for team, solved in self._snapshot.solved.items():
            in_play = not (team == first and WITHDRAWAL <= stop < RETURN)
            count = 0 if stop == CORRECTION else len(solved) + self._random.randrange(4) * in_play
            yield team, Seat(tuple(range(1, count + 1)), in_play)
        if stop == LATE_ARRIVAL:
            yield LATE_TEAM, Seat((), True)

    def _seat(self, seats: dict[int, Seat]) -> bool:
        self._note("as a team joins")
        return self._take(self._game.join, RosterStep(0, self._time, self._over, seats))

    def _run_clock(self, until: int) -> None:
        length_ms = self._snapshot.world.settings.round_ms
        for number in range(self._snapshot.round + 1, until // length_ms + 1):
            self._time = number * length_ms
            self._note(f"in round {number}")
            if not self._take(self._game.round, RoundStep(0, self._time)):
                self._take(self._game.round, RoundStep(0, self._time, failed=True))
        self._time = until

    def _visit(self, team: int) -> None:
        game, random = self._game, self._random
        extremes = extreme_moves(game, self._corner)
        if team == random.choice(self._snapshot.teams):
            results = [after for move in extremes if (after := self._tried(team, move))]
            self._secrecy.compare_moves(results, team, self._time, self._over)
        for _ in range(MOVES_AT_A_STOP):
            moves = [
                *some_moves(game, random, self._corner),
                *random.sample(extremes, bool(extremes)),
            ]
            random.shuffle(moves)
            accepted = filter(None, (self._tried(team, move) for move in moves))
            self._snapshot = next(accepted, self._snapshot)

    def _tried(self, team: int, move: Move) -> Snapshot | None:
        self._note(f"as team {team} makes the move {move}")
        after = self._after(self._game.move, MoveStep(0, self._time, self._over, team, move))
        if after:
            self._probe.call(self._game.cost, move, lambda: cost_of(self._game, move))
        return after

    def _take(self, function: Callable[..., object], step: Step) -> bool:
        after = self._after(function, step)
        self._snapshot = after or self._snapshot
        return bool(after)

    def _after(self, function: Callable[..., object], step: Step) -> Snapshot | None:
        before = self._snapshot
        after = self._probe.call(function, before, lambda: before.after(step))
        if isinstance(after, Refusal):
            self.refusals.add(after.code)
            return None
        for team in before.solved.keys() - before.teams:
            if after and after.world.players[team] != before.world.players[team]:
                detail = f"team {team} has withdrawn. Loop over `now.teams`, not `world.players`"
                self._probe.report("changes a withdrawn team", function, detail)
        return after

    def _look(self) -> None:
        """At every score, and through the eyes of every reader."""
        snapshot, game, probe = self._snapshot, self._game, self._probe
        now, teams = snapshot.now(self._time, self._over), tuple(snapshot.solved)
        self._note("as the scores are counted")
        scores = probe.call(game.score, snapshot, partial(snapshot.scores, teams, now))
        singly = probe.call(
            game.score,
            snapshot,
            lambda: [called(game.score, snapshot.world, t, now) for t in teams],
        )
        if scores and singly and scores != singly:
            probe.report("fails", game.scores, f"it gives {scores}, and score() gives {singly}")
        readers: list[Reader] = ["public", "chief", *teams]
        for reader in readers:
            self._note(f"for the reader {reader!r}")
            if isinstance(reader, int):
                probe.call(game.facts, snapshot, partial(facts_of, snapshot, reader, now))
            if shown := probe.call(
                game.picture, snapshot, partial(picture_of, snapshot, reader, now)
            ):
                self._corner = last_cell(shown) if shown.tiles else self._corner
                if reader == "public" and scores:
                    self._secrecy.note_scores(shown, dict(zip(teams, scores, strict=True)))
        self._note("between two rounds")
        self._secrecy.vary_secrets(snapshot, now, extreme_moves(game, self._corner))

    def _note(self, what: str) -> None:
        when = "after the end of play" if self._over else f"at {minutes(self._time / 1000)}"
        self._probe.moment = f"{when}, {what}"
