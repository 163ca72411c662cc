"""A late check or move that says when it was made counts as the visit that it was."""

from msgspec.structs import replace

from contest.events.commands import EntryCommand
from contest.events.events import AnswerChecked, EntryEvent, MoveMade, Refused, ReviewKind
from contest.projections.queues import Desk
from contest.projections.state import State
from contest.rules.case import Case
from contest.rules.queues import draw_in_play, is_spent, last_check, last_draw, last_draws


def as_visit(
    case: Case, command: EntryCommand, event: EntryEvent, amends: int | None = None
) -> EntryEvent:
    """Give an accepted late entry its place in the turns and last visits. Nothing is refused any
    more, but what the desk should have refused then goes on the review list."""
    is_visit = isinstance(event, AnswerChecked | MoveMade)
    if command.made_ms is None or case.state.format < 3 or not is_visit:
        return event
    case = replace(case.with_team(event.team), vouches=command.vouch)
    made_ms = min(command.made_ms, case.clock.elapsed_at(case.time))
    last = case.clock.is_over and made_ms == case.clock.elapsed_ms
    event = replace(event, made_ms=made_ms, last=last)
    if isinstance(event, MoveMade):
        device = None if amends else command.device  # Amendments come in no order.
        event, refusal = _in_its_turn(case, event, made_ms, device, amends)
    else:
        refusal = last_check(case, event.team, event.desk).refusal if last else None
    if refusal and not refusal.lifted_by:
        return replace(event, review=(*event.review, ReviewKind.OUT_OF_TURN))
    return event


def _in_its_turn(
    case: Case, move: MoveMade, made_ms: int, device: str | None, amends: int | None
) -> tuple[MoveMade, Refused | None]:
    state, team, desk = case.state, move.team, case.state.desks[move.desk]
    own = desk.turn_of(team, made_ms)
    if own and made_ms < own.last_draw_ms:  # The turn went on afterwards, so it was not spent.
        return replace(move, turn=own.seq), None
    if own and made_ms - own.last_draw_ms >= state.setup.rules.turn_lapse_ms:
        own = None
    if move.last:
        visit = last_draw(case, team, desk, own)
    else:
        visit = draw_in_play(case, team, desk.queue_at(made_ms), own)
    if own and visit.turn == own.seq:
        return replace(move, turn=own.seq), None
    latest = desk.turns.get(team)
    has_later_turn = latest and latest.begun_ms > made_ms
    # A second last visit begins no turn, which would allow yet more draws.
    if has_later_turn or (move.last and last_draws(state, team)):
        return move, visit.refusal
    overtaken = desk.last_begun_ms(amends) > made_ms or _is_in_last_visit(state, desk, device)
    return replace(move, turn=state.seq + 1, overtaken=overtaken), visit.refusal


def _is_in_last_visit(state: State, desk: Desk, device: str | None) -> bool:
    """Whether the desk may still be serving a last visit. All have the end's time, so only a
    device's own order can show that one was over before this move."""
    if not desk.turn or is_spent(state, desk.turn):
        return False
    draws = last_draws(state, desk.turn.team)
    return bool(draws) and (device is None or draws[-1].device != device)
