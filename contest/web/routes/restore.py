"""After a restore, how many entries each desk has sent again."""

from collections import Counter

from msgspec import Struct
from starlette.responses import Response

from contest.events.events import Vouch
from contest.projections.state import State
from contest.store.backups import RestorePoint, latest_restore
from contest.web.endpoint import Endpoint
from contest.web.replies import json_reply
from contest.web.request import ContestRequest, Who

COUNTED_MS = 30 * 60_000
SHOWN_MS = 2 * COUNTED_MS


class DeskResent(Struct, frozen=True):
    desk: str
    resent: int


class RestoreView(Struct, frozen=True):
    """`restore` is null unless the contest was restored or repaired within the last hour."""

    restore: RestorePoint | None
    desks: list[DeskResent]


async def get_restore(request: ContestRequest) -> Response:
    """The latest restore, and each desk's late entries in the half hour after it: those that the
    backup lacked, and those that the desk made while the server was down."""
    point = await latest_restore(request.service.store, request.contest.id)
    if point is None or request.contest.referee.now() > point.time + SHOWN_MS:
        return json_reply(RestoreView(None, []))
    return json_reply(RestoreView(point, _resent_since(point, request.state)))


def _resent_since(point: RestorePoint, state: State) -> list[DeskResent]:
    entries = filter(None, map(state.entries.get, range(point.seq + 1, state.seq + 1)))
    counts = Counter(
        entry.by
        for entry in entries
        if entry.time <= point.time + COUNTED_MS and Vouch.ENTERED_LATE in entry.command.vouch
    )
    return [DeskResent(desk, counts[desk]) for desk in state.layout.desks()]


ENDPOINTS = [Endpoint("GET", "/restore", Who.CHIEF, get_restore, RestoreView)]
