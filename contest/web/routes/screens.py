"""The one stream that the hall display follows, and the one that the console does."""

from msgspec.structs import replace
from starlette.responses import Response

from contest.projections.screens import ConsoleView, HallView, console_view, hall_view
from contest.web.endpoint import Endpoint
from contest.web.feed import View
from contest.web.request import ContestRequest, Who
from contest.web.sse import show

RESYNC_MS = 30_000
"""A quiet stream still tells the time this often, so that no countdown drifts."""


def _change_key(view: HallView | ConsoleView) -> object:
    clock = view.clock
    steady = replace(
        clock,
        remaining_ms=clock.remaining_ms + clock.elapsed_ms,
        elapsed_ms=0,
        time=clock.time // RESYNC_MS,
    )
    return replace(view, clock=steady)


async def get_hall(request: ContestRequest) -> Response:
    """The title, the clock and the standings, as the public may see them, whoever asks."""
    return show(request, View("hall", hall_view, _change_key))


async def get_console(request: ContestRequest) -> Response:
    """The clock, the standings, the review list and the desks together."""
    return show(request, View("console", console_view, _change_key))


ENDPOINTS = [
    Endpoint("GET", "/hall", Who.ANYONE, get_hall, HallView, streams=True),
    Endpoint("GET", "/console", Who.CHIEF, get_console, ConsoleView, streams=True),
]
