"""What a desk's page needs beyond the common views: one stream, and the means to work offline."""

from itertools import islice
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace
from starlette.responses import Response

from contest.events.limits import Id, Number
from contest.events.record import GENESIS, hash_of
from contest.pages.site import site
from contest.printouts.card_grid import card_grid
from contest.projections import views
from contest.projections.messages import Announcement, Call
from contest.projections.state import State
from contest.projections.station import (
    TeamFacts,
    VisitsView,
    fallen_entries,
    team_facts,
    visits_view,
)
from contest.projections.world_views import WorldView, world_view
from contest.referee.log import read_known
from contest.web.endpoint import Endpoint
from contest.web.feed import View
from contest.web.replies import HttpError, json_reply
from contest.web.request import ContestRequest, Who, unauthorized
from contest.web.routes.problems import ShownProblem, shown_problems
from contest.web.routes.views import clock_change_key
from contest.web.sse import show

MAX_OWN_TEAMS = 500
MAX_RECEIPTS = 500
ENTRIES_AT_ONCE = 100


class StationView(Struct, frozen=True):
    """A desk's view and its room's clock, with marks that say when to fetch something else again.

    `origin` tells this contest from another of the same id. `roster` changes with the set-up
    view, `rebuilds` when the log has lost records, and `pages` with the pages' version. `fallen`
    has the `seq` of each of the desk's entries that no longer stands. `call` is its own.
    """

    origin: str
    roster: str
    rebuilds: int
    pages: str
    clock: views.ClockView
    desk: views.DeskView
    visits: VisitsView
    fallen: list[int]
    announcements: list[Announcement]
    call: Call | None


class StationSetup(Struct, frozen=True):
    """`setup` and `problems` are as of the view's `roster`."""

    view: StationView
    setup: views.SetupView
    problems: list[ShownProblem]
    card_columns: int


class TeamsQuery(Struct, forbid_unknown_fields=True):
    team: Number | None = None


class OwnTeams(Struct, frozen=True):
    """`facts` go with `teams`, one for one. A drawer that asks for one team gets its `world`."""

    teams: list[views.TeamView]
    facts: list[TeamFacts]
    world: WorldView | None = None


class EntriesQuery(Struct, forbid_unknown_fields=True):
    before: Number | None = None


class OwnEntries(Struct, frozen=True):
    entries: list[views.EntryView]


class ReceiptsWanted(Struct, forbid_unknown_fields=True):
    ids: Annotated[list[Id], Meta(max_length=MAX_RECEIPTS)]


class Receipts(Struct, frozen=True):
    """For each id in turn, the `seq` of its record, or null if the log lacks it. `started_at`
    is when the room's clock was started, in ms since 1970."""

    seqs: list[int | None]
    clock: views.ClockView
    started_at: int | None


async def get_station(request: ContestRequest) -> Response:
    """All that a desk follows, as one view."""
    return show(request, await _station_view(request))


async def get_station_setup(request: ContestRequest) -> Response:
    """All that a desk's page needs to open, in one round trip."""
    view = (await _station_view(request)).render(request.state, request.contest.referee.now())
    state, desk = request.state, request.by
    setup, problems = views.setup_view(state, desk), shown_problems(state, desk)
    return json_reply(StationSetup(view, setup, problems, card_grid(len(state.problems))[0]))


async def _station_view(request: ContestRequest) -> View:
    desk, referee = request.by, request.contest.referee
    first = await read_known(referee.log, GENESIS, 1)
    origin = hash_of(first[0])[:16]
    fallen: list[int] = []
    fallen_as_of = None

    def render(state: State, time: int) -> StationView:
        nonlocal fallen, fallen_as_of
        if not state.has_desk(desk):  # It was removed under an open stream.
            raise unauthorized()
        # Views are rendered after every commit, and few commits correct anything.
        corrections = (referee.rebuilds, state.practices, len(state.superseded))
        if corrections != fallen_as_of:
            fallen, fallen_as_of = fallen_entries(state, desk), corrections
        marks = (origin, state.roster, referee.rebuilds, site().version)
        room = state.layout.room_of(desk)
        clock = views.clock_view(state, time, room)
        messages = state.messages.announced_in(room), state.messages.call_of(desk)
        own = views.desk_view(state, desk, time)
        return StationView(*marks, clock, own, visits_view(state, own), fallen, *messages)

    return View(("station", desk, origin), render, _change_key)


def _change_key(view: StationView) -> object:
    clock, desk = clock_change_key(view.clock), replace(view.desk, seq=0)
    messages = view.announcements, view.call
    return view.roster, view.rebuilds, clock, desk, view.visits, view.fallen, messages


async def get_own_teams(request: ContestRequest) -> Response:
    """A swapper's or drawer's first 500 teams, or any one `team`, to keep for working offline."""
    desk, state, asked = request.by, request.state, request.query(TeamsQuery).team
    if asked is not None and asked not in state.teams:
        raise HttpError(404, "unknown_team", "There is no such team.")
    own = (
        number
        for number, team in state.teams.items()
        if desk in (team.registration.swapper, team.registration.drawer)
    )
    numbers = [asked] if asked else list(islice(own, MAX_OWN_TEAMS))
    now = request.contest.referee.now()
    teams = [views.team_view(state, number, desk, now) for number in numbers]
    facts, world = [team_facts(state, number, desk) for number in numbers], None
    if asked and state.worlds and (team := state.teams[asked].registration).drawer == desk:
        world = world_view(state, team.room, asked, now)
    return json_reply(OwnTeams(teams, facts, world))


async def get_own_entries(request: ContestRequest) -> Response:
    """Up to 100 entries that the desk sent, newest first: the latest, or those `before` a `seq`."""
    state, before = request.state, request.query(EntriesQuery).before
    sent = (entry for entry in state.sent_by(request.by) if before is None or entry.seq < before)
    entries = [views.entry_view(state, entry) for entry in islice(sent, ENTRIES_AT_ONCE)]
    return json_reply(OwnEntries(entries))


async def post_receipts(request: ContestRequest) -> Response:
    """Which of these commands the log holds. After a restore, a desk resends the others."""
    wanted = await request.json(ReceiptsWanted)
    state, time = request.state, request.contest.referee.now()
    room = state.layout.room_of(request.by)
    seqs = [state.seq_of_id.get(each) for each in wanted.ids]
    started_at = state.clock.rooms[room or ""].started_at
    return json_reply(Receipts(seqs, views.clock_view(state, time, room), started_at))


ENDPOINTS = [
    Endpoint("GET", "/station", Who.DESK, get_station, StationView, streams=True),
    Endpoint("GET", "/station/setup", Who.DESK, get_station_setup, StationSetup),
    Endpoint("GET", "/station/teams", Who.DESK, get_own_teams, OwnTeams, query=TeamsQuery),
    Endpoint("GET", "/station/entries", Who.DESK, get_own_entries, OwnEntries, query=EntriesQuery),
    Endpoint("POST", "/station/receipts", Who.DESK, post_receipts, Receipts, ReceiptsWanted),
]
