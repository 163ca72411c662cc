import os
import re
import subprocess
import sys
from typing import get_args

from contest import Now, WorldGame
from contest.authoring.flaws import Kind
from contest.events import limits
from contest.files.settings import fields_of
from contest.plugin.installed import game_named
from tests.support.docs import ROOT, blocks, run_page
from tests.support.processes import environment, run_contest
from tests.support.trial_games import as_installed

PAGE = "docs/games.md"
TEXT = (ROOT / PAGE).read_text(encoding="utf-8")

# The real pip needs an index. `tests/test_install.py` has it install a new game.
PIP = """() { python -c 'import pathlib, sys, tests.support.trial_games as games
games.as_installed(pathlib.Path(sys.argv[-1]))' "$@"; }"""


def test_the_pages_commands_and_its_game_and_its_test_work_as_they_stand(tmp_path):
    folder = tmp_path / "stamps"
    path = {"PYTHONPATH": os.pathsep.join(map(str, (ROOT, folder)))}
    printed = run_page(PAGE, tmp_path, **path, **{"BASH_FUNC_pip%%": PIP})
    assert "No flaws were found in stamps." in printed
    assert "The mean team solves" in printed

    game, test = blocks(PAGE, "python")
    project = folder / "pyproject.toml"
    project.write_text(project.read_text().replace("stamps:Auction", "stamps:Flags"))
    (folder / "stamps.py").write_text(game, encoding="utf-8")
    (folder / "test_stamps.py").write_text(test, encoding="utf-8")
    as_installed(folder)
    checked = run_contest("game", "check", "stamps", cwd=tmp_path, **path)
    assert checked.stdout == "No flaws were found in stamps.\n"
    command = [sys.executable, "-m", "pytest", "-q", "stamps"]
    tested = subprocess.run(command, cwd=tmp_path, env=environment(**path), capture_output=True)
    assert b"1 passed" in tested.stdout, tested.stdout


def test_the_page_names_the_whole_interface_every_flaw_and_every_setting():
    derived = {"has_moves", "texts"}
    names = {*vars(WorldGame), *WorldGame.__annotations__, *Now.__struct_fields__} - derived
    for game in ("water-2018", "maze-2023"):
        names |= fields_of(game_named(game).settings).keys()
    assert [n for n in names if not (n.startswith("_") or re.search(rf"`{n}\b", TEXT))] == []
    assert [kind for kind in get_args(Kind) if f"| {kind} |" not in TEXT] == []


def test_the_page_states_the_limits():
    most = [limits.MAX_MAP_SIDE, limits.MAX_MARKS, limits.MAX_ROUNDS, limits.MAX_GAME_SCORE]
    most += [limits.MAX_MOVES_PER_PROBLEM, limits.MAX_WORLD_SETTINGS]
    assert [limit for limit in most if f"| {limit:,} |" not in TEXT] == []
