"""What may someone with no key see? Every keyless route, stream and page asks here."""

from msgspec import Struct
from msgspec.structs import replace

from contest.events.events import Phase
from contest.projections.freeze import frozen_at
from contest.projections.messages import Announcement
from contest.projections.reveal import NOT_BEGUN, Position, RevealView, reveal_view
from contest.projections.standings import Standing, ranking
from contest.projections.state import Result, State
from contest.projections.views import ClockView, StandingsView, clock_view, standings_view
from contest.projections.world_views import WorldView, world_view


class HallView(Struct, frozen=True):
    """`standings` are null where they are hidden, or would spoil the prize-giving. `reveal` is
    null until the contest is final. A `world` is there until then, for those who ask."""

    title: str
    clock: ClockView
    standings: list[Standing] | None
    frozen: bool
    game: str
    reveal: RevealView | None
    announcements: list[Announcement]
    world: WorldView | None = None
    sites: dict[str, str] = {}  # By room.


def is_published(state: State, position: Position) -> bool:
    """Whether anyone can read the final standings."""
    hall = state.setup.hall
    is_due = hall.until == "final" or position.shows_everything
    return hall.standings == "live" and state.clock.phase is Phase.FINAL and is_due


def hall_view(state: State, time: int, position: Position = NOT_BEGUN) -> HallView:
    hall, is_final = state.setup.hall, state.clock.phase is Phase.FINAL
    is_surprise = is_final and (hall.freeze_ms or hall.until == "reveal")
    waits = is_surprise and not position.shows_everything
    public = None if waits else public_standings(state, time, position)
    return HallView(
        title=state.setup.title,
        clock=public_clock(state, time),
        standings=public.standings if public else None,
        frozen=public.frozen if public else False,
        game=state.setup.game,
        reveal=reveal_view(state, position) if is_final else None,
        announcements=public_announcements(state, time),
        sites={name: room.site for name, room in state.layout.rooms.items() if room.site},
    )


def hall_world(state: State, room: str, time: int) -> WorldView | None:
    """None after the contest, and where several worlds leave it open which one is meant."""
    is_clear = len(state.worlds) == 1 or room in state.worlds
    if not is_clear or state.clock.phase is Phase.FINAL:
        return None
    key = room if room in state.worlds else next(iter(state.worlds))
    return world_view(state, key, "public", time)


def public_standings(
    state: State, time: int, position: Position = NOT_BEGUN
) -> StandingsView | None:
    """None while they are hidden."""
    hall, clock, frozen = state.setup.hall, state.clock, frozen_at(state, time)
    if hall.standings == "hidden":
        return None
    if is_published(state, position):
        return standings_view(state)
    if clock.phase is Phase.FINAL and not (frozen and hall.freeze_ms):
        # Standings that stayed live until the end would spoil the prize-giving.
        return StandingsView(public_clock(state, time).seq, clock.phase, [], frozen=True)
    if not frozen:
        return standings_view(state)
    results = ((team, frozen.results.get(n, Result())) for n, team in state.teams.items())
    standings = [standing for _, standing in ranking(results)]
    return StandingsView(frozen.seq, state.clock.phase, standings, frozen=True)


def public_announcements(state: State, time: int, room: str | None = None) -> list[Announcement]:
    """Those for the teams. During the freeze no `seq` goes past it, as with the clock."""
    latest = state.frozen.seq if state.frozen and frozen_at(state, time) else state.seq
    standing = state.messages.announced_in(room)
    return [replace(each, seq=min(each.seq, latest)) for each in standing if each.to == "teams"]


def public_clock(state: State, time: int, room: str | None = None) -> ClockView:
    """During the freeze even a pause's `seq` would tell how much has been played."""
    view = clock_view(state, time, room)
    frozen = state.frozen and frozen_at(state, time)
    return replace(view, seq=min(view.seq, frozen.seq)) if frozen else view
