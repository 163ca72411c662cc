"""`python -m workers` runs the worker."""

import sys

from contest.errors import ContestError
from contest.hosting.environment import require_posix

try:
    require_posix("The worker")
    from workers.processes import run

    run()
except ContestError as error:
    print(f"workers: {error}", file=sys.stderr)
    sys.exit(2)
