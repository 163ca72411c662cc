"""What does a world look like: to the public, to one team's drawer, and to the chief?"""

import msgspec
from msgspec import Struct

from contest.errors import GameError
from contest.plugin.drawing import Drawing, drawing_of
from contest.plugin.picture import Picture
from contest.plugin.world import Now, Reader
from contest.projections import worlds
from contest.projections.state import State
from contest.projections.teams import Team
from contest.projections.world import Snapshot, called


class WorldView(Struct, frozen=True):
    """`round` of `rounds` have been played, and the next is due when the clock view's `elapsed_ms`
    reaches `next_round_ms`. If the game `failed` to give its picture, that is empty. There is no
    `seq`, which would tell the public of sealed moves."""

    round: int
    rounds: int
    next_round_ms: int | None
    picture: Picture
    drawing: Drawing
    failed: bool


def world_view(state: State, room: str, reader: Reader, time: int) -> WorldView:
    """The world that this room plays in."""
    key = worlds.key_of(state, room)
    now, clock = worlds.now_in(state, key, time), worlds.clock_of(state, key)
    try:
        picture, failed = picture_of(state.worlds[key].snapshot, reader, now), False
    except GameError:
        picture, failed = Picture(), True
    length_ms = worlds.round_ms(state)
    rounds = now.round if now.over else clock.duration_ms // length_ms
    next_ms = (now.round + 1) * length_ms if now.round < rounds else None
    return WorldView(now.round, rounds, next_ms, picture, drawing_of(picture, now.time), failed)


def picture_of(snapshot: Snapshot, reader: Reader, now: Now) -> Picture:
    """Raises `GameError`, also for a picture that is past its limits or lacks its words."""
    game = snapshot.game
    given = called(game.picture, snapshot.world, reader, now)
    try:
        picture = msgspec.convert(msgspec.to_builtins(given), Picture)
    except (msgspec.ValidationError, TypeError) as error:
        raise GameError(game.picture, f"it must return a `Picture` ({error})") from None
    labels = {each.label for each in picture.marks} | {each.label for each in picture.figures}
    if unworded := [label for label in labels if f"label.{label}" not in game.words["en"]]:
        raise GameError(game.picture, f"the game has no words for label.{min(unworded)}")
    return picture


def facts_of(snapshot: Snapshot, team: int, now: Now) -> dict[str, object]:
    """Raises `GameError`."""
    given = called(snapshot.game.facts, snapshot.world, team, now)
    try:
        return msgspec.json.decode(msgspec.json.encode(given), type=dict[str, object])
    except (msgspec.ValidationError, TypeError):
        raise GameError(snapshot.game.facts, "it must return a struct or a dict") from None


def player_of(state: State, team: Team, time: int) -> dict[str, object]:
    """Empty if the game fails to give it, which `failure_of` tells."""
    key = worlds.key_of(state, team.registration.room)
    snapshot, now = state.worlds[key].snapshot, worlds.now_in(state, key, time)
    try:
        return facts_of(snapshot, team.registration.number, now)
    except GameError:
        return {}


def require_scores(state: State) -> None:
    """Raises `GameError` if the standings lack the game's part of any score."""
    if state.worlds:
        worlds.digest_of_all(state)


def failure_of(state: State, time: int) -> GameError | None:
    """How the game fails to score or show its worlds as they stand, if it does."""
    try:
        require_scores(state)
        for key, world in state.worlds.items():
            now = worlds.now_in(state, key, time)
            picture_of(world.snapshot, "public", now)
            for team in now.teams:
                facts_of(world.snapshot, team, now)
    except GameError as error:
        return error
    return None
