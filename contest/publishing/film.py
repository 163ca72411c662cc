"""Each team's play in a world, a frame for each move, small enough for a web page."""

import re

from msgspec import Struct

from contest.plugin.drawing import Drawing
from contest.projections.state import State
from contest.projections.world_play import frames_after
from contest.words import Words


class Still(Struct, frozen=True):
    """`runs` give its SVG: the start and the end of each slice of the film's `pieces`."""

    seq: int
    runs: list[list[int]]
    caption: str


class Film:
    """Frames differ little, so each tag of their SVG is kept once."""

    def __init__(self) -> None:
        self.pieces: dict[str, int] = {}
        self.stills: list[Still] = []

    def add(self, seq: int, drawing: Drawing, words: Words) -> None:
        runs: list[list[int]] = []
        for piece in re.findall("<[^<]*", drawing.svg):
            at = self.pieces.setdefault(piece, len(self.pieces))
            if runs and runs[-1][1] == at:
                runs[-1][1] += 1
            else:
                runs.append([at, at + 1])
        figures = (f"{words.say(f'game.label.{f.label}')}: {f.value}" for f in drawing.figures)
        self.stills.append(Still(seq, runs, ", ".join(figures)))


def films_of(state: State, words: Words) -> dict[int, Film]:
    """By team, in one pass over each world."""
    films = {number: Film() for number in state.teams}
    for world in state.worlds.values():
        for step, frame in frames_after(state, world, {step.seq for step in world.steps()}):
            films[step.team].add(step.seq, frame.drawing, words)
    return films
