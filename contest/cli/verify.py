"""`contest replay` and `contest audit`."""

import sys
from typing import Annotated

from cyclopts import Parameter

from contest.audit.moments import clock_text, moment_of
from contest.audit.reader import LogReader
from contest.audit.replay import Replay, read_replay
from contest.cli.common import JsonFlag, print_json
from contest.cli.log_source import At, InRoom, LogName, Until, open_log
from contest.cli.tables import show, table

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
    with open_log(log, head) as reader:
        result = read_replay(reader, moment)
    if json:
        print_json(result)
    else:
        show(*_standings(result), _chain(reader, head))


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
    from contest.audit.auditor import read_audit

    moment = moment_of(until, at, room)
    with open_log(log, head) as reader:
        result = read_audit(reader, moment)
    if json:
        print_json(result)
    elif result.ok:
        verdict = f"All {result.judged} commands were judged again, and every event agrees."
        show(*_standings(result), _chain(reader, head), verdict)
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


def _chain(reader: LogReader, head: str | None) -> str:
    whole = f"The chain of {reader.state.seq} records is whole, and"
    later = {"refusal": reader.refusals_after_head, "message": reader.messages_after_head}
    if count := sum(later.values()):
        kinds = " and ".join(f"{n} {kind}{'s' * (n > 1)}" for kind, n in later.items() if n)
        only = f"Only {kinds} {'follow' if count > 1 else 'follows'} it"
        return f"{whole} has the head that was given. {only}, which changes no result."
    return f"{whole} ends in {'the head that was given,' if head else 'head'} {reader.state.hash}"
