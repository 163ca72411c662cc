"""Which room of the files is which of the contest's? Only its name and its teams can tell."""

from collections import Counter
from collections.abc import Iterable
from itertools import chain, product

from contest.errors import BadInputError
from contest.events.commands import ArrangeRooms, ReplaceKey
from contest.events.setup import Setup
from contest.projections.layout import Layout
from contest.projections.roster import former_rooms, keys_changing_hands
from contest.projections.state import State
from contest.rulings.plan import RulingPlan

NEW_CARD_REASON = "No earlier card may open a new desk."


def new_names(state: State, files: Setup) -> dict[str, str]:
    """The name in `files` of each room that stays. One that has left them was renamed to a new
    room that has half of its teams, or half of whose teams were its own."""
    old, new = Layout.of(state.files).rooms, Layout.of(files).rooms
    names = {name: name for name in old if name in new}
    room_now = {team.number: team.room for team in files.teams}
    moves = Counter((t.room, room_now[t.number]) for t in state.files.teams if t.number in room_now)
    had, has = Counter(was for was, _ in moves.elements()), Counter(room_now.values())
    for (was, now), teams in moves.most_common():
        is_likely = 2 * teams >= min(had[was], has[now]) or "" in (was, now)
        if is_likely and was not in names and now not in names.values():
            names[was] = now
    if state.clock.has_started and not state.practice:
        # In play, a wrong guess would give a room another's clock.
        _refuse_unclear_renamings(list(old), list(new), names, moves)
        _refuse_emptied_rooms(state, files, names)
    return names


def _refuse_unclear_renamings(
    old: list[str], new: list[str], names: dict[str, str], moves: Iterable[tuple[str, str]]
) -> None:
    """A room is gone and another is new, with no pair made; or two that are gone meet in one."""
    gone, added = set(old) - set(new), set(new) - set(old)
    unpaired = product(sorted(gone - names.keys()), sorted(added - set(names.values())))
    meeting = (
        (was, now)
        for was, now in moves
        if was in gone and names.get(was) != now and now in added and now in names.values()
    )
    for was, now in chain(unpaired, meeting if len(gone) > 1 else ()):
        raise BadInputError(
            f"Room {was} is gone and {f'room {now}' if now else 'the one hall'} is new, and the"
            " teams do not show whether it was renamed. Do one thing in each update: rename a"
            " room with its teams in it, or add a room, or remove one."
        )


def _refuse_emptied_rooms(state: State, files: Setup, names: dict[str, str]) -> None:
    was = {team.number: team.room for team in state.files.teams}
    left: set[str] = set()
    stayed: set[str] = set()
    for team in files.teams:
        if team.number in was and not (known := state.teams[team.number]).withdrawn:
            today = known.registration.room
            (stayed if team.room in (today, was[team.number]) else left).add(today)
    if emptied := sorted(name for name in left - stayed if names.get(name) == name):
        raise BadInputError(
            f"Room {emptied[0]} keeps none of its teams, so it may have been renamed. If so, first"
            " give it a name that no room has, in an update of its own. If its teams do move, and"
            " take another clock, leave one for a second update, or move it with"
            " `contest chief edit-team`."
        )


def arrange(plan: RulingPlan, command: ArrangeRooms, wanted: Setup) -> None:
    """An older log's fold keeps no key dead and no clock with a renamed room, so this does."""
    state = plan.state
    if state.format > 2:
        plan.add(command)
        return
    before, clocks = state.layout, state.clock.rooms
    former = former_rooms(state, wanted, by_leads=True)
    if not plan.add(command):
        return
    for name, room in state.layout.rooms.items():
        if (was := before.room_of(room.lead)) and state.clock.rooms[name] != clocks[was]:
            raise BadInputError(
                f"Room {was} would lose its clock as {name}. Rename it first, and move teams into"
                " it in a second update."
            )
    for key in keys_changing_hands(before, state.layout, former):
        if key in state.key_generations:
            plan.add(ReplaceKey(desk=key, reason=NEW_CARD_REASON))
