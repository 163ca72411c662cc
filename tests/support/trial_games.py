"""Small games for the tests of the core, and a way to install one without pip."""

import tomllib
from contextlib import contextmanager
from importlib.metadata import EntryPoint
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from contest import Figure, Move, Picture, Refusal, WorldGame, WorldSettings
from contest.plugin import installed


class Settings(WorldSettings, frozen=True, kw_only=True):
    round_ms: int = 10_000


class Claim(Move, tag="claim", frozen=True):
    plot: Annotated[int, Meta(ge=1, le=9)]


class Release(Move, tag="release", frozen=True):
    pass


class Farmer(Struct, frozen=True):
    plot: int = 0
    crop: int = 0


class Plots(WorldGame):
    """A plot has one owner, so one team's move can rest on another's. A round pays the plot's
    number, one for each solved problem, and a throw of a die."""

    name = "plots"
    settings = Settings
    moves = (Claim, Release)
    moves_per_problem = 3
    words = {"en": {"title": "Plots", "refusal.taken": "It is taken.", "label.plot": "Plot"}}

    def join(self, world, team, now):
        return Farmer()

    def move(self, world, team, move, now):
        plot = move.plot if isinstance(move, Claim) else 0
        if plot and any(farmer.plot == plot for farmer in world.players.values()):
            return Refusal("taken")
        return world.with_player(team, replace(world.players[team], plot=plot))

    def round(self, world, now):
        def paid(team):
            farmer = world.players[team]
            gain = 1000 * farmer.plot + 100 * len(now.solved[team]) + now.chance(team, 100)
            return replace(farmer, crop=farmer.crop + gain)

        return world.with_players({team: paid(team) for team in now.teams})

    def score(self, world, team, now):
        return world.players[team].crop

    def picture(self, world, reader, now):
        plots = [world.players[reader].plot] if isinstance(reader, int) else []
        return Picture(figures=[Figure("plot", plot) for plot in plots])


class BuggyPlots(Plots):
    """The same, but it raises on plot 7, and in round 2."""

    def move(self, world, team, move, now):
        return 1 // 0 if move == Claim(7) else super().move(world, team, move, now)

    def round(self, world, now):
        return {}["crop"] if now.round == 2 else super().round(world, now)


class RicherPlots(Plots):
    def score(self, world, team, now):
        return super().score(world, team, now) + (now.round >= 2)


@contextmanager
def installing(game):
    """In this process. A game of the same name is replaced meanwhile."""
    points = installed._entry_points()
    before = dict(points)
    points[game.name] = EntryPoint(game.name, f"{game.__module__}:{game.__name__}", installed.GROUP)
    try:
        yield
    finally:
        points.clear()
        points.update(before)


def package_folder(folder, game, version="1.2"):
    """With this folder and the checkout on `PYTHONPATH`, other processes find the game."""
    info = folder / f"trial_games-{version}.dist-info"
    info.mkdir(parents=True, exist_ok=True)
    (info / "METADATA").write_text(
        f"Metadata-Version: 2.1\nName: trial-games\nVersion: {version}\n"
    )
    line = f"{game.name} = {game.__module__}:{game.__name__}"
    (info / "entry_points.txt").write_text(f"[{installed.GROUP}]\n{line}\n")
    return folder


def as_installed(folder):
    """The same, for a package's own folder, from what its `pyproject.toml` says."""
    project = tomllib.loads((folder / "pyproject.toml").read_text("utf-8"))["project"]
    ((name, target),) = project["entry-points"][installed.GROUP].items()
    module, _, class_name = target.partition(":")
    return package_folder(folder, type(class_name, (), {"name": name, "__module__": module}))
