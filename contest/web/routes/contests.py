"""The server's contests, for the home page."""

from contextlib import suppress

from msgspec import Struct
from starlette.requests import Request
from starlette.responses import Response

from contest.errors import BadInputError, BrokenLogError
from contest.events.events import ContestCreated
from contest.events.setup import Hall
from contest.referee.codec import verified
from contest.store.credentials import current_keys
from contest.store.demo import is_demo
from contest.web.endpoint import RootEndpoint
from contest.web.replies import json_reply
from contest.web.service import Service


class Listed(Struct, omit_defaults=True):
    """`keys` are there for a demo, and for no other contest."""

    id: str
    title: str
    created: int
    hall: Hall
    keys: dict[str, str] | None = None


class Listing(Struct):
    contests: list[Listed]


async def _listed(service: Service, contest_id: str) -> Listed:
    """From the first record alone, so that listing a contest does not fold it."""
    store = service.store
    secret = await store.secret(contest_id)
    first = next(verified(await store.log(contest_id).read(0, 1)), None)
    if not (first and isinstance(first.event, ContestCreated)):
        raise BrokenLogError(1, "the log is empty")
    listed = Listed(contest_id, first.event.setup.title, first.time, first.event.setup.hall)
    if await is_demo(store, contest_id, secret):
        referee = (await service.contest(contest_id)).referee
        await referee.refresh()
        listed.keys = current_keys(secret, referee.state)
    return listed


async def get_contests(_: Request, service: Service) -> Response:
    """The contests on this server, newest first."""
    contests = []
    for contest_id in await service.store.ids():
        with suppress(BadInputError, BrokenLogError):  # One that is unreadable hides no other.
            contests.append(await _listed(service, contest_id))
    return json_reply(Listing(sorted(contests, key=lambda listed: -listed.created)))


ENDPOINTS = [RootEndpoint("/api/contests", get_contests, Listing)]
