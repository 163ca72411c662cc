"""The `eventsourcing` library on SQLite: `python -m bench.peers.library ACTION DATABASE FILE`.

A team is an aggregate, and each command about it one event. It judges no rule and hashes nothing.
`save` commits each command in FILE, `fill` commits them all at once, and `replay` rebuilds the
teams that FILE lists. Each prints how many events it handled, and in how many seconds.
"""

import json
import sys
import time
from pathlib import Path
from typing import Any
from uuid import NAMESPACE_OID, UUID, uuid5

from eventsourcing.application import Application
from eventsourcing.domain import Aggregate, event

FULL = 2
"""SQLite's `synchronous` setting under which each commit is synced."""


class Team(Aggregate):
    def __init__(self, number: int) -> None:
        self.commands: list[dict[str, Any]] = []

    @staticmethod
    def create_id(number: int) -> UUID:
        return uuid5(NAMESPACE_OID, str(number))

    @event("Entered")
    def enter(self, command: dict[str, Any]) -> None:
        self.commands.append(command)


class Contest(Application[UUID]):
    def __init__(self, database: str) -> None:
        super().__init__({"PERSISTENCE_MODULE": "eventsourcing.sqlite", "SQLITE_DBNAME": database})
        factory: Any = self.factory
        with factory.datastore.transaction(commit=False) as cursor:
            cursor.execute("PRAGMA synchronous")
            if cursor.fetchone()[0] < FULL:
                raise SystemExit("This build of SQLite does not sync each commit by default.")


def store(contest: Contest, file: str, *, one_by_one: bool) -> tuple[int, float]:
    """Teams stay in memory, so no save has to load one first."""
    commands = [json.loads(line) for line in Path(file).read_bytes().splitlines()]
    teams = {number: Team(number) for number in {command.get("team", 0) for command in commands}}
    contest.save(*teams.values())
    started = time.perf_counter()
    for command in commands:
        team = teams[command.get("team", 0)]
        team.enter(command)
        if one_by_one:
            contest.save(team)
    contest.save(*teams.values())
    return len(commands), time.perf_counter() - started


def replay(contest: Contest, teams: str) -> tuple[int, float]:
    started, events = time.perf_counter(), 0
    for number in json.loads(Path(teams).read_bytes()):
        team: Team = contest.repository.get(Team.create_id(number))
        events += team.version
    return events, time.perf_counter() - started


def main(action: str, database: str, file: str) -> None:
    with Contest(database) as contest:
        if action == "replay":
            events, seconds = replay(contest, file)
        else:
            events, seconds = store(contest, file, one_by_one=action == "save")
    print(json.dumps({"events": events, "seconds": seconds}))


if __name__ == "__main__":
    main(*sys.argv[1:])
