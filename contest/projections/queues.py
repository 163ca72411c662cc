"""Who is waiting at a desk, and who has the turn?"""

from msgspec import Struct
from msgspec.structs import replace

from contest.events.events import EntryEvent, MoveMade


class Turn(Struct, frozen=True, gc=False):
    seq: int  # Of the draw that started it.
    team: int
    draws: int
    last_draw_ms: int  # On the contest clock.


class Desk(Struct, frozen=True, gc=False):
    queue: tuple[int, ...] = ()
    turn: Turn | None = None  # It may have lapsed: see `State.turn_at`.
    queued_at_end: tuple[int, ...] = ()
    closed: bool = False

    def joined(self, team: int) -> "Desk":
        return replace(self, queue=(*self.queue, team), turn=self._turn_unless_of(team))

    def left(self, team: int) -> "Desk":
        turn = self._turn_unless_of(team)
        return Desk(
            _without(self.queue, team), turn, _without(self.queued_at_end, team), self.closed
        )

    def put_first(self, team: int, *, after_the_end: bool) -> "Desk":
        desk = replace(self, queue=(team, *_without(self.queue, team)))
        if after_the_end and team not in self.queued_at_end:
            return replace(desk, queued_at_end=(team, *self.queued_at_end))
        return desk

    def served(self, seq: int, event: EntryEvent, elapsed_ms: int) -> "Desk":
        """After a check or a move."""
        queue, turn = self.queue, self.turn
        if not event.late and event.team in queue:
            queue = _without(queue, event.team)
        if isinstance(event, MoveMade):
            if event.turn == seq:
                turn = Turn(seq, event.team, 1, elapsed_ms)
            elif turn and turn.seq == event.turn:
                last_draw_ms = turn.last_draw_ms if event.late else elapsed_ms
                turn = Turn(turn.seq, turn.team, turn.draws + 1, last_draw_ms)
        return Desk(queue, turn, self.queued_at_end, self.closed)

    def without_move(self, event: MoveMade) -> "Desk":
        if self.turn and self.turn.seq == event.turn:
            return replace(self, turn=replace(self.turn, draws=self.turn.draws - 1))
        return self

    def _turn_unless_of(self, team: int) -> Turn | None:
        return None if self.turn and self.turn.team == team else self.turn


def _without(teams: tuple[int, ...], team: int) -> tuple[int, ...]:
    return tuple(other for other in teams if other != team)
