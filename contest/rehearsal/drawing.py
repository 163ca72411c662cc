"""A team's trips to its drawer: three draws, then requeue."""

from contest.events.commands import DrawPiece, IssueSheet, LeaveQueue, Vouch
from contest.rehearsal.agenda import Person
from contest.rehearsal.placing import Move, Sketch
from contest.rehearsal.team import Team

RUSH_MS = 6 * 60_000
"""With this much left, a team no longer saves its pieces up for a full turn."""
EARLY_TRIP_SHARE = 0.25


def take_pieces_to_drawer(team: Team) -> Person:
    """If it is worth the trip, and no team-mate is there already."""
    hall = team.hall
    if team.is_at_drawer or not team.pieces or hall.is_over:
        return
    saving_up = len(team.pieces) < hall.setup.rules.draws_per_turn and hall.left_ms > RUSH_MS
    if saving_up and team.untouched and not team.chance(EARLY_TRIP_SHARE):
        return
    team.is_at_drawer = True
    yield team.walk()
    while team.pieces and not hall.is_over:
        yield from hall.visit(team.drawer, team.number, team.number, _visit(team))
    team.is_at_drawer = False


def last_trip(team: Team) -> Person:
    """Somebody looks at the clock, and takes whatever pieces are left."""
    yield max(0, team.hall.left_ms - team.random.randrange(RUSH_MS))
    yield from take_pieces_to_drawer(team)


def _visit(team: Team) -> Person:
    hall, desk = team.hall, team.drawer
    per_turn = hall.setup.rules.draws_per_turn
    true = (Vouch.ITS_TURN, Vouch.QUEUED_IN_TIME) if hall.is_over else (Vouch.ITS_TURN,)
    _ask_for_sheet(team, true)
    draws = 0
    while team.pieces:
        must_stop = draws > 0 and draws % per_turn == 0 and (hall.is_over or desk.line.waiting)
        if must_stop and not (desk.by and team.slips()):
            break
        problem = team.pieces.pop(0)
        piece = hall.setup.problems[problem - 1].piece
        if not (choice := team.choose_move(piece)):
            continue  # It fits nowhere, and is lost.
        sheet, move = choice
        yield team.about(hall.assumptions.draw_seconds)
        if desk.by and team.slips() and (clash := team.sheets[sheet].clashing_move(piece)):
            hall.enter(desk, _draw(team, problem, sheet, clash))
        if hall.enter(desk, _draw(team, problem, sheet, move), *() if must_stop else true).ok:
            team.sheets[sheet].draw(move)
            draws += 1
        elif must_stop:
            team.pieces.insert(0, problem)
            break
    if not draws:
        hall.note_queue(LeaveQueue, desk, team.number)


def _ask_for_sheet(team: Team, true: tuple[Vouch, ...]) -> None:
    hall = team.hall
    if team.drawer.by and (
        len(team.blank_sheets()) <= hall.setup.rules.blank_sheets or team.slips()
    ):
        outcome = hall.enter(team.drawer, IssueSheet(team=team.number), *true)
        if outcome.sheet:
            team.sheets[outcome.sheet] = Sketch()


def _draw(team: Team, problem: int, sheet: int, move: Move) -> DrawPiece:
    return DrawPiece(
        team=team.number,
        problem=problem,
        sheet=sheet,
        row=move.row,
        column=move.column,
        rotation=move.rotation,
        joker=move.joker,
    )
