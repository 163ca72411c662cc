"""The way in for every request: find the contest, check the key, count it against a rate limit.

A request with a good key counts against that key alone. Any other counts against its address,
so a flood can never spend a desk's allowance, even from behind the same proxy.
"""

import asyncio
from contextlib import suppress

from starlette.requests import Request

from contest.errors import ContestError
from contest.events.setup import CHIEF
from contest.referee.live import Referee
from contest.store.credentials import Sender
from contest.store.log import ReplacedError
from contest.web.replies import HttpError
from contest.web.request import ContestRequest, Who, address_of, key_of_request, unauthorized
from contest.web.service import OpenContest, Service

FLOOD_DELAY_S = 0.1
"""An instant refusal would only bring the next request sooner."""


async def admit(request: Request, service: Service, who: Who, catch_up: bool) -> ContestRequest:
    try:
        return await _admit(request, service, who, catch_up)
    except ReplacedError:  # The second look finds the new contest.
        return await _admit(request, service, who, catch_up)


async def _admit(request: Request, service: Service, who: Who, catch_up: bool) -> ContestRequest:
    try:
        contest = await service.contest(request.scope["path_params"]["id"])
    except ContestError:
        await slow_a_flood(request, service)
        raise
    key = key_of_request(request)
    call = ContestRequest(request, service, contest, contest.sender_of(key) if key else None)
    if call.sender and call.key_holds():
        is_allowed = _within_rate(service, contest, call.sender, request.method)
        if not is_allowed:
            await asyncio.sleep(FLOOD_DELAY_S)
    else:
        is_allowed = not await slow_a_flood(request, service)
        if is_allowed and key is not None:
            await _refuse_key(call)
    if not is_allowed:
        raise too_fast()
    call.require(who)
    if catch_up:
        # A read shows every outcome given so far, by any process.
        await contest.referee.refresh()
        call.require(who)
    if call.sender is None:
        await service.keyless_turnstile.pass_through()
    return call


def admit_at_once(service: Service, contest_id: str, key: str) -> tuple[Referee, Sender] | None:
    """As `admit` for a POST, where that needs no waiting and refuses nothing."""
    contest = service.open_contest(contest_id)
    if contest is None or (sender := contest.sender_of(key)) is None:
        return None
    if sender.is_current(contest.referee.state) and _within_rate(service, contest, sender, "POST"):
        return contest.referee, sender
    return None


def _within_rate(service: Service, contest: OpenContest, sender: Sender, method: str) -> bool:
    throttle = service.chief_throttle if sender.desk == CHIEF else service.desk_throttle
    # A page that polls too eagerly must not stop its own outbox.
    return throttle.allows((contest.id, sender.desk, method == "POST"))


async def _refuse_key(call: ContestRequest) -> None:
    """Unless the contest has just been restored, with this key or without its replacement."""
    with suppress(ContestError):
        await call.contest.referee.refresh()
    if call.contest.is_replaced:
        raise ReplacedError
    if call.sender is None or not call.key_holds():
        raise unauthorized()


async def slow_a_flood(request: Request, service: Service) -> bool:
    """Count a request that has no good key. If it is past the limit, delay it and say so."""
    if service.keyless_throttle.allows(address_of(request)):
        return False
    await asyncio.sleep(FLOOD_DELAY_S)
    return True


def too_fast() -> HttpError:
    return HttpError(429, "too_fast", "Too many requests. Wait a second and send it again.")
