"""All that a contest knows about who its teams are, for matching a team list's rows with them."""

from hashlib import sha256

import msgspec

from contest.files.identity import KnownTeam
from contest.projections.layout import Layout
from contest.projections.state import State
from contest.projections.teams import Team
from contest.store.contests import Store
from contest.store.keys import Key
from contest.store.printed import printed_teams


def known_teams(state: State) -> list[KnownTeam]:
    """As far as the log tells. Once a clock has started, every team has its papers."""
    listed = {team.number: team for team in state.files.teams}
    rooms = Layout.of(state.files).rooms
    blank, has_started = state.game.new_board(state.setup), state.clock.has_started

    def has_played(team: Team) -> bool:
        is_ruled_on = team.adjustment or team.disqualified or team.card
        return bool(is_ruled_on) or any(team.entries()) or team.board != blank

    return [
        KnownTeam(
            team.registration,
            listed.get(number),
            withdrawn=team.withdrawn,
            in_use=has_started or has_played(team),
            listed_in=rooms.get(listed[number].room) if number in listed else None,
        )
        for number, team in state.teams.items()
    ]


def teams_digest(state: State) -> str:
    teams = [team._replace(listed_in=None) for team in known_teams(state)]
    return sha256(msgspec.json.encode((teams, state.files.rooms))).hexdigest()


async def stored_teams(store: Store, state: State) -> list[KnownTeam]:
    """With their pupils, and what was printed. Neither an earlier version nor a backup kept
    that, so there every team counts as printed for."""
    contest_id = state.setup.id
    pupils, printed = await store.members(contest_id), await printed_teams(store, contest_id)
    in_files = await store.notes(contest_id, Key.MEMBERS_IN_FILES).read()
    if state.format < 3 or await store.notes(contest_id, Key.RESTORE).read():
        printed.update(state.teams)
    return [
        team._replace(
            pupils=pupils.get(number := team.today.number, ""),
            listed_pupils=in_files.get(str(number)),
            in_use=team.in_use or number in printed,
        )
        for team in known_teams(state)
    ]
