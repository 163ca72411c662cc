"""Runs what a doc page shows. Blocks marked `sh` are run; those marked `bash` are only shown."""

import re
import subprocess
import sys
from pathlib import Path

from tests.support.processes import environment

ROOT = Path(__file__).parents[2]


def blocks(page, language):
    """The page's fenced blocks of one language. `page` is relative to the project."""
    text = (ROOT / page).read_text(encoding="utf-8")
    found = re.findall(rf"^```{language}\n(.*?)^```$", text, re.DOTALL | re.MULTILINE)
    assert found, f"{page} has no {language} block"
    return found


def run_page(page, cwd, **variables):
    """Run the page's `sh` blocks as one script, which must succeed. Returns what it printed."""
    env = environment(**{"CONTEST_DATA": cwd / "contest-data", **variables})
    env["PATH"] = f"{Path(sys.executable).parent}:{env['PATH']}"
    script = "".join(blocks(page, "sh"))
    result = subprocess.run(
        ["bash", "-euo", "pipefail", "-c", script],
        cwd=cwd,
        env=env,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        timeout=170,
    )
    assert result.returncode == 0, result.stdout + result.stderr
    assert "Traceback" not in result.stderr, result.stderr
    return result.stdout
