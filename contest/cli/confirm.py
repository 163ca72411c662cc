"""Asking before a change."""

import sys
from typing import Annotated

from cyclopts import Parameter

from contest.errors import BadInputError

YesFlag = Annotated[bool, Parameter(alias="-y", negative="", help="Do it without being asked.")]


def confirmed(question: str) -> bool:
    sys.stdout.flush()
    print(f"{question} [y/N] ", end="", file=sys.stderr, flush=True)
    if not (answer := sys.stdin.readline(100)):
        print(file=sys.stderr)
        raise BadInputError("Nobody answered, so nothing was changed. In a script, pass --yes.")
    return answer.strip().lower() in ("y", "yes", "a", "ano")
