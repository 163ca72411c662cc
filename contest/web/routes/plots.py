"""The data of the console's plots. The log is folded in slices, so the desks never wait for it."""

import asyncio
from dataclasses import dataclass, field
from weakref import WeakKeyDictionary

from msgspec import Struct
from starlette.responses import Response

from contest.errors import LogUnavailableError
from contest.events.limits import TeamNumber
from contest.events.record import GENESIS, verified
from contest.projections.plots import PlotsView, Plotter
from contest.referee.live import Referee
from contest.web.call import Call, Who
from contest.web.endpoint import Endpoint
from contest.web.replies import json_reply

SLICE = 200
KEEP_S = 120
"""The second fold is kept only while somebody looks at the plots."""


class PlotsQuery(Struct):
    team: TeamNumber | None = None


@dataclass
class _Kept:
    rebuilds: int
    plotter: Plotter | None = None
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)
    expiry: asyncio.TimerHandle | None = None

    def forget(self) -> None:
        self.plotter = None


_kept: WeakKeyDictionary[Referee, _Kept] = WeakKeyDictionary()


async def _caught_up(referee: Referee, plotter: Plotter | None) -> Plotter:
    until = referee.state.seq
    while plotter is None or plotter.state.seq < until:
        head = plotter.state.head if plotter else GENESIS
        if not (lines := await referee.log.read(head.seq, min(SLICE, until - head.seq))):
            raise LogUnavailableError("The log's history has just changed.")
        for record in verified(lines, head):
            if plotter:
                plotter.add(record)
            else:
                plotter = Plotter(record)
    return plotter


async def get_plots(call: Call) -> Response:
    """Scores over time for the leaders and `team`, solves per problem and load per desk."""
    referee, team = call.contest.referee, call.query(PlotsQuery).team
    kept = _kept.setdefault(referee, _Kept(referee.rebuilds))
    async with kept.lock:
        if kept.expiry:
            kept.expiry.cancel()
        earlier = kept.plotter if kept.rebuilds == referee.rebuilds else None
        kept.plotter, kept.rebuilds = None, referee.rebuilds  # A failure leaves no half fold.
        kept.plotter = await _caught_up(referee, earlier)
        kept.expiry = asyncio.get_running_loop().call_later(KEEP_S, kept.forget)
        return json_reply(kept.plotter.view([team] if team else []))


ENDPOINTS = [Endpoint("GET", "/plots", Who.CHIEF, get_plots, PlotsView, query=PlotsQuery)]
