"""All the projections of one contest, as of one record."""

from collections.abc import Iterator, Mapping, MutableMapping
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import astuple, replace

from contest.events.commands import EntryCommand
from contest.events.events import Phase, ReviewKind
from contest.events.record import Head
from contest.events.setup import CHIEF, Problem, Registration, Role, Setup, as_meant
from contest.plugin.game import Game
from contest.projections.clock import Clock, ContestClock
from contest.projections.layout import Layout
from contest.projections.messages import Messages
from contest.projections.overlay import Overlay
from contest.projections.queues import Desk, Turn
from contest.projections.teams import Entry, Team, Voiding
from contest.projections.world import PlayedWorld


class Result(Struct, frozen=True, gc=False):
    """What a team has achieved. A higher `tie_break` wins among equal scores."""

    score: int = 0
    tie_break: tuple[int, ...] = ()
    took_part: bool = False


class Frozen(NamedTuple):
    """The teams' results that the public sees during the freeze."""

    seq: int
    results: dict[int, Result]


class State(Struct, gc=False):
    """A field is either replaced when it changes, or is one of the `_TABLES`."""

    game: Game
    format: int
    setup: Setup  # As it is now, but for its `teams`: see `roster.current_setup`.
    files: Setup  # What the organiser's files said when they were last read.
    seq: int
    hash: str
    time: int
    clock: ContestClock
    layout: Layout
    roster: str  # The hash of the record that last changed the set-up view.
    results_seq: int  # The last record that could change what a document of results says.
    problems: Mapping[int, Problem] = {}
    voidings: Mapping[int, Voiding] = {}
    key_generations: Mapping[str, int] = {}  # For every sender. A replaced key has a lower one.
    replaced_keys: Mapping[str, int] = {}  # The same, also for desks that have been removed.
    teams: MutableMapping[int, Team] = {}
    team_count: int = 0  # Counts are kept here, since counting a draft's `teams` is slow.
    # The teams that are not withdrawn: how many in all and by category, and which by name.
    playing_count: int = 0
    category_sizes: MutableMapping[str, int] = {}
    namesakes: MutableMapping[str, frozenset[int]] = {}
    desks: MutableMapping[str, Desk] = {}  # Includes removed desks and the chief's stand-ins.
    seq_of_id: MutableMapping[str, int] = {}
    entries: MutableMapping[int, Entry] = {}  # Standing or not.
    latest_entry: MutableMapping[str, int] = {}  # By sender.
    refused: MutableMapping[int, EntryCommand] = {}
    # What undid or amended an entry, or overruled a refusal.
    superseded: MutableMapping[int, int] = {}
    # The team that each review item is about; None once it is reviewed.
    flagged: MutableMapping[tuple[int, ReviewKind], int | None] = {}
    key_corrected: Mapping[int, int] = {}  # By problem, the record that last changed its answer.
    seen: frozenset[int] = frozenset()  # The checks that the chief has marked as seen.
    # For each problem whose piece was corrected, the original one, which printed cards show.
    first_pieces: Mapping[int, str] = {}
    messages: Messages = Messages()
    checked_in: frozenset[int] = frozenset()
    seed: str = ""
    worlds: Mapping[str, PlayedWorld] = {}  # By room, or one for all: see `worlds.key_of`.
    failed_rounds: tuple[tuple[int, str], ...] = ()  # Each one's seq, and how the game failed.
    freezes_at: int | None = None
    frozen: Frozen | None = None
    before_practice: "State | None" = None
    practices: tuple[range, ...] = ()  # The seqs of each practice that has ended.

    @classmethod
    def created(cls, game: Game, format: int, setup: Setup, time: int, head: Head) -> "State":
        setup = replace(setup, problems=tuple(sorted(setup.problems, key=lambda p: p.number)))
        layout = Layout.of(setup)
        ready = Clock(head.seq, time, Phase.READY, 0, setup.rules.duration_ms)
        clock = ContestClock.of(head.seq, time, dict.fromkeys(layout.rooms, ready))
        state = cls(game, format, setup, setup, *head, time, clock, layout, head.hash, head.seq)
        state.set_up(setup)
        for registration in setup.teams:
            state.add_team(registration)
        return state

    def set_up(self, setup: Setup) -> None:
        """Take a changed set-up, with all that follows from it directly."""
        self.setup, self.layout = setup, Layout.of(setup)
        self.problems = {problem.number: problem for problem in setup.problems}
        senders = (CHIEF, *self.layout.desks(), *self.layout.leads)
        self.key_generations = {sender: self.replaced_keys.get(sender, 0) for sender in senders}
        for room in self.layout.rooms:
            for desk in self.layout.stations(room):
                self.desks.setdefault(desk, Desk())

    def new_team(self, registration: Registration) -> Team:
        first_hand = min(self.setup.rules.hand, len(self.problems))
        return Team(registration, first_hand, self.game.new_board(self.setup), self.voidings)

    def add_team(self, registration: Registration) -> None:
        team = self.teams[registration.number] = self.new_team(registration)
        self.team_count += 1
        self._count(team, 1)

    def change_team(self, registration: Registration, *, withdrawn: bool) -> None:
        team = self.teams[registration.number]
        self._count(team, -1)
        team.registration, team.withdrawn = registration, withdrawn
        self._count(team, 1)

    def _count(self, team: Team, step: int) -> None:
        if not team.withdrawn:
            it = team.registration
            name, category = as_meant(it.name), as_meant(it.category)
            self.playing_count += step
            self.category_sizes[category] = self.category_sizes.get(category, 0) + step
            self.namesakes[name] = self.namesakes.get(name, frozenset()) ^ {it.number}

    @property
    def head(self) -> Head:
        return Head(self.seq, self.hash)

    @property
    def practice(self) -> bool:
        return self.before_practice is not None

    @property
    def practice_seq(self) -> int | None:
        """The record after which the present practice began. It tells one from the next."""
        return self.before_practice.seq if self.before_practice else None

    @property
    def voided(self) -> dict[int, bool]:
        """Each voided problem, and whether it was awarded."""
        return {problem: voiding.award for problem, voiding in self.voidings.items()}

    def draft(self) -> "State":
        """A state to fold into and then commit or drop. This one must not change meanwhile."""
        tables = {name: Overlay(getattr(self, name)) for name in _TABLES}
        return replace(self, **tables, teams=Overlay(self.teams, Team.copy))

    def commit(self, draft: "State") -> None:
        for name, value, old in zip(
            self.__struct_fields__, astuple(draft), astuple(self), strict=True
        ):
            if value is old:
                continue
            if type(value) is Overlay:
                value.commit()
            else:
                setattr(self, name, value)

    def copy(self) -> "State":
        """A state of its own. It is only read, so the commands' ids are left out."""
        tables = {name: dict(getattr(self, name)) for name in _TABLES if name != "seq_of_id"}
        teams = {number: team.copy() for number, team in self.teams.items()}
        return replace(self, **tables, teams=teams, seq_of_id={})

    def has_desk(self, desk: str) -> bool:
        return self.layout.has_desk(desk)

    def checks(self, sender: str, problem: int) -> bool:
        """Whether this sender may see the problem's text and answer."""
        room = self.layout.room_of(sender)
        is_its_checker = room is not None and self.layout.checker_of(room, problem) == sender
        return is_its_checker or sender == CHIEF

    def problems_in(self, room: str) -> list[Problem]:
        """The problems, each with its checker in this room."""
        checkers = self.layout.rooms[room].checkers
        return [replace(p, checker=c) for p, c in zip(self.setup.problems, checkers, strict=True)]

    def clock_of(self, team: Team) -> Clock:
        return self.clock.rooms[team.registration.room]

    def turn_at(self, desk: str, time: int) -> Turn | None:
        """The desk's turn, unless it has lapsed."""
        if turn := self.desks[desk].turn:
            elapsed_ms = self.clock_of(self.teams[turn.team]).elapsed_at(time)
            if elapsed_ms - turn.last_draw_ms < self.setup.rules.turn_lapse_ms:
                return turn
        return None

    def is_unconfirmed(self, team: Team, problem: int) -> bool:
        room = team.registration.room
        return team.is_solved_unchecked(problem) and self.layout.has_role(room, Role.CHECKER)

    def last_visits(self, team: Team) -> list[Entry]:
        """The team's standing entries that make up its last visits, since its room's end."""
        clock = self.clock_of(team)
        return [e for e in team.last_visits if e.seq > clock.ended_seq] if clock.is_over else []

    def made_ms_of(self, entry: Entry) -> int | None:
        """The `made_ms` for an entry that replaces this one. A pause that ended play shares the
        end's time, so what was made in it is put just before."""
        clock = self.clock_of(self.teams[entry.event.team])
        in_pause = clock.is_over and entry.made_ms == clock.elapsed_ms and not entry.event.last
        return max(0, clock.elapsed_ms - 1) if in_pause else entry.made_ms

    def was_practice(self, seq: int) -> bool:
        return any(seq in practice for practice in self.practices)

    def sent_by(self, sender: str) -> Iterator[Entry]:
        """The sender's entries, standing or not, from the latest back."""
        seq = self.latest_entry.get(sender)
        while seq is not None:
            entry = self.entries[seq]
            yield entry
            seq = entry.previous


# Changed in place, as is `teams`. A draft lays an overlay on each.
_TABLES = (
    "category_sizes",
    "namesakes",
    "desks",
    "seq_of_id",
    "entries",
    "latest_entry",
    "refused",
    "superseded",
    "flagged",
)
