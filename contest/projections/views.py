"""The projections in the shapes that dashboards and replays give out."""

from itertools import islice

from msgspec import Struct
from msgspec.structs import replace

from contest.events.commands import EntryCommand
from contest.events.events import EntryEvent, Phase
from contest.events.setup import CHIEF, Hall, Problem, Registration, Role, Rules, role_of
from contest.games.sudoku2012.score import Scoring, score_sheet
from contest.games.sudoku2012.sheet import rows_of
from contest.projections.freeze import frozen_at
from contest.projections.review import ReviewItem, review_list
from contest.projections.standings import score_of, standings_of
from contest.projections.state import Standing, State

LATEST_ENTRIES = 20


class ClockView(Struct, frozen=True):
    """`seq` is that of the clock's last change. `time` is the log's, in ms since 1970."""

    seq: int
    phase: Phase
    remaining_ms: int
    elapsed_ms: int
    time: int


class StandingsView(Struct, frozen=True, omit_defaults=True):
    seq: int
    phase: Phase
    standings: list[Standing]
    frozen: bool = False


class SheetView(Struct, frozen=True):
    sheet: int
    score: int
    grid: list[str]
    adopted: bool


class TeamView(Struct, frozen=True, omit_defaults=True):
    """`score` and `sheets` are there only for the team's drawer and the chief."""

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
    sheets: list[SheetView] | None = None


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


class SetupView(Struct, frozen=True):
    """`desk` is who the key is. A problem's answer and text go to its checker and the chief."""

    id: str
    title: str
    desk: str
    role: Role
    teams: list[Registration]
    problems: list[Problem]
    desks: list[str]
    rules: Rules
    scoring: Scoring
    hall: Hall


def clock_view(state: State, time: int) -> ClockView:
    clock = state.clock
    return ClockView(clock.seq, clock.phase, clock.remaining_at(time), clock.elapsed_at(time), time)


def public_clock_view(state: State, time: int) -> ClockView:
    """During the freeze even a pause's `seq` would tell how much has been played."""
    view = clock_view(state, time)
    return replace(view, seq=min(view.seq, state.frozen.seq)) if state.frozen else view


def standings_view(state: State) -> StandingsView:
    return StandingsView(state.seq, state.clock.phase, standings_of(state))


def public_standings_view(state: State, time: int) -> StandingsView:
    if frozen := frozen_at(state, time):
        return StandingsView(frozen.seq, state.clock.phase, frozen.standings, frozen=True)
    return standings_view(state)


def team_view(state: State, number: int, reader: str = CHIEF) -> TeamView:
    team, setup = state.teams[number], state.setup
    given_up = team.given_up()
    view = TeamView(
        seq=state.seq,
        team=number,
        name=team.registration.name,
        hand=team.hand(),
        solved=team.solved(),
        given_up=given_up,
        pieces=team.pieces(),
        unconfirmed=team.solved_unchecked() if setup.desks.checkers else [],
        wrong_tries={problem: team.wrong_tries(problem) for problem in team.tried()},
        working_asked=sorted(team.working_asked),
        give_ups_left=max(0, setup.rules.give_ups - len(given_up)),
        next_problem=team.next_problem(len(setup.problems)),
        disqualified=team.disqualified,
        withdrawn=team.withdrawn,
    )
    if reader not in (CHIEF, team.registration.drawer):
        return view
    sheets = [
        SheetView(n, score_sheet(grid, setup.scoring).score, rows_of(grid), n in team.adopted)
        for n, grid in sorted(team.sheets.items())
    ]
    return replace(view, score=score_of(team, setup.scoring), sheets=sheets)


def desk_view(state: State, name: str, time: int) -> DeskView:
    desk, rules = state.desks[name], state.setup.rules
    turn_view = None
    if turn := state.turn_at(name, time):
        lapses_at_ms = turn.last_draw_ms + rules.turn_lapse_ms
        turn_view = TurnView(turn.team, turn.draws, rules.draws_per_turn - turn.draws, lapses_at_ms)
    entries = [
        EntryView(e.seq, e.time, e.seq not in state.superseded, e.command, e.event)
        for e in islice(state.sent_by(name), LATEST_ENTRIES)
    ]
    return DeskView(state.seq, name, desk.closed, desk.queue, turn_view, entries)


def review_view(state: State) -> ReviewView:
    return ReviewView(state.seq, review_list(state))


def setup_view(state: State, reader: str) -> SetupView:
    setup = state.setup
    return SetupView(
        id=setup.id,
        title=setup.title,
        desk=reader,
        role=role_of(reader),
        teams=[state.teams[number].registration for number in sorted(state.teams)],
        problems=[
            problem
            if reader in (CHIEF, problem.checker)
            else replace(problem, answer=None, text="")
            for problem in state.problems.values()
        ],
        desks=setup.desks.ids(),
        rules=setup.rules,
        scoring=setup.scoring,
        hall=setup.hall,
    )
