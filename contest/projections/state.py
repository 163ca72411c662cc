"""All the projections of one contest, as of one record."""

from collections.abc import Iterator, MutableMapping
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from contest.events.commands import EntryCommand
from contest.events.events import Phase, ReviewKind
from contest.events.record import Head
from contest.events.setup import CHIEF, DESK_ROLES, Problem, Setup
from contest.projections.clock import Clock
from contest.projections.overlay import Overlay
from contest.projections.queues import Desk, Turn
from contest.projections.teams import Entry, Team


class Standing(Struct, frozen=True, gc=False):
    rank: int | None
    team: int
    name: str
    score: int


class Frozen(NamedTuple):
    """The standings that the public sees during the freeze."""

    seq: int
    standings: list[Standing]


class State(Struct, gc=False):
    setup: Setup  # As created. For teams and problems as they are now, see the tables.
    seq: int
    hash: str
    time: int
    clock: Clock
    teams: MutableMapping[int, Team]
    problems: MutableMapping[int, Problem]
    desks: MutableMapping[str, Desk]  # Also, under each bare role, where the chief stands in.
    key_generations: MutableMapping[str, int]  # For every sender: how often its key was replaced.
    roster: str  # The hash of the record that last changed the set-up view.
    seq_of_id: MutableMapping[str, int] = {}
    entries: MutableMapping[int, Entry] = {}  # Standing or not.
    latest_entry: MutableMapping[str, int] = {}  # By sender.
    refused: MutableMapping[int, EntryCommand] = {}
    # What undid or amended an entry, or overruled a refusal.
    superseded: MutableMapping[int, int] = {}
    # The team that each review item is about; None once it is reviewed.
    flagged: MutableMapping[tuple[int, ReviewKind], int | None] = {}
    freezes_at: int | None = None
    frozen: Frozen | None = None

    @classmethod
    def created(cls, setup: Setup, time: int, head: Head) -> "State":
        problems = {problem.number: problem for problem in setup.problems}
        return cls(
            setup,
            *head,
            time,
            Clock(head.seq, time, Phase.READY, 0, setup.rules.duration_ms),
            {team.number: Team.at_start(team, setup.rules, len(problems)) for team in setup.teams},
            problems,
            dict.fromkeys([*setup.desks.ids(), *map(str, DESK_ROLES)], Desk()),
            dict.fromkeys([CHIEF, *setup.desks.ids()], 0),
            head.hash,
        )

    @property
    def head(self) -> Head:
        return Head(self.seq, self.hash)

    def draft(self) -> "State":
        """A state to fold into and then commit or drop. This one must not change meanwhile."""
        return replace(
            self,
            teams=Overlay(self.teams, Team.copy),
            problems=Overlay(self.problems),
            desks=Overlay(self.desks),
            key_generations=Overlay(self.key_generations),
            seq_of_id=Overlay(self.seq_of_id),
            entries=Overlay(self.entries),
            latest_entry=Overlay(self.latest_entry),
            refused=Overlay(self.refused),
            superseded=Overlay(self.superseded),
            flagged=Overlay(self.flagged),
        )

    def commit(self, draft: "State") -> None:
        for name in self.__struct_fields__:
            value = getattr(draft, name)
            if type(value) is Overlay:
                value.commit()
            else:
                setattr(self, name, value)

    def has_desk(self, desk: str) -> bool:
        return desk != CHIEF and desk in self.key_generations

    def turn_at(self, desk: str, time: int) -> Turn | None:
        """The desk's turn, unless it has lapsed."""
        turn = self.desks[desk].turn
        if (
            turn
            and self.clock.elapsed_at(time) - turn.last_draw_ms < self.setup.rules.turn_lapse_ms
        ):
            return turn
        return None

    def is_unconfirmed(self, team: Team, problem: int) -> bool:
        return team.is_solved_unchecked(problem) and self.setup.desks.checkers > 0

    def is_last_visit(self, entry: Entry) -> bool:
        return entry.event.last and self.clock.is_over and entry.seq > self.clock.ended_seq

    def sent_by(self, sender: str) -> Iterator[Entry]:
        """The sender's entries, standing or not, from the latest back."""
        seq = self.latest_entry.get(sender)
        while seq is not None:
            entry = self.entries[seq]
            yield entry
            seq = entry.previous
