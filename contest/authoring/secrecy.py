"""Can anyone learn a team's secrets, or the public its score?"""

import dataclasses
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import pairwise
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from contest.authoring.probe import Function, Probe
from contest.errors import GameError
from contest.events.world import Move
from contest.plugin.picture import Picture
from contest.plugin.world import Now, Refusal
from contest.projections.world import MoveStep, Snapshot
from contest.projections.world_views import facts_of, picture_of

VARIANTS = 4
"""How many of a secret's other values are put in its place."""
TELLING = 3
"""A public picture that shows this many successive scores counts as leaking them."""


class Secrecy:
    """Looks for leaks during one simulated day."""

    def __init__(self, probe: Probe) -> None:
        self._probe, self._game = probe, probe.game
        self._values: defaultdict[str, dict[str, object]] = defaultdict(dict)
        self._shown: defaultdict[str, set[tuple[int, bool]]] = defaultdict(set)
        self._turn = 0

    def vary_secrets(self, snapshot: Snapshot, now: Now, moves: Sequence[Move]) -> None:
        """Give one team the values that a secret has had in any team's hands."""
        players = snapshot.world.players
        self._turn += 1
        team = list(players)[self._turn % len(players)]
        for name in self._game.secrets:
            try:
                held = [_field(player, name) for player in players.values()]
            except (AttributeError, KeyError):
                detail = f"`secrets` names {name!r}, and the player has no such field"
                self._probe.report("fails", self._game.join, detail)
                continue
            self._values[name] |= {repr(value): value for value in held}
            values = list(self._values[name].values())
            for value in (values[0], *values[1:][-VARIANTS:]):
                world = snapshot.world.with_player(team, _with(players[team], {name: value}))
                self._compare(snapshot, replace(snapshot, world=world), team, now, moves, name)

    def compare_moves(self, results: Sequence[Snapshot], team: int, time: int, over: bool) -> None:
        """Two moves that leave a player the same but for its secrets must look the same, or else
        a secret has been copied to somewhere else in the world."""
        for one, other in pairwise(results):
            first, second = one.world.players[team], other.world.players[team]
            with suppress(AttributeError, KeyError):  # `vary_secrets` reports it.
                secrets = {name: _field(first, name) for name in self._game.secrets}
                if _with(second, secrets) == first != second:
                    self._compare(one, other, team, one.now(time, over), (), ", ".join(secrets))

    def _compare(
        self, one: Snapshot, other: Snapshot, team: int, now: Now, moves: Sequence[Move], name: str
    ) -> None:
        views = (self._outside(each, team, now, moves) for each in (one, other))
        with suppress(GameError):  # A value out of its place may make no sense to the game.
            for (function, what, first), (_, _, second) in zip(*views, strict=True):
                if first != second:
                    detail = f"{what} changes with team {team}'s secret `{name}`"
                    self._probe.report("leaks a secret", function, detail)

    def _outside(
        self, snapshot: Snapshot, team: int, now: Now, moves: Sequence[Move]
    ) -> Iterator[tuple[Function, str, object]]:
        """All that others can see before the next round."""
        game = self._game
        yield game.picture, "the public picture", picture_of(snapshot, "public", now)
        yield game.score, "a score", snapshot.scores(tuple(snapshot.solved), now)
        for other in (each for each in now.teams if each != team):
            yield game.picture, f"team {other}'s picture", picture_of(snapshot, other, now)
            yield game.facts, f"what team {other} is told", facts_of(snapshot, other, now)
            tried = (snapshot.after(MoveStep(0, now.time, now.over, other, move)) for move in moves)
            refusals = [each if isinstance(each, Refusal) else None for each in tried]
            yield game.move, f"which of team {other}'s moves are refused", refusals

    def note_scores(self, public: Picture, scores: Mapping[int, int]) -> None:
        texts = [text for row in public.tiles for tile in row for text in (tile.text, tile.note)]
        texts += [mark.text for mark in public.marks] + [str(f.value) for f in public.figures]
        numbers = set(re.findall(r"-?\d+", " ".join(texts)))
        named = {f"team {team}'s score": score for team, score in scores.items()}
        for name, score in {"the best score": max(scores.values()), **named}.items():
            if score:
                self._shown[name].add((score, str(score) in numbers))

    def judge_scores(self) -> None:
        for name, seen in self._shown.items():
            if len(seen) >= TELLING and all(is_shown for _, is_shown in seen):
                self._probe.moment = "all day"
                detail = f"the public picture shows {name}, which the hall may have to hide"
                self._probe.report("leaks a secret", self._game.picture, detail)


def _field(player: Any, name: str) -> object:
    return player[name] if isinstance(player, Mapping) else getattr(player, name)


def _with(player: Any, fields: Mapping[str, Any]) -> object:
    """A player is a struct, a dict, a named tuple or a dataclass."""
    if not fields:
        return player
    if isinstance(player, Struct):
        return replace(player, **fields)
    if isinstance(player, Mapping):
        return {**player, **fields}
    if isinstance(player, tuple):
        return player._replace(**fields)  # type: ignore[attr-defined]
    return dataclasses.replace(player, **fields)
