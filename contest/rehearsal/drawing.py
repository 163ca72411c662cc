"""A team's trips to its drawer: three draws, then requeue. The game chooses the moves."""

from collections.abc import Callable
from typing import NamedTuple, Protocol

from contest.events.commands import EntryCommand, LeaveQueue, Undo
from contest.events.events import Vouch
from contest.rehearsal.agenda import Person
from contest.rehearsal.team import SimulatedTeam

RUSH_MS = 6 * 60_000
"""With this much left, a team no longer saves its moves up for a full turn."""
EARLY_TRIP_SHARE = 0.25


class PlannedMove(NamedTuple):
    command: EntryCommand
    mistake: Callable[[], EntryCommand | None]  # It is refused, or else undone.
    note_made: Callable[[], None]


class GamePlayer(Protocol):
    """A simulated team's board."""

    def arrive(self, true: tuple[Vouch, ...]) -> None:
        """Do what comes before the moves of a visit. The drawer can vouch for what is `true`."""

    def plan(self, problem: int) -> PlannedMove | None:
        """The move that spends a solved problem, if there is one."""

    def hand_in(self) -> None:
        """Have the papers checked, and where there is no drawer, scored."""


def go_to_drawer(team: SimulatedTeam, player: GamePlayer | None) -> Person:
    """If it is worth the trip, and no team-mate is there already."""
    hall = team.hall
    if player is None or team.is_at_drawer or not team.unspent or hall.is_over:
        return
    saving_up = len(team.unspent) < hall.setup.rules.draws_per_turn and hall.left_ms > RUSH_MS
    if saving_up and team.untouched and not team.chance(EARLY_TRIP_SHARE):
        return
    team.is_at_drawer = True
    yield team.walk()
    while team.unspent and not hall.is_over:
        yield from hall.visit(team.drawer, team.number, team.number, _visit(team, player))
    team.is_at_drawer = False


def last_trip(team: SimulatedTeam, player: GamePlayer | None) -> Person:
    """Somebody looks at the clock, and takes whatever moves are left."""
    yield max(0, team.hall.left_ms - team.random.randrange(RUSH_MS))
    yield from go_to_drawer(team, player)


def _visit(team: SimulatedTeam, player: GamePlayer) -> Person:
    hall, desk = team.hall, team.drawer
    per_turn = hall.setup.rules.draws_per_turn
    true = (Vouch.ITS_TURN, Vouch.QUEUED_IN_TIME) if hall.is_over else (Vouch.ITS_TURN,)
    player.arrive(true)
    made = 0
    while team.unspent:
        must_stop = made > 0 and made % per_turn == 0 and (hall.is_over or desk.queue.waiting)
        if must_stop and not (desk.by and team.errs()):
            break
        problem = team.unspent.pop(0)
        if not (move := player.plan(problem)):
            continue
        yield team.about(hall.assumptions.draw_seconds / hall.plays_per_problem)
        if desk.by and team.errs() and (mistake := move.mistake()):
            slip = hall.enter(desk, mistake)
            if slip.ok and slip.seq:
                hall.send(desk.by, Undo(seq=slip.seq, reason="Tapped the wrong move"))
        if hall.enter(desk, move.command, *() if must_stop else true).ok:
            move.note_made()
            made += 1
        elif must_stop:
            team.unspent.insert(0, problem)
            break
    if not made:
        hall.note_queue(LeaveQueue, desk, team.number)
