"""What any game that is played in a world adds to the printouts. `world.typ` sets it."""

from collections.abc import Sequence
from typing import Any, TypeVar

from contest.events.world import WorldSetup
from contest.history.explain import explanation_of
from contest.history.steps import Step
from contest.plugin.drawing import Drawing, drawing_of
from contest.plugin.picture import Picture
from contest.plugin.world import Refusal
from contest.projections import worlds
from contest.projections.state import State
from contest.projections.world import PlayedWorld, RosterStep, Seat
from contest.projections.world_views import picture_of
from contest.words import Words
from contest.words.game_rules import rules_in_words

TRIAL_SEEDS = 20
"""A random two-way choice looks fixed across this many seeds once in half a million times."""

T = TypeVar("T")


def rule_sections(setup: WorldSetup, words: Words) -> dict[str, list[str]]:
    earned, turn = setup.rules.moves_per_problem, setup.rules.draws_per_turn
    moves = [words.say("print.rules.moves_earned", moves=earned)] if earned else []
    moves += words.each("print.rules.moves", draws=turn)
    own = rules_in_words(setup.world, words)
    return {"moves": moves, "game": own} if own else {"moves": moves}


def map_at_the_start(state: State, room: str | None, words: Words) -> dict[str, object]:
    """The public picture, but for what chance decides. The contest's own seed is never used, so
    the paper is the same before `create`, in a practice and in play. Raises `GameError`."""
    first, *others = (_opening(state, room, f"paper {n}") for n in range(TRIAL_SEEDS))
    tiles = first.tiles if all(each.tiles == first.tiles for each in others) else ()
    marks = _in_all(first.marks, [each.marks for each in others]) if tiles else []
    figures = _in_all(first.figures, [each.figures for each in others])
    is_by_chance = any(each != first for each in others)
    note = words.say("print.rules.by_chance") if is_by_chance else ""
    return _worded(drawing_of(Picture(tiles, marks, figures), 0), words) | {"note": note}


def final_play(state: State, team: int, story: Sequence[Step], words: Words) -> dict[str, object]:
    """The team's own picture, and the terms of its score."""
    why = explanation_of(state, team, story, words.language)
    assert why.world
    terms = [(words.say("print.take_home.problems"), sum(why.problems.values()))]
    terms += [(part.text, part.points) for part in why.world.parts]
    if adjustment := state.teams[team].adjustment:
        terms.append((words.say("print.take_home.adjustment"), adjustment))
    terms.append((words.say("print.take_home.total"), why.score))
    return {
        "picture": _worded(why.world.drawing, words),
        "terms": [(text, words.number(points)) for text, points in terms],
    }


def _opening(state: State, room: str | None, seed: str) -> Picture:
    key = worlds.key_of(state, room or next(iter(state.layout.rooms)))
    playing = state.worlds[key].snapshot
    seats = dict.fromkeys(playing.teams, Seat((), in_play=True))
    empty = PlayedWorld.new(playing.game, playing.world.settings, seed).snapshot
    snapshot = empty.after(RosterStep(0, 0, False, seats))
    assert not isinstance(snapshot, Refusal)
    return picture_of(snapshot, "public", snapshot.now(0, False))


def _in_all(items: Sequence[T], others: Sequence[Sequence[T]]) -> list[T]:
    common = set(items).intersection(*others)
    return [item for item in items if item in common]


def _worded(drawing: Drawing, words: Words) -> dict[str, Any]:
    def named(label: str) -> str:
        return words.say(f"game.label.{label}")

    return {
        "svg": drawing.svg,
        "rows": drawing.rows,
        "columns": drawing.columns,
        "key": words.say("game.key") if drawing.svg else "",
        "legend": [(symbol.svg, named(symbol.label)) for symbol in drawing.legend],
        "figures": [(named(figure.label), str(figure.value)) for figure in drawing.figures],
    }
