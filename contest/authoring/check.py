"""The contract that every game must keep. `docs/games.md` says what each check means."""

import os
import subprocess
import sys
from collections.abc import Iterator
from importlib import import_module
from traceback import extract_tb

import msgspec

from contest.authoring.flaws import Flaw
from contest.authoring.probe import Probe, Recorder
from contest.authoring.speed import speed_flaws
from contest.authoring.walk import Walk
from contest.authoring.whole_day import PLACE, day_flaws, ruled_day
from contest.authoring.wording import word_flaws
from contest.errors import GameChangedError, GameError, GameMissingError
from contest.files.samples import sample_setup
from contest.plugin.game import Game
from contest.plugin.installed import game_named
from contest.plugin.world import WorldGame
from contest.projections.consistency import world_faults

Transcript = list[tuple[str, str]]

HASH_SEEDS = ("1", "2")


def flaws_of(name: str) -> Iterator[Flaw]:
    """Of an installed game. The later checks need a pure game, and wait until it is one."""
    try:
        game = game_named(name)
        faults = list(world_faults(game, sample_setup(teams=1, problems=1, game=name)))
    except GameMissingError as error:
        yield _unloadable(name, error)
        return
    if faults:
        yield from (Flaw("fails", f"its `sample`, {key}", cause) for key, cause in faults)
        return
    impure, refusals = list[Flaw](), set[str]()
    if isinstance(game, WorldGame):
        walk = Walk(probe := Probe(game))
        walk.play()
        impure, refusals = list(probe.flaws.values()), walk.refusals
    yield from impure
    yield from word_flaws(game, refusals)
    if impure:
        return
    try:
        if isinstance(game, WorldGame) and (slow := list(speed_flaws(game))):
            yield from slow
            return
        yield from day_flaws(name)
    except GameError as error:
        yield Flaw("fails", PLACE, error.cause)
    except GameChangedError as error:
        yield Flaw("is not deterministic", PLACE, f"a replay differs at seq {error.seq}")
    else:
        yield from _differences_between_processes(game)


def _unloadable(name: str, error: GameMissingError) -> Flaw:
    raised = error.__cause__
    frames = extract_tb(raised.__traceback__) if raised else []
    own = [frame for frame in frames if frame.name == "<module>"]
    place = f"{own[-1].filename}, line {own[-1].lineno}" if own else name
    cause = f"{type(raised).__name__}: {raised}" if raised else error.cause
    return Flaw("cannot be loaded", place, cause)


def _differences_between_processes(game: Game) -> Iterator[Flaw]:
    """Each Python process hashes text in its own way, and so orders a set of texts."""
    command = [sys.executable, "-m", __name__, type(game).__module__, type(game).__name__]
    transcripts = []
    for seed in HASH_SEEDS:
        variables = {"PYTHONHASHSEED": seed, "PYTHONPATH": os.pathsep.join(sys.path)}
        run = subprocess.run(command, env=os.environ | variables, capture_output=True)
        if run.returncode:
            last = run.stderr.decode(errors="replace").strip().rpartition("\n")[2]
            yield Flaw("fails", "another process", last)
            return
        transcripts.append(msgspec.json.decode(run.stdout.splitlines()[-1], type=Transcript))
    for one, other in zip(*transcripts, strict=False):
        if one != other:
            cause = "another process gets another result. Use `sorted` on a set, and no `hash`"
            yield Flaw("is not deterministic", one[0], cause)
            return


def _transcript(game: Game) -> Transcript:
    if not isinstance(game, WorldGame):
        return [(PLACE, ruled_day(game.name).state.head.hash)]
    Walk(recorder := Recorder(game)).play()
    return recorder.transcript


if __name__ == "__main__":
    transcript = _transcript(getattr(import_module(sys.argv[1]), sys.argv[2])())
    print(f"\n{msgspec.json.encode(transcript).decode()}")  # The game may print too.
