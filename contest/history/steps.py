"""A record with what only the fold knows about it: its clock time, its teams, and its points."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping

from msgspec import Struct

from contest.audit.moments import Moment
from contest.audit.reader import LogReader, fold_in
from contest.events import events
from contest.events.commands import EntryCommand
from contest.events.events import ClockEvent
from contest.events.record import Record
from contest.events.world import RoundPlayed
from contest.history.game_scores import GameScores
from contest.projections.clock import Clock, ContestClock
from contest.projections.ledger import teams_of
from contest.projections.standings import result_of
from contest.projections.state import State

_FOR_ALL_TEAMS = (
    events.ProblemVoided,
    events.ProblemUnvoided,
    events.ProblemCorrected,
    events.PracticeEnded,
)
_NOBODY: Mapping[int, int] = {}  # One empty value for all steps, to save memory.


class Step(Struct, frozen=True, gc=False):
    record: Record
    clocks: ContestClock  # As they stood before the record.
    practice: bool
    room: str | None  # That of its first team, or of its round.
    teams: tuple[int, ...]  # Those that it is about. In a world, it may move others too.
    moved: Mapping[int, int]  # Each team whose standing it changed, with the points.
    in_game: Mapping[int, int]  # The part of those points that is a world's.

    def clock_in(self, room: str | None) -> Clock | ContestClock:
        """The contest's clock, for no room or one that did not exist yet."""
        return self.clocks if room is None else self.clocks.rooms.get(room, self.clocks)

    @property
    def clock_ms(self) -> int:
        return self.clock_in(self.room).elapsed_at(self.record.time)

    def is_for(self, team: int) -> bool:
        """The clocks' changes are part of every team's story."""
        return team in self.teams or team in self.moved or isinstance(self.record.event, ClockEvent)


def take_step(state: State, record: Record, scores: GameScores) -> Step:
    """Fold the record in, and note what it did. `scores` has followed the state so far."""
    event, clocks, practice = record.event, state.clock, state.practice
    teams = teams_of(state, record)
    watched = tuple(state.teams) if isinstance(event, _FOR_ALL_TEAMS) else teams
    before = [_standing(state, team) for team in watched]
    fold_in(state, record)
    in_game = scores.gains() or _NOBODY
    own = {
        team: now[0] - was[0]
        for team, was in zip(watched, before, strict=True)
        if (now := _standing(state, team)) != was or team in in_game
    }
    moved = {**in_game, **own} if own else in_game
    first = state.teams.get(teams[0]) if teams else None
    room = first.registration.room if first else None
    if isinstance(event, RoundPlayed):
        room = event.room or None
        watched = tuple(state.worlds[event.room].snapshot.teams) if event.failure else ()
    return Step(record, clocks, practice, room, watched, moved, in_game)


def read_steps(reader: LogReader, moment: Moment | None = None) -> Iterator[Step]:
    """Every step from where the reader is to the moment."""
    scores = GameScores(reader.state)
    return (take_step(reader.state, record, scores) for record in reader.upcoming(moment))


def read_story(reader: LogReader, team: int, moment: Moment | None = None) -> list[Step]:
    """One team's steps. Other teams' records cost little more than in a replay."""
    state, story, scores = reader.state, [], GameScores(reader.state, team)
    for record in reader.upcoming(moment and moment.for_team(team)):
        named = getattr(record.event, "team", None)
        # A refusal's event names no team, but its command does.
        if named is None and isinstance(record.command, EntryCommand):
            named = record.command.team
        if named != team and named is not None and not state.worlds:
            fold_in(state, record)
        elif (step := take_step(state, record, scores)).is_for(team):
            story.append(step)
    return story


def stories_of(steps: Iterable[Step], teams: Iterable[int]) -> dict[int, list[Step]]:
    """Each team's steps. `teams` is read last, so it may be the fold's own growing table."""
    own: defaultdict[int, list[Step]] = defaultdict(list)
    shared = []
    for step in steps:
        if isinstance(step.record.event, ClockEvent):
            shared.append(step)
            continue
        for team in {*step.teams, *step.moved}:
            own[team].append(step)
    return {team: sorted(own[team] + shared, key=lambda step: step.record.seq) for team in teams}


def in_play(state: State, steps: Iterable[Step], team: int | None = None) -> list[Step]:
    """Without the practices that have ended by `state`, and the clocks of other teams' rooms."""
    room = None if team is None else state.teams[team].registration.room
    return [
        step
        for step in steps
        if not state.was_practice(step.record.seq) and (team in step.moved or _reaches(step, room))
    ]


def _reaches(step: Step, room: str | None) -> bool:
    event = step.record.event
    if not isinstance(event, ClockEvent) or room not in step.clocks.rooms:
        return True
    return any(clock.room == room for clock in event.clocks())


def _standing(state: State, number: int) -> tuple[int, ...]:
    """A team's score, then all else that its rank depends on."""
    if (team := state.teams.get(number)) is None:
        return (0,)
    result = result_of(state, team)
    listing = team.disqualified, team.withdrawn, team.registration.guest
    return (result.score, *result.tie_break, *listing)
