"""A record with what only the fold knows about it: its clock time, its teams, and its points."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from msgspec import Struct

from contest.events import commands, events
from contest.events.commands import EntryCommand
from contest.events.events import ClockEvent, ReviewKind
from contest.events.record import Record
from contest.history.moments import Moment
from contest.history.reading import Reading, fold_in
from contest.projections.clock import Clock
from contest.projections.standings import merit_of
from contest.projections.state import State


class Step(Struct, frozen=True, gc=False):
    record: Record
    clock: Clock  # As it stood before the record.
    teams: tuple[int, ...]
    moved: tuple[tuple[int, int], ...]  # Each team whose standing it changed, with the points.

    @property
    def clock_ms(self) -> int:
        return self.clock.elapsed_at(self.record.time)

    def is_for(self, team: int) -> bool:
        """The clock's changes are part of every team's story."""
        return team in self.teams or isinstance(self.record.event, ClockEvent)


def take_step(state: State, record: Record) -> Step:
    """Fold the record in, and note what it did."""
    clock, teams = state.clock, teams_of(state, record)
    is_off_the_sheets = type(record.event) in (events.AnswerChecked, events.ProblemSwapped)
    watched = () if is_off_the_sheets and state.setup.scoring.ties == "shared" else teams
    before = [_standing(state, team) for team in watched]
    fold_in(state, record)
    moved = tuple(
        (team, now[0] - was[0])
        for team, was in zip(watched, before, strict=True)
        if (now := _standing(state, team)) != was
    )
    return Step(record, clock, teams, moved)


def read_steps(reading: Reading, moment: Moment | None = None) -> Iterator[Step]:
    """Every step from where the reading is to the moment."""
    return (take_step(reading.state, record) for record in reading.upcoming(moment))


def read_story(reading: Reading, team: int, moment: Moment | None = None) -> list[Step]:
    """One team's steps. Other teams' records cost little more than in a replay."""
    state, story = reading.state, []
    for record in reading.upcoming(moment):
        named = getattr(record.event, "team", None)
        if named is None and isinstance(record.command, EntryCommand):  # It was refused.
            named = record.command.team
        if named != team and named is not None:
            fold_in(state, record)
        elif (step := take_step(state, record)).is_for(team):
            story.append(step)
    return story


def stories_of(steps: Iterable[Step], teams: Iterable[int]) -> dict[int, list[Step]]:
    """Each team's steps. `teams` is read last, so it may be the fold's own growing table."""
    own: defaultdict[int, list[Step]] = defaultdict(list)
    shared = []
    for step in steps:
        if isinstance(step.record.event, ClockEvent):
            shared.append(step)
        for team in step.teams:
            own[team].append(step)
    return {team: sorted(own[team] + shared, key=lambda step: step.record.seq) for team in teams}


def teams_of(state: State, record: Record) -> tuple[int, ...]:
    """The teams that a record concerns, given the state before it."""
    event, command = record.event, record.command
    if hasattr(event, "team"):
        return (event.team,)
    found: list[int | None] = [getattr(command, "team", None), *getattr(command, "teams", ())]
    if isinstance(event, events.EntryAmended | events.RefusalOverruled):
        found += [event.entry.team, _team_at(state, event.seq)]
    if isinstance(command, commands.Amend):
        found.append(command.command.team)
    if command and hasattr(command, "seq"):
        found.append(_team_at(state, command.seq))
    return tuple(team for team in dict.fromkeys(found) if team is not None)


def _team_at(state: State, seq: int) -> int | None:
    if seq in state.entries:
        return state.entries[seq].event.team
    if seq in state.refused:
        return state.refused[seq].team
    return state.flagged.get((seq, ReviewKind.PAPER_DIFFERENCE))


def _standing(state: State, number: int) -> tuple[int, ...]:
    """A team's score, then all else that its rank depends on."""
    if (team := state.teams.get(number)) is None:
        return (0,)
    return (*merit_of(team, state.setup.scoring), team.disqualified, team.withdrawn)
