"""The server's contests, and which of them a key belongs to: what the home page needs."""

from contextlib import suppress

from msgspec import Struct
from msgspec.structs import replace
from starlette.requests import Request
from starlette.responses import Response

from contest.errors import BadInputError, BrokenLogError
from contest.events.events import ContestCreated
from contest.events.setup import Hall, Role, role_of
from contest.referee.codec import verified
from contest.store.credentials import current_keys, sender_of
from contest.store.demo import is_demo
from contest.web.endpoint import RootEndpoint
from contest.web.replies import json_reply
from contest.web.request import key_of_request, unauthorized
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


class KeyOwner(Struct):
    """`desk` is the key's holder: a desk, a room's lead or the chief."""

    contest: str
    desk: str
    role: Role


_as_created: dict[tuple[str, bytes], Listed] = {}
"""By id and secret. A first record never changes, and may be megabytes long."""


async def _listed(service: Service, contest_id: str, secret: bytes) -> Listed:
    """From the first record, so that listing a contest does not fold it."""
    store = service.store
    if (listed := _as_created.get((contest_id, secret))) is None:
        first = next(verified(await store.log(contest_id).read(0, 1)), None)
        if not (first and isinstance(first.event, ContestCreated)):
            raise BrokenLogError(1, "the log is empty")
        listed = Listed(contest_id, first.event.setup.title, first.time, first.event.setup.hall)
        _as_created[contest_id, secret] = listed
    if await is_demo(store, contest_id, secret):
        referee = (await service.contest(contest_id)).referee
        await referee.refresh()
        listed = replace(listed, keys=current_keys(secret, referee.state))
    if (contest := service.contests.get(contest_id)) and contest.secret == secret:
        setup = contest.referee.state.setup
        listed = replace(listed, title=setup.title, hall=setup.hall)
    return listed


async def get_contests(_: Request, service: Service) -> Response:
    """The contests on this server, newest first."""
    contests = []
    for contest_id, secret in (await service.secrets()).items():
        with suppress(BadInputError, BrokenLogError):  # One that is unreadable hides no other.
            contests.append(await _listed(service, contest_id, secret))
    return json_reply(Listing(sorted(contests, key=lambda listed: -listed.created)))


async def get_key(http: Request, service: Service) -> Response:
    """Whose key the `Authorization` header holds. It is tried on every contest."""
    key = key_of_request(http) or ""
    for contest_id, secret in (await service.secrets()).items():
        if sender := sender_of(secret, key):
            contest = await service.contest(contest_id)
            await contest.refresh_for_keyless()
            if sender.is_current(contest.referee.state):
                return json_reply(KeyOwner(contest_id, sender.desk, role_of(sender.desk)))
    raise unauthorized()


ENDPOINTS = [
    RootEndpoint("/api/contests", get_contests, Listing, is_shared=True),
    RootEndpoint("/api/key", get_key, KeyOwner),
]
