"""Runs a command, then writes its seconds and peak memory: `stopwatch.py REPORT COMMAND...`.

A child's peak memory starts from its parent's, so the parent must be as small as this one.
"""

import os
import sys
import time

if __name__ == "__main__":
    report, *command = sys.argv[1:]
    started = time.perf_counter()
    _, status, usage = os.wait4(os.posix_spawn(command[0], command, os.environ), 0)
    seconds = time.perf_counter() - started
    peak_bytes = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    os.write(
        os.open(report, os.O_WRONLY | os.O_CREAT | os.O_TRUNC), b"%f %d" % (seconds, peak_bytes)
    )
    sys.exit(os.waitstatus_to_exitcode(status))
