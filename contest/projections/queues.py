"""Who is waiting at a desk, and who has the turn? Times are on the room's clock.

A late entry counts as of when it was made, so each team's latest wait and turn are kept.
"""

from collections.abc import Mapping

from msgspec import Struct
from msgspec.structs import replace

from contest.events.events import EntryEvent, MoveMade


class Turn(Struct, frozen=True, gc=False):
    seq: int  # Of the draw that started it.
    team: int
    draws: int
    begun_ms: int
    last_draw_ms: int
    ended_ms: int | None = None  # When its team joined the queue, or was recorded as leaving.


class Wait(Struct, frozen=True, gc=False):
    joined_ms: int
    left_ms: int | None = None

    def covers(self, at_ms: int) -> bool:
        return self.joined_ms <= at_ms and (self.left_ms is None or at_ms < self.left_ms)


class Desk(Struct, frozen=True, gc=False):
    queue: tuple[int, ...] = ()
    queued_at_end: tuple[int, ...] = ()
    closed: bool = False
    serving: int = 0  # The team whose turn began last.
    turns: Mapping[int, Turn] = {}  # By team.
    waits: Mapping[int, Wait] = {}  # By team, in the queue's order.

    @property
    def turn(self) -> Turn | None:
        """It may have lapsed: see `State.turn_at`."""
        turn = self.turns.get(self.serving)
        return turn if turn and turn.ended_ms is None else None

    def queue_at(self, at_ms: int) -> tuple[int, ...]:
        return tuple(team for team, wait in self.waits.items() if wait.covers(at_ms))

    def turn_of(self, team: int, at_ms: int) -> Turn | None:
        """The team's turn, if it was the desk's at that time. It may have lapsed."""
        turn = self.turns.get(team)
        if not turn or not Wait(turn.begun_ms, turn.ended_ms).covers(at_ms):
            return None
        begun = ((each.begun_ms, each.seq) for each in self.turns.values())
        is_latest = max(each for each in begun if each[0] <= at_ms) == (turn.begun_ms, turn.seq)
        return turn if is_latest or team == self.serving else None

    def last_begun_ms(self, but_by: int | None = None) -> int:
        """When the latest turn began, but for the one that entry `but_by` began."""
        return max((each.begun_ms for each in self.turns.values() if each.seq != but_by), default=0)

    def joined(self, team: int, at_ms: int = 0) -> "Desk":
        waits = {other: wait for other, wait in self.waits.items() if other != team}
        desk = replace(self, queue=(*self.queue, team), waits={**waits, team: Wait(at_ms)})
        return desk._ending_turn(team, at_ms)

    def left(self, team: int, at_ms: int = 0) -> "Desk":
        desk = replace(self, queued_at_end=_without(self.queued_at_end, team))
        return desk._dequeued(team, at_ms)._ending_turn(team, at_ms)

    def put_first(self, team: int, *, after_the_end: bool) -> "Desk":
        wait = replace(self.waits.get(team, Wait(0)), left_ms=None)
        waits = {team: wait} | dict(self.waits) | {team: wait}
        desk = replace(self, queue=(team, *_without(self.queue, team)), waits=waits)
        if after_the_end and team not in self.queued_at_end:
            return replace(desk, queued_at_end=(team, *self.queued_at_end))
        return desk

    def served(self, seq: int, event: EntryEvent, at_ms: int | None) -> "Desk":
        """After a check or a move. One with no time only takes the place of an amended one."""
        desk, team = self, event.team
        if at_ms is not None and team in self.waits:
            if not event.late:
                desk = desk._dequeued(team, at_ms)
            elif self.waits[team].covers(at_ms):
                desk = desk._dequeued(team, at_ms)
                if not event.last:
                    desk = replace(desk, queued_at_end=_without(desk.queued_at_end, team))
        if not isinstance(event, MoveMade):
            return desk
        if event.turn == seq and at_ms is not None:
            ended_ms = self._requeued_after(team, at_ms) if event.late else None
            turn = Turn(seq, team, 1, at_ms, at_ms, ended_ms)
            serving = self.serving if event.overtaken else team
            return replace(desk, serving=serving, turns={**self.turns, team: turn})
        return desk._counting(event, 1, at_ms or 0)

    def without_move(self, event: MoveMade) -> "Desk":
        return self._counting(event, -1)

    def _counting(self, event: MoveMade, draws: int, at_ms: int = 0) -> "Desk":
        turn = self.turns.get(event.team)
        if not turn or turn.seq != event.turn:
            return self
        turn = replace(turn, draws=turn.draws + draws, last_draw_ms=max(turn.last_draw_ms, at_ms))
        return replace(self, turns={**self.turns, turn.team: turn})

    def _requeued_after(self, team: int, at_ms: int) -> int | None:
        """When the team next joined or left the queue, if it has."""
        wait, turn = self.waits.get(team), self.turns.get(team)
        times = (wait and wait.joined_ms, wait and wait.left_ms, turn and turn.ended_ms)
        return min((time for time in times if time and time > at_ms), default=None)

    def _dequeued(self, team: int, at_ms: int) -> "Desk":
        if team not in self.queue:
            return self
        waits = {**self.waits, team: replace(self.waits[team], left_ms=at_ms)}
        return replace(self, queue=_without(self.queue, team), waits=waits)

    def _ending_turn(self, team: int, at_ms: int) -> "Desk":
        turn = self.turns.get(team)
        if not turn or turn.ended_ms is not None:
            return self
        return replace(self, turns={**self.turns, team: replace(turn, ended_ms=at_ms)})


def _without(teams: tuple[int, ...], team: int) -> tuple[int, ...]:
    return tuple(other for other in teams if other != team)
