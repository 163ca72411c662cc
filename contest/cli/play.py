"""`contest play`: the rules, with no server."""

import shutil
import sys
from itertools import tee
from pathlib import Path
from tempfile import SpooledTemporaryFile

import msgspec

from contest.cli.common import FileOrInput
from contest.files.contest_file import read_contest
from contest.files.faults import sentence
from contest.files.limits import MB
from contest.files.output import check_output, write_file
from contest.files.script import OK, play_script, read_script
from contest.referee.offline import OfflineReferee


def play(file: Path, script: FileOrInput, /, *, log: Path | None = None) -> int:
    """Judge a script by the contest's rules, and print a JSON outcome for each line.

    Parameters
    ----------
    file
        The contest file.
    script
        JSON Lines of commands, each with `at` in seconds; or - for standard input.
    log
        Where to write the log, for `contest replay`.
    """
    files = read_contest(file)
    inputs = [*files.paths, script]
    if log:
        check_output(log, inputs)
    referee, missed = OfflineReferee(files.setup), False
    steps, to_play = tee(read_script(script, files.setup))
    # The log comes first, so that a reader who stops early, as `head` does, cannot prevent it.
    with SpooledTemporaryFile(MB) as outcomes:
        for step, outcome in zip(steps, play_script(referee, to_play), strict=True):
            outcomes.write(msgspec.json.encode(outcome) + b"\n")
            result = outcome.get("code", OK)
            if step.expect and result not in step.expect:
                cause = f"expected {' or '.join(step.expect)}, got {result}"
                cause += f" ({step.note})" if step.note else ""
                print(sentence(f"{script}, line {step.line}", cause), file=sys.stderr)
                missed = True
        if log:
            write_file(log, (line + b"\n" for line in referee.lines), inputs)
        outcomes.seek(0)
        shutil.copyfileobj(outcomes, sys.stdout.buffer)
    sys.stdout.buffer.flush()
    return int(missed)
