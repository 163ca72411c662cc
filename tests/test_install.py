"""Installs the project as a user would, which needs the package index. CI asks for these."""

import subprocess
import sys

import pytest

from contest.hosting.conda import install
from contest.pages.site import site
from tests.support.docs import ROOT
from tests.support.processes import environment

pytestmark = [pytest.mark.install, pytest.mark.timeout(900)]

LOOK_INSIDE = """
import importlib.resources, importlib.util, contest, contest.pages.site as pages
print(contest.__file__, len(pages.site().files), importlib.util.find_spec("pytest"))
print(importlib.resources.files("contest").joinpath("py.typed").is_file())
"""


def run(*command, cwd):
    env = {name: value for name, value in environment().items() if name != "PYTHONPATH"}
    done = subprocess.run(command, cwd=cwd, env=env, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def test_a_wheel_and_a_git_url_each_install_and_play_the_demo_from_an_empty_folder(tmp_path):
    """One environment serves both, so that the dependencies are installed once."""
    python, contest = tmp_path / "venv/bin/python", tmp_path / "venv/bin/contest"
    run(sys.executable, "-m", "venv", "venv", cwd=tmp_path)
    run(python, "-m", "pip", "wheel", "--no-deps", ROOT, cwd=tmp_path)
    (wheel,) = tmp_path.glob("*.whl")
    for name, source in {"wheel": wheel, "git": f"git+{ROOT.as_uri()}"}.items():
        (folder := tmp_path / name).mkdir()
        run(python, "-m", "pip", "install", "-c", ROOT / "requirements.lock", source, cwd=folder)
        home, pages, test_tools, is_typed = run(python, "-c", LOOK_INSIDE, cwd=folder).split()
        assert home.startswith(str(tmp_path))
        assert (int(pages), test_tools, is_typed) == (len(site().files), "None", "True")
        assert run(contest, "--version", cwd=folder).strip() in wheel.name
        assert "agree for all 49 teams" in run(contest, "demo", "--exit", cwd=folder)
        assert list(folder.iterdir()) == []
        run(contest, "init", cwd=folder)
        run(contest, "print", "contest.toml", "--only", "rules", "--lang", "cs", cwd=folder)
        assert b"SourceSans3" in (folder / "pack/rules.pdf").read_bytes()
        run(contest, "game", "new", f"{name}-2027", cwd=folder)
        run(python, "-m", "pip", "install", "-e", f"./{name}-2027", cwd=folder)
        assert "No flaws" in run(contest, "game", "check", f"{name}-2027", cwd=folder)
        run(python, "-m", "pip", "uninstall", "--yes", "maso-contest", cwd=folder)


PLATFORMS = [
    "x86_64-manylinux_2_28",
    "aarch64-manylinux_2_28",
    "x86_64-apple-darwin",
    "aarch64-apple-darwin",
    "x86_64-pc-windows-msvc",
]


@pytest.fixture(scope="module")
def newest_python():
    return install("newest-python", "python") / "python"


@pytest.mark.parametrize("platform", PLATFORMS)
def test_no_platform_needs_a_compiler_with_the_lock_or_without(platform, newest_python):
    newest = run(newest_python, "-V", cwd=ROOT).split()[1]
    resolve = [sys.executable, "-m", "uv", "pip", "compile", "pyproject.toml", "--no-annotate"]
    resolve += ["--no-header", "--python-platform", platform, "--python-version"]
    for version in ("3.11", newest):
        run(*resolve, version, "--only-binary", ":all:", "-c", "requirements.lock", cwd=ROOT)
        # pip takes the newest version that is allowed, even where it has no wheel.
        with_wheels = run(*resolve, version, "--only-binary", ":all:", cwd=ROOT)
        assert with_wheels == run(*resolve, version, cwd=ROOT)


def test_the_readmes_demo_runs_from_a_clone_on_the_newest_python(newest_python, tmp_path):
    run("git", "clone", ROOT, ".", cwd=tmp_path)
    said = run("make", "demo", f"PYTHON={newest_python}", "ARGS=--exit", cwd=tmp_path)
    assert "agree for all 49 teams" in said
    assert not (tmp_path / ".venv/lib/python3.11").exists()
