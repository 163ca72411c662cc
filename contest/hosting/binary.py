"""Finds a Redis server program, installing conda-forge's once if the machine has none."""

import asyncio
import re
import shutil
import subprocess
import sys
import tempfile
from functools import cache
from pathlib import Path

from contest.errors import BadInputError
from contest.hosting.environment import cache_folder

PACKAGE = "redis-server >=7.2"


def redis_server() -> Path:
    for name in ("redis-server", "valkey-server"):
        if (found := shutil.which(name)) and _is_new_enough(found):
            return Path(found)
    home = cache_folder() / "redis"
    if not home.exists():
        if home.is_symlink():  # A cleaner has removed what it led to.
            home.unlink()
        _install(home)
    return home / "bin" / "redis-server"


@cache
def _is_new_enough(program: str) -> bool:
    """Before version 7, Redis laid its files out in a way that `contest repair` does not know."""
    said = subprocess.run([program, "--version"], capture_output=True, check=False).stdout
    return not re.search(rb" v=[0-6]\.", said)


def _install(home: Path) -> None:
    print("Installing Redis from conda-forge. This happens once.", file=sys.stderr)
    home.parent.mkdir(parents=True, exist_ok=True)
    prefix = Path(tempfile.mkdtemp(prefix="redis-", dir=home.parent))
    # In a process of its own: the installer's threads and memory have no place in a server.
    command = [sys.executable, "-m", __name__, str(prefix)]
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    if result.returncode:
        shutil.rmtree(prefix)
        cause = (result.stderr.strip().splitlines() or ["no reason was given"])[-1]
        raise BadInputError(
            f"Redis could not be installed ({cause}). Connect to the internet once, "
            "put redis-server on PATH, or set CONTEST_REDIS_URL."
        )
    try:
        home.symlink_to(prefix.name)  # Only now does it count as installed.
    except FileExistsError:
        shutil.rmtree(prefix)


async def _solve_and_install(prefix: str) -> None:
    import rattler

    machine = rattler.VirtualPackage.detect()
    packages = await rattler.solve(["conda-forge"], [PACKAGE], virtual_packages=machine)
    await rattler.install(packages, prefix, show_progress=False)


if __name__ == "__main__":
    asyncio.run(_solve_and_install(sys.argv[1]))
