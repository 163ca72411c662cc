"""Finds a Redis server program, installing conda-forge's once if the machine has none."""

import re
import shutil
import subprocess
from functools import cache
from pathlib import Path

from contest.errors import BadInputError
from contest.hosting.conda import install


def redis_server() -> Path:
    for name in ("redis-server", "valkey-server"):
        if (found := shutil.which(name)) and _is_new_enough(found):
            return Path(found)
    try:
        return install("redis", "redis-server >=7.2") / "redis-server"
    except BadInputError as error:
        advice = "Connect to the internet once, put redis-server on PATH, or set CONTEST_REDIS_URL."
        raise BadInputError(f"{error} {advice}") from None


@cache
def _is_new_enough(program: str) -> bool:
    """Before version 7, Redis laid its files out in a way that `contest repair` does not know."""
    said = subprocess.run([program, "--version"], capture_output=True, check=False).stdout
    return not re.search(rb" v=[0-6]\.", said)
