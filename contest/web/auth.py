"""Find a request's contest, check its key, and count it against a rate limit.

A request with a good key counts against that key alone. Any other counts against its address,
so a flood can never spend a desk's allowance, even from behind the same proxy.
"""

import asyncio
from contextlib import suppress

from starlette.requests import Request

from contest.errors import ContestError
from contest.store.log import ReplacedError
from contest.web.replies import HttpError
from contest.web.request import ContestRequest, Who, address_of, key_of_request, unauthorized
from contest.web.service import Service

FLOOD_DELAY_S = 0.1
"""An instant refusal would only bring the next request sooner."""


async def authorise(http: Request, service: Service, who: Who, catch_up: bool) -> ContestRequest:
    try:
        return await _authorise(http, service, who, catch_up)
    except ReplacedError:  # The contest was restored meanwhile, and is now opened anew.
        return await _authorise(http, service, who, catch_up)


async def _authorise(http: Request, service: Service, who: Who, catch_up: bool) -> ContestRequest:
    try:
        contest = await service.contest(http.path_params["id"])
    except ContestError:
        await slow_a_flood(http, service)
        raise
    key = key_of_request(http)
    request = ContestRequest(http, service, contest, contest.sender_of(key) if key else None)
    if request.sender and request.key_holds():
        await charge(request)
    elif await slow_a_flood(http, service):
        raise too_fast()
    elif key is not None:
        await _refuse_key(request)
    request.require(who)
    if catch_up:
        # A read shows every outcome given so far, by any process.
        await contest.referee.refresh()
        request.require(who)
    if request.sender is None:
        await service.keyless_queue.wait_for_turn()
    return request


async def charge(request: ContestRequest) -> None:
    """Count a request against its key's rate limit. Raises 429."""
    service = request.service
    limit = service.chief_limit if request.is_chief else service.desk_limit
    # Reads are counted apart, so that a page that polls too eagerly cannot stop its own outbox.
    if not limit.allows((request.contest.id, request.by, request.http.method == "POST")):
        await asyncio.sleep(FLOOD_DELAY_S)
        raise too_fast()


async def _refuse_key(request: ContestRequest) -> None:
    """Raises 401, unless catching up with the log shows that the key is good after all."""
    with suppress(ContestError):
        await request.contest.referee.refresh()
    if request.contest.is_replaced:
        raise ReplacedError
    if request.sender is None or not request.key_holds():
        raise unauthorized()


async def slow_a_flood(http: Request, service: Service) -> bool:
    """Count a request that has no good key. If it is past the limit, delay it and say so."""
    if service.keyless_limit.allows(address_of(http)):
        return False
    await asyncio.sleep(FLOOD_DELAY_S)
    return True


def too_fast() -> HttpError:
    return HttpError(429, "too_fast", "Too many requests. Wait a second and send it again.")
