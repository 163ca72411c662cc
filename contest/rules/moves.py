"""Moves in a world: making one, and what falls with one that is taken back."""

from collections.abc import Iterable
from typing import Any

from contest.errors import GameError
from contest.events.events import Refused, Vouch
from contest.events.refusals import Code
from contest.events.setup import Role
from contest.events.world import MakeMove, Moved
from contest.plugin.world import Refusal, WorldGame
from contest.projections import worlds
from contest.projections.state import State
from contest.projections.teams import Team
from contest.projections.world import cost_of
from contest.rules.case import Case, Handler, combined_refusal, not_started, refuse, wrong_desk
from contest.rules.folding import fault_of_entry
from contest.rules.queues import visit_drawer


def make_move(case: Case, command: MakeMove[Any]) -> Moved | Refused:
    """Raises `GameError`."""
    state, number, game = case.state, command.team, case.state.game
    assert isinstance(game, WorldGame)
    team, desk = state.teams[number], case.desk_of(number, Role.DRAWER)
    if refusal := wrong_desk(case, desk) or not_started(case):
        return refusal
    visit = visit_drawer(case, number, desk)
    if visit.refusal and not visit.refusal.lifted_by:
        return visit.refusal
    step = worlds.move_step(state, state.seq + 1, case.time, command)
    after = worlds.world_of(state, team).tried(step)
    if isinstance(after, Refusal):
        if after.code not in game.refusals:
            raise GameError(game.move, f"the game has no words for refusal.{after.code}")
        return refuse(after.code)
    cost = cost_of(game, command.move)
    return combined_refusal(_no_moves_left(case, team, cost), visit.refusal) or Moved(
        team=number,
        desk=desk,
        late=case.late,
        last=visit.last,
        cost=cost,
        score=after.scores((number,), after.now(step.time, step.over))[0],
        turn=visit.turn,
    )


def moves_resting_on(state: State, seq: int) -> list[int]:
    """The team's later moves, and other teams' that the game would refuse. Raises `GameError`."""
    return worlds.world_of(state, state.teams[state.entries[seq].event.team]).tried_without([seq])


def moves_stay_in_their_room(state: State, leaving: Iterable[int]) -> Refused | None:
    """Where each room has its own world, a team cannot take its moves to another."""
    if worlds.has_one_world(state):
        return None
    seqs = sorted(seq for number in leaving for seq in standing_moves(state.teams[number]))
    return Refused(code=Code.HAS_DEPENDENTS, dependents=tuple(seqs)) if seqs else None


def standing_moves(team: Team) -> list[int]:
    """By seq."""
    return [entry.seq for entry in team.other_entries if type(entry.event) is Moved]


def _no_moves_left(case: Case, team: Team, cost: int) -> Refused | None:
    is_on_paper = Vouch.ON_PAPER in case.vouches or not case.state.layout.has_role(
        case.room, Role.CHECKER
    )
    if not cost or is_on_paper or case.overruled or cost <= worlds.moves_left(case.state, team):
        return None
    return refuse(Code.NO_MOVES_LEFT, Vouch.ON_PAPER)


HANDLERS = (Handler(MakeMove, make_move, Moved, fault_of_entry, (Role.DRAWER,)),)
