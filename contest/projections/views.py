"""The projections in the shapes that dashboards and replays give out."""

from collections.abc import Sequence
from itertools import islice
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict, replace

from contest.events.commands import EntryCommand
from contest.events.events import AnswerChecked, EntryEvent, Phase
from contest.events.setup import (
    CHIEF,
    BaseScoring,
    Hall,
    Problem,
    Registration,
    Role,
    Rules,
    role_of,
)
from contest.plugin.board import BoardPart
from contest.plugin.moves import MoveForm
from contest.plugin.world import WorldGame
from contest.projections.alerts import answer_as_meant
from contest.projections.review import ReviewItem, has_made_no_move, review_list, unchecked
from contest.projections.standings import Standing, score_of, standings_of
from contest.projections.state import State
from contest.projections.teams import Entry
from contest.projections.world_views import player_of
from contest.projections.worlds import has_one_world, moves_left

LATEST_ENTRIES = 20


class RoomClockView(Struct, frozen=True):
    room: str
    phase: Phase
    remaining_ms: int
    elapsed_ms: int


class ClockView(Struct, frozen=True, omit_defaults=True):
    """`seq` is that of the clock's last change. `time` is the log's, in ms since 1970. The
    contest's clock has `rooms`, and one room's has `room`."""

    seq: int
    phase: Phase
    remaining_ms: int
    elapsed_ms: int
    time: int
    practice: bool
    room: str | None = None
    rooms: tuple[RoomClockView, ...] = ()


class StandingsView(Struct, frozen=True, omit_defaults=True):
    seq: int
    phase: Phase
    standings: list[Standing]
    frozen: bool = False


class TeamView(Struct, frozen=True, omit_defaults=True):
    """`score` and what follows it are there only for the team's drawer and the chief.
    `moves_left` and `player`, the game's own facts, are for a game in a world."""

    seq: int
    team: int
    name: str
    hand: list[int]
    solved: list[int]
    given_up: list[int]
    pieces: list[int]
    unconfirmed: list[int]
    wrong_tries: dict[int, int]
    working_asked: list[int]
    give_ups_left: int
    next_problem: int | None
    disqualified: bool
    withdrawn: bool
    score: int | None = None
    sheets: Sequence[BoardPart] | None = None
    moves_left: int | None = None
    player: dict[str, Any] | None = None


class TurnView(Struct, frozen=True):
    """The turn lapses when the clock view's `elapsed_ms` reaches `lapses_at_ms`."""

    team: int
    draws: int
    draws_left: int
    lapses_at_ms: int


class EntryView(Struct, frozen=True):
    seq: int
    time: int
    stands: bool
    command: EntryCommand
    event: EntryEvent
    device: str | None
    made_ms: int | None


class DeskView(Struct, frozen=True):
    """`entries` are the latest that the desk sent, newest first."""

    seq: int
    desk: str
    closed: bool
    queue: tuple[int, ...]
    turn: TurnView | None
    entries: list[EntryView]


class ReviewView(Struct, frozen=True):
    seq: int
    items: list[ReviewItem]


class UncheckedSheet(Struct, frozen=True):
    team: int
    sheet: int


class UncheckedView(Struct, frozen=True, omit_defaults=True):
    """What is not yet compared with the paper. `cards` lists teams, and `undrawn` those that have
    earned moves and made none."""

    seq: int
    sheets: list[UncheckedSheet]
    cards: list[int]
    undrawn: list[int] = []


class CheckView(Struct, frozen=True):
    """`outdated` says that the key has been corrected since, and the chief has not seen it. Answers
    that differ only in spaces, case or the decimal mark are `meant` the same."""

    seq: int
    team: int
    correct: bool
    answer: str | None
    time: int
    by: str
    outdated: bool
    meant: str


class ChecksView(Struct, frozen=True):
    seq: int
    problem: int
    checks: list[CheckView]


class ProblemView(Problem, frozen=True, kw_only=True):
    """`piece_corrected` says that a printed card may show another piece."""

    voided: bool
    awarded: bool
    piece_corrected: bool


class RoomView(Struct, frozen=True):
    room: str
    lead: str
    desks: tuple[str, ...]
    checkers: tuple[str | None, ...]
    site: str = ""


class SetupView(Struct, frozen=True):
    """`desk` is who the key is, and `local_number` its number in its `room`. A problem's answer
    and text go to its checker and the chief."""

    id: str
    title: str
    desk: str
    role: Role
    teams: list[Registration]
    problems: list[ProblemView]
    desks: list[str]
    rules: Rules
    scoring: BaseScoring
    hall: Hall
    game: str
    format: int
    practice: bool
    formulas: str | None
    statements: bool
    solutions: bool
    rooms: list[RoomView]
    room: str | None
    local_number: int | None
    withdrawn: list[int]
    moves: Sequence[MoveForm]  # Those of a game in a world.
    one_clock: bool


def clock_view(state: State, time: int, room: str | None = None) -> ClockView:
    """The clock of one room, or of the contest with all its rooms."""
    clock = state.clock.rooms[room] if room else state.clock
    rooms = tuple(
        RoomClockView(name, each.phase, each.remaining_at(time), each.elapsed_at(time))
        for name, each in (() if room else state.clock.rooms.items())
        if name
    )
    times = clock.remaining_at(time), clock.elapsed_at(time), time
    return ClockView(clock.seq, clock.phase, *times, state.practice, room or None, rooms)


def standings_view(state: State) -> StandingsView:
    return StandingsView(state.seq, state.clock.phase, standings_of(state))


def team_view(state: State, number: int, reader: str = CHIEF, time: int | None = None) -> TeamView:
    """As of `time`, or else of the latest record."""
    team = state.teams[number]
    view = TeamView(
        seq=state.seq,
        team=number,
        name=team.registration.name,
        hand=team.hand(),
        solved=team.solved(),
        given_up=team.given_up(),
        pieces=team.unspent() if state.game.has_pieces else [],
        unconfirmed=[
            problem for problem in team.solved_unchecked() if state.is_unconfirmed(team, problem)
        ],
        wrong_tries={problem: team.wrong_tries(problem) for problem in sorted(team.wrong_checks)},
        working_asked=sorted(team.working_asked),
        give_ups_left=max(0, state.setup.rules.give_ups - team.give_ups_used()),
        next_problem=team.next_problem(len(state.problems)),
        disqualified=team.disqualified,
        withdrawn=team.withdrawn,
    )
    if reader not in (CHIEF, team.registration.drawer):
        return view
    if state.worlds:
        player = player_of(state, team, state.time if time is None else time)
        view = replace(view, moves_left=moves_left(state, team), player=player)
    return replace(view, score=score_of(state, team), sheets=team.board.view())


def desk_view(state: State, name: str, time: int) -> DeskView:
    desk, rules = state.desks[name], state.setup.rules
    turn_view = None
    if turn := state.turn_at(name, time):
        lapses_at_ms = turn.last_draw_ms + rules.turn_lapse_ms
        draws_left = max(0, rules.draws_per_turn - turn.draws)
        turn_view = TurnView(turn.team, turn.draws, draws_left, lapses_at_ms)
    entries = [entry_view(state, entry) for entry in islice(state.sent_by(name), LATEST_ENTRIES)]
    return DeskView(state.seq, name, desk.closed, desk.queue, turn_view, entries)


def entry_view(state: State, entry: Entry) -> EntryView:
    stands = entry.seq not in state.superseded
    facts = entry.command, entry.event, entry.device, state.made_ms_of(entry)
    return EntryView(entry.seq, entry.time, stands, *facts)


def review_view(state: State) -> ReviewView:
    return ReviewView(state.seq, review_list(state))


def unchecked_view(state: State, reader: str = CHIEF) -> UncheckedView:
    """For the chief, or for a drawer its own teams'."""
    teams = [t for _, t in sorted(state.teams.items()) if reader in (CHIEF, t.registration.drawer)]
    items = [item for team in teams for item in unchecked(team)]
    sheets = [UncheckedSheet(item.team, item.part) for item in items if item.part]
    undrawn = [team.registration.number for team in teams if has_made_no_move(state, team)]
    return UncheckedView(state.seq, sheets, [i.team for i in items if not i.part], undrawn)


def checks_view(state: State, problem: int) -> ChecksView:
    corrected = state.key_corrected.get(problem, 0)
    checks = [
        CheckView(
            seq=entry.seq,
            team=number,
            correct=entry.event.correct,
            answer=entry.event.answer,
            time=entry.time,
            by=entry.by,
            outdated=entry.seq < corrected and entry.seq not in state.seen,
            meant=answer_as_meant(entry.event.answer),
        )
        for number, team in state.teams.items()
        for entry in team.entries_about(problem)
        if isinstance(entry.event, AnswerChecked)
    ]
    return ChecksView(state.seq, problem, sorted(checks, key=lambda check: check.seq))


def setup_view(state: State, reader: str) -> SetupView:
    setup, layout = state.setup, state.layout
    room = layout.room_of(reader)
    teams = [team for _, team in sorted(state.teams.items())]
    problems = state.problems_in(room) if room else setup.problems
    return SetupView(
        id=setup.id,
        title=setup.title,
        desk=reader,
        role=role_of(reader),
        teams=[team.registration for team in teams],
        problems=[_problem_view(state, problem, reader) for problem in problems],
        desks=layout.desks(),
        rules=setup.rules,
        scoring=setup.scoring,
        hall=setup.hall,
        game=setup.game,
        format=state.format,
        practice=state.practice,
        formulas=setup.formulas,
        statements=setup.statements is not None,
        solutions=setup.solutions is not None,
        rooms=[
            RoomView(each.name, each.lead, each.desks, each.checkers, each.site)
            for each in setup.rooms
        ],
        room=room or None,
        local_number=layout.local_number(reader),
        withdrawn=[team.registration.number for team in teams if team.withdrawn],
        moves=state.game.forms if isinstance(state.game, WorldGame) else (),
        one_clock=has_one_world(state),
    )


def _problem_view(state: State, problem: Problem, reader: str) -> ProblemView:
    if not state.checks(reader, problem.number):
        problem = replace(problem, answer=None, text="")
    voiding = state.voidings.get(problem.number)
    awarded = voiding is not None and voiding.award
    corrected = problem.number in state.first_pieces
    return ProblemView(
        **asdict(problem), voided=voiding is not None, awarded=awarded, piece_corrected=corrected
    )
