"""Installs a program from conda-forge into the user's cache folder, once."""

import asyncio
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from contest.errors import BadInputError
from contest.hosting.folders import cache_folder


def install(name: str, package: str) -> Path:
    """The folder of the package's programs. Raises `BadInputError` with the installer's reason."""
    home = cache_folder() / name
    if home.exists():
        return home / "bin"
    home.unlink(missing_ok=True)  # A link whose target a cache cleaner has removed.
    print(f"Installing {name.title()} from conda-forge. This happens once.", file=sys.stderr)
    home.parent.mkdir(parents=True, exist_ok=True)
    prefix = Path(tempfile.mkdtemp(prefix=f"{name}-", dir=home.parent))
    # In a process of its own: the installer's threads and memory have no place in a server.
    command = [sys.executable, "-m", __name__, package, str(prefix)]
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    if result.returncode:
        shutil.rmtree(prefix)
        cause = (result.stderr.strip().splitlines() or [f"exit status {result.returncode}"])[-1]
        raise BadInputError(f"{name.title()} could not be installed ({cause}).")
    try:
        home.symlink_to(prefix.name)  # Only now does it count as installed.
    except FileExistsError:
        shutil.rmtree(prefix)
    return home / "bin"


async def _solve_and_install(package: str, prefix: str) -> None:
    import rattler

    machine = rattler.VirtualPackage.detect()
    packages = await rattler.solve(["conda-forge"], [package], virtual_packages=machine)
    await rattler.install(packages, prefix, show_progress=False)


if __name__ == "__main__":
    asyncio.run(_solve_and_install(*sys.argv[1:]))
    os._exit(0)  # The installer's threads must not turn Python's shutdown into a failure.
