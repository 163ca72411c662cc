"""`contest replay` and `contest audit`."""

import sys
from typing import Annotated

from cyclopts import Parameter

from contest.cli.common import JsonFlag, print_json
from contest.cli.reading import At, InRoom, LogName, Until, log_reading
from contest.cli.tables import show, table
from contest.history.moments import clock_text, moment_of
from contest.history.reading import Reading
from contest.history.replay import Replay, read_replay

HeadHash = Annotated[
    str | None, Parameter(help="The hash that the log must end in, as printed on the results.")
]


def replay(
    log: LogName,
    /,
    *,
    until: Until = None,
    at: At = None,
    room: InRoom = None,
    head: HeadHash = None,
    json: JsonFlag = False,
) -> None:
    """Verify a log's hash chain and print its standings. A file needs no server."""
    moment = moment_of(until, at, room)
    with log_reading(log, head) as reading:
        result = read_replay(reading, moment)
    if json:
        print_json(result)
    else:
        show(*_standings(result), _chain(reading, head))


def audit(
    log: LogName,
    /,
    *,
    until: Until = None,
    at: At = None,
    room: InRoom = None,
    head: HeadHash = None,
    json: JsonFlag = False,
) -> int:
    """Replay a log and judge every command in it again. This catches recomputed hashes."""
    from contest.history.rejudge import read_audit

    moment = moment_of(until, at, room)
    with log_reading(log, head) as reading:
        result = read_audit(reading, moment)
    if json:
        print_json(result)
    elif result.ok:
        verdict = f"All {result.judged} commands were judged again, and every event agrees."
        show(*_standings(result), _chain(reading, head), verdict)
    else:
        show(*(f"seq {finding.seq}: {finding.message}" for finding in result.findings))
    if result.ok:
        return 0
    faulty = {finding.seq for finding in result.findings}
    print(
        f"contest: The hashes fit, but the log does not follow the rules, first at seq"
        f" {min(faulty)}. Faulty records: {len(faulty)}.",
        file=sys.stderr,
    )
    return 1


def _standings(result: Replay) -> list[str]:
    rows = [(row.rank or "-", row.team, row.score, row.name) for row in result.standings]
    return [
        f"{result.title} ({result.id})",
        f"As of seq {result.seq}, at {clock_text(result.clock_ms)}, phase {result.phase}",
        "",
        *table(("Rank", "Team", "Score", "Name"), rows, right=3),
        "",
    ]


def _chain(reading: Reading, head: str | None) -> str:
    whole = f"The chain of {reading.state.seq} records is whole, and"
    if later := reading.refusals_after_head:
        refusals = "1 refusal follows" if later == 1 else f"{later} refusals follow"
        return f"{whole} has the head that was given. Only {refusals} it, which changes no result."
    return f"{whole} ends in {'the head that was given,' if head else 'head'} {reading.state.hash}"
