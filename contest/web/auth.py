"""Find a request's contest, check its key, and count it against a rate limit.

A request with a good key counts against that key alone. Any other counts against its address,
so a flood can never spend a desk's allowance, even from behind the same proxy.
"""

import asyncio
import time
from collections.abc import Iterable
from contextlib import suppress

from starlette.requests import Request

from contest.errors import ContestError
from contest.events.commands import Command
from contest.events.messages import CallForHelp
from contest.store.log import ReplacedError
from contest.web.replies import HttpError
from contest.web.request import ContestRequest, Who, address_of, key_of_request, unauthorized
from contest.web.service import Service

FLOOD_DELAY_S = 0.1
"""An instant refusal would only bring the next request sooner."""


async def authorise(http: Request, service: Service, who: Who, catch_up: bool) -> ContestRequest:
    """Raises `ReplacedError` if the contest was restored meanwhile. It is then opened anew."""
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
        await (contest.referee.refresh() if request.sender else contest.refresh_for_keyless())
        request.require(who)
    if request.sender is None:
        request.queued_at = time.monotonic()
        try:
            await service.keyless_queue.wait_for_turn(request.address)
        except TimeoutError:
            raise too_fast() from None
    return request


async def charge(request: ContestRequest, cost: int = 1) -> None:
    """Count a request, or a batch's commands, against its key's limits. Raises 429."""
    service, key = request.service, (request.contest.id, request.sender)
    is_write = request.http.method == "POST"
    # Reads are counted apart, so that a page that polls too eagerly cannot stop its own outbox.
    if request.is_chief:
        is_allowed = service.chief_limit.allows((key, is_write), cost)
    else:
        has_log_space = not is_write or service.log_limit.has_token(key)
        is_allowed = has_log_space and service.desk_limit.allows((key, is_write), cost)
    if not is_allowed:
        await asyncio.sleep(FLOOD_DELAY_S)
        raise too_fast()


async def charge_calls(request: ContestRequest, commands: Iterable[Command]) -> None:
    """Count calls for help against their own limit. A refusal would fill the log, so this raises
    429. One that is sent again is free."""
    for each in commands:
        is_new_call = type(each) is CallForHelp and each.id not in request.state.seq_of_id
        if is_new_call and not request.service.call_limit.allows(
            (request.contest.id, request.sender)
        ):
            await asyncio.sleep(FLOOD_DELAY_S)
            raise HttpError(429, "too_many_calls", "Too many calls for help. Wait half a minute.")


def charge_log_space(request: ContestRequest) -> None:
    """Count the records that a key has just added. Their size is not known beforehand: a short
    command can get a long refusal."""
    if size := request.contest.log.bytes_added.pop(request.by, 0):
        request.service.log_limit.spend((request.contest.id, request.sender), size)


async def _refuse_key(request: ContestRequest) -> None:
    """Raises 401, unless catching up with the log shows that the key is good after all."""
    with suppress(ContestError):
        await request.contest.refresh_for_keyless()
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
