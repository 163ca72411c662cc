"""The chief's questions about the past: replay, timeline, explanation, comparison and alerts."""

from typing import Annotated

from msgspec import Meta, Struct, field
from msgspec.structs import replace
from starlette.responses import Response

from contest.audit.moments import moment_of, parse_moment
from contest.audit.replay import Replay, replay_of
from contest.errors import BadInputError
from contest.events.limits import MAX_NUMBER, Id, Label
from contest.history.alerts import AlertsView, alerts_view
from contest.history.compare import Comparison, Point, moves
from contest.history.explain import Explanation, explanation_of
from contest.history.live import History, paced
from contest.history.steps import Step
from contest.history.timeline import Filter, Timeline, team_in, timeline_of
from contest.projections.standings import standings_of
from contest.projections.state import State
from contest.projections.views import team_view
from contest.projections.world_views import WorldView, world_view
from contest.web.endpoint import Endpoint
from contest.web.feed import View
from contest.web.history_cache import history_of
from contest.web.replies import json_reply
from contest.web.request import ContestRequest, Who
from contest.web.routes.world import require_a_world
from contest.web.sse import show
from contest.words import Language

Positive = Annotated[int, Meta(ge=1, le=MAX_NUMBER)]


class MomentQuery(Struct, kw_only=True, forbid_unknown_fields=True):
    """Unknown fields are refused, so that a mistyped moment cannot pass for the present."""

    until: Positive | None = None
    at: Id | None = None
    room: Label | None = None


class ReplayQuery(MomentQuery, kw_only=True):
    team: Positive | None = None
    teams: bool = True


class ExplainQuery(MomentQuery, kw_only=True):
    lang: Language = "en"


class TimelineQuery(ExplainQuery, kw_only=True):
    problem: Positive | None = None
    sheet: Positive | None = None
    desk: Id | None = None


class AlertsQuery(Struct, kw_only=True, forbid_unknown_fields=True):
    lang: Language = "en"


class CompareQuery(AlertsQuery, kw_only=True):
    start: Id = field(name="from")
    end: Id | None = field(name="to", default=None)
    room: Label | None = None


async def get_replay(request: ContestRequest) -> Response:
    """The standings and team views at seq `until`, or `at` a clock time such as 47:30.

    `room` names whose clock is meant. `team` keeps one team's view alone, and `teams=false` none.
    """
    query = request.query(ReplayQuery)
    moment = moment_of(query.until, query.at, _known_room(request, query.room))
    async with history_of(request) as history:
        state = await history.state_at(history.seq_at(moment, request.contest.referee.now()))
        numbers = sorted(state.teams) if query.teams else []
        if query.team is not None:
            numbers = [team_in(state, query.team).registration.number]
        replay = replay_of(state, await paced(team_view(state, n) for n in numbers))
        if query.room and (clock := state.clock.rooms.get(query.room)):
            replay = replace(replay, phase=clock.phase, clock_ms=clock.elapsed_at(state.time))
        return json_reply(replay)


async def get_replayed_world(request: ContestRequest) -> Response:
    """The world as the chief sees it: now, at seq `until`, or `at` a clock time. Where each room
    has its own, it is that of `room`, or else of the first."""
    require_a_world(request.state)
    query, state, time = request.query(MomentQuery), request.state, request.contest.referee.now()
    if moment := moment_of(query.until, query.at, _known_room(request, query.room)):
        async with history_of(request) as history:
            state = await history.state_at(history.seq_at(moment, time))
        time = state.time
    # A room may have been added or renamed since.
    key = query.room if query.room and query.room in state.worlds else next(iter(state.worlds))
    return json_reply(world_view(state, key, "chief", time))


async def get_timeline(request: ContestRequest) -> Response:
    """A team's entries, refusals, vouches and corrections, in plain words."""
    team, query = request.team(), request.query(TimelineQuery)
    only = Filter(query.problem, query.sheet, query.desk)
    async with history_of(request) as history:
        state, story = await _story(request, history, team, query)
        return json_reply(timeline_of(state, team, story, query.lang, only))


async def get_explanation(request: ContestRequest) -> Response:
    """A team's score in parts, with the draw that filled each cell."""
    team, query = request.team(), request.query(ExplainQuery)
    async with history_of(request) as history:
        state, story = await _story(request, history, team, query)
        return json_reply(explanation_of(state, team, story, query.lang))


async def get_comparison(request: ContestRequest) -> Response:
    """Who moved between two moments, and by which entries. Each is a seq or a clock time."""
    query, now = request.query(CompareQuery), request.contest.referee.now()
    room = _known_room(request, query.room)
    start = parse_moment(query.start, room)
    end = parse_moment(query.end, room) if query.end else None
    async with history_of(request) as history:
        first, last = history.seq_at(start, now), history.seq_at(end, now)
        if last < first:
            raise BadInputError("The second moment comes before the first.")
        before, after = await history.state_at(first), await history.state_at(last)
        moved = moves(standings_of(before), after, history.between(first, last), query.lang)
        return json_reply(Comparison(Point.of(before), Point.of(after), await paced(moved)))


async def get_alerts(request: ContestRequest) -> Response:
    """Signs that an answer key is wrong."""
    language = request.query(AlertsQuery).lang
    return show(request, View(("alerts", language), lambda state, _: alerts_view(state, language)))


def _known_room(request: ContestRequest, room: str | None) -> str | None:
    if room and room not in request.state.layout.rooms:
        raise BadInputError(f"There is no room {room[:64]!r}.", reason="unknown_room", room=room)
    return room or None


async def _story(
    request: ContestRequest, history: History, team: int, query: MomentQuery
) -> tuple[State, list[Step]]:
    """A time is read on the clock of the team's own room, unless the query names another."""
    moment = moment_of(query.until, query.at, _known_room(request, query.room))
    seq = history.seq_at(moment and moment.for_team(team), request.contest.referee.now())
    return await history.state_at(seq), await history.story(team, seq)


ENDPOINTS = [
    Endpoint("GET", "/replay", Who.CHIEF, get_replay, Replay, query=ReplayQuery),
    Endpoint("GET", "/replay/world", Who.CHIEF, get_replayed_world, WorldView, query=MomentQuery),
    Endpoint(
        "GET", "/teams/{team}/timeline", Who.CHIEF, get_timeline, Timeline, query=TimelineQuery
    ),
    Endpoint(
        "GET", "/teams/{team}/explain", Who.CHIEF, get_explanation, Explanation, query=ExplainQuery
    ),
    Endpoint("GET", "/compare", Who.CHIEF, get_comparison, Comparison, query=CompareQuery),
    Endpoint("GET", "/alerts", Who.CHIEF, get_alerts, AlertsView, query=AlertsQuery, streams=True),
]
