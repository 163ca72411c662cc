"""When each desk was last heard from. It is not part of play, so it stays outside the log."""

from typing import Annotated

import msgspec
from msgspec import Meta, Struct
from starlette.responses import Response

from contest.errors import ForbiddenError
from contest.events.limits import MAX_NUMBER
from contest.store.keys import Key
from contest.web.endpoint import Endpoint
from contest.web.replies import json_reply
from contest.web.request import ContestRequest, Who

Count = Annotated[int, Meta(ge=0, le=MAX_NUMBER)]


class DeskReport(Struct, forbid_unknown_fields=True):
    """`waiting` entries are not yet confirmed. `refused` ones are not yet dealt with."""

    waiting: Count
    refused: Count = 0


class DeskPresence(Struct, frozen=True):
    """`seen` is the log's time of the desk's last report, or null if it has sent none."""

    desk: str
    seen: int | None = None
    waiting: int = 0
    refused: int = 0


class PresenceView(Struct, frozen=True):
    time: int
    desks: list[DeskPresence]


async def post_presence(call: ContestRequest) -> Response:
    """A desk says that it is alive, and how many entries it still holds."""
    if call.is_chief:
        raise ForbiddenError("Only a desk reports its presence.")
    report = await call.json(DeskReport)
    presence = DeskPresence(call.by, call.contest.referee.now(), report.waiting, report.refused)
    notes = call.service.store.notes(call.contest.id, Key.PRESENCE)
    await notes.set(call.by, msgspec.json.encode(presence).decode())
    return json_reply(presence)


async def get_presence(call: ContestRequest) -> Response:
    """Every desk's last contact, and what it reported then."""
    return json_reply(await presence_view(call))


async def presence_view(call: ContestRequest) -> PresenceView:
    stored = await call.service.store.notes(call.contest.id, Key.PRESENCE).read()
    reports = (msgspec.json.decode(each, type=DeskPresence) for each in stored.values())
    heard = {report.desk: report for report in reports}
    desks = [heard.get(desk, DeskPresence(desk)) for desk in call.state.setup.desks.ids()]
    return PresenceView(call.contest.referee.now(), desks)


ENDPOINTS = [
    Endpoint("POST", "/presence", Who.KEYED, post_presence, DeskPresence, DeskReport),
    Endpoint("GET", "/presence", Who.CHIEF, get_presence, PresenceView),
]
