"""A team's day in plain words: each entry, refusal, vouch and correction."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from msgspec import Struct
from msgspec.structs import replace

from contest.audit.moments import Moment, clock_text
from contest.audit.reader import LogReader
from contest.errors import BadInputError
from contest.events.commands import Command, type_of
from contest.events.events import ClockEvent, Event, Phase, Refused, Vouch
from contest.events.record import Record
from contest.events.world import RoundPlayed
from contest.history.sentences import tell
from contest.history.steps import Step, in_play, read_story
from contest.projections.standings import game_points
from contest.projections.state import State
from contest.projections.teams import Team
from contest.words import Language, Words


class Line(Struct, frozen=True):
    """One record. `desk` is where it happened, `by` who sent it, and `points` what it gained.
    Rounds in a row are one line, which has the last one's record and the points of them all."""

    seq: int
    time: int
    clock_ms: int
    clock: str
    phase: Phase
    desk: str
    by: str
    type: str
    ok: bool = True
    code: str | None = None
    vouch: tuple[Vouch, ...] = ()
    stands: bool = False  # It is an entry that has been neither undone nor amended.
    superseded_by: int | None = None
    points: int = 0
    text: str = ""
    command: Command | None = None
    event: Event | None = None  # None for the points that a team began with.


class Timeline(Struct, frozen=True):
    seq: int
    head: str
    team: int
    name: str
    lines: list[Line]


class Filter(Struct, frozen=True):
    """A line must match all that is named. A correction matches as its target does."""

    problem: int | None = None
    part: int | None = None
    desk: str | None = None


EVERYTHING = Filter()


def read_timeline(
    reader: LogReader,
    team: int,
    moment: Moment | None = None,
    language: Language = "en",
    only: Filter = EVERYTHING,
) -> Timeline:
    story = read_story(reader, team, moment)
    timeline = timeline_of(reader.state, team, story, language, only)
    reader.finish()
    return timeline


def timeline_of(
    state: State,
    team: int,
    story: Sequence[Step],
    language: Language = "en",
    only: Filter = EVERYTHING,
) -> Timeline:
    """`story` is the team's steps up to `state`."""
    name = team_in(state, team).registration.name
    if only.problem is not None and only.problem not in state.problems:
        raise BadInputError(f"There is no problem {only.problem}.")
    if only.desk is not None and only.desk not in state.key_generations:
        raise BadInputError(f"There is no desk {only.desk[:64]!r}.")
    played = in_play(state, story, team)
    shown = [step for step in played if _matches(state, step.record, only)]
    lines = opening_of(state, team, played, language) if only == EVERYTHING else []
    lines += lines_of(state, team, shown, story, language)
    return Timeline(state.seq, state.hash, team, name, lines)


def team_in(state: State, number: int) -> Team:
    if number not in state.teams:
        message = f"There is no team {number} as of seq {state.seq}."
        raise BadInputError(message, reason="team_not_yet", team=number)
    return state.teams[number]


def lines_of(
    state: State, team: int, steps: Sequence[Step], story: Sequence[Step], language: Language
) -> list[Line]:
    """Lines for these steps. Whatever undid, amended or overruled one is found in `story`."""
    commands = {s.record.seq: type_of(s.record.command) for s in story if s.record.command}
    words, lines = Words(language), []
    for are_rounds, group in groupby(steps, lambda step: _round_of(step) > 0):
        if are_rounds:
            lines.append(_rounds(state, team, list(group), words))
            continue
        for step in group:
            record = step.record
            text, later = tell(state, record, language, team), state.superseded.get(record.seq)
            if later in commands:
                text += f" {words.say(f'fate.{commands[later]}', seq=later)}."
            lines.append(_line(state, team, step, text))
    return lines


def opening_of(state: State, team: int, played: Sequence[Step], language: Language) -> list[Line]:
    """A line for what a game gave the team to begin with, if it did. No record of play holds it."""
    gained = sum(step.in_game.get(team, 0) for step in played)
    if not (points := game_points(state, state.teams[team]) - gained):
        return []
    time = played[0].record.time if played else state.time
    text = f"{Words(language).say('history.source_start')}."
    return [
        Line(1, time, 0, clock_text(0), Phase.READY, "", "", "opening", points=points, text=text)
    ]


def _round_of(step: Step) -> int:
    """0, unless the step is a round that was played."""
    event = step.record.event
    return event.round if type(event) is RoundPlayed and not event.failure else 0


def _rounds(state: State, team: int, steps: Sequence[Step], words: Words) -> Line:
    first, last = _round_of(steps[0]), _round_of(steps[-1])
    key = "history.round_played" if first == last else "history.rounds_played"
    line = _line(state, team, steps[-1], f"{words.say(key, n=first, last=last)}.")
    return replace(line, points=sum(step.moved[team] for step in steps))


def _line(state: State, team: int, step: Step, text: str) -> Line:
    record = step.record
    command, event = record.command, record.event
    code = event.code if isinstance(event, Refused) else None
    clock = step.clock_in(state.teams[team].registration.room if step.room is None else step.room)
    clock_ms, phase = clock.elapsed_at(record.time), clock.phase
    if isinstance(event, ClockEvent):
        room = state.teams[team].registration.room
        phase = next((each.phase for each in event.rooms if each.room == room), event.phase)
    return Line(
        seq=record.seq,
        time=record.time,
        clock_ms=clock_ms,
        clock=clock_text(clock_ms),
        phase=phase,
        desk=_desk_of(record),
        by=record.by,
        type=type_of(command or event),
        ok=code is None,
        code=code,
        vouch=getattr(getattr(command, "command", command), "vouch", ()),
        stands=record.seq in state.entries and record.seq not in state.superseded,
        superseded_by=state.superseded.get(record.seq),
        points=step.moved.get(team, 0),
        text=text,
        command=command,
        event=event,
    )


def _desk_of(record: Record) -> str:
    """A refusal's own `desk` is where the team should have gone."""
    event = getattr(record.event, "entry", record.event)
    return record.by if isinstance(event, Refused) else getattr(event, "desk", record.by)


def _matches(state: State, record: Record, only: Filter) -> bool:
    if only == EVERYTHING:
        return True
    subjects = list(_subjects(state, record))

    def named(*fields: str) -> set[object]:
        return {None, *(getattr(each, field, None) for each in subjects for field in fields)}

    return (
        only.problem in named("problem", "handed")
        and only.part in named("part")
        and only.desk in {record.by, *named("desk")}
    )


def _subjects(state: State, record: Record) -> Iterator[object]:
    """The record's own parts, and those of the records that it corrects."""
    command, event = record.command, record.event
    yield getattr(command, "command", command)
    if not isinstance(event, Refused):
        yield getattr(event, "entry", event)
    for seq in getattr(event, "seqs", [getattr(command, "seq", 0)]):
        yield state.entries[seq].event if seq in state.entries else state.refused.get(seq)
