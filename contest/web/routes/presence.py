"""When each desk's phones were last heard from. It is not part of play, so it is not in the log."""

from typing import Annotated

import msgspec
from msgspec import Meta, Struct
from starlette.responses import Response

from contest.events.limits import MAX_ID, MAX_NUMBER
from contest.projections.state import State
from contest.store.keys import Key
from contest.web.endpoint import Endpoint
from contest.web.replies import json_reply
from contest.web.request import ContestRequest, Who

MAX_DEVICES = 8
"""At one desk. A further one takes the place of the one that matters least."""

Count = Annotated[int, Meta(ge=0, le=MAX_NUMBER)]


class DeskReport(Struct, forbid_unknown_fields=True):
    """`waiting` entries are not yet confirmed. `refused` ones are not yet dealt with. A phone is
    `finished` once its volunteer has closed the desk, or has left it with nothing unsettled."""

    waiting: Count
    refused: Count = 0
    device: Annotated[str, Meta(max_length=MAX_ID)] = ""
    finished: bool = False


class DevicePresence(Struct, frozen=True, kw_only=True):
    """`seen` is the log's time of the phone's last report."""

    device: str = ""
    seen: int
    waiting: int
    refused: int
    finished: bool = False

    @property
    def matters(self) -> bool:
        return not self.finished or self.waiting > 0


class DeskPresence(Struct, frozen=True):
    """The counts are sums. `seen` is that of the longest silent phone that has not finished, so
    that one phone cannot hide another, or null if none has reported."""

    desk: str
    seen: int | None
    waiting: int
    refused: int
    devices: list[DevicePresence]


class PresenceView(Struct, frozen=True):
    time: int
    desks: list[DeskPresence]


async def post_presence(request: ContestRequest) -> Response:
    """A phone says that it is alive, and how many entries it still holds."""
    report, desk = await request.json(DeskReport), request.by
    heard = DevicePresence(seen=request.contest.referee.now(), **msgspec.structs.asdict(report))
    notes = request.service.store.notes(request.contest.id, Key.PRESENCE)
    slots = _slots(request.state, desk)
    devices = _devices(await notes.read(*slots), slots)
    slot = _slot_for(heard.device, devices, slots)
    await notes.set(slot, msgspec.json.encode(heard).decode())
    return json_reply(_summed(desk, devices | {slot: heard}))


async def get_presence(request: ContestRequest) -> Response:
    """Each desk's phones, and what they last reported. A lead gets its own room's."""
    return json_reply(await presence_view(request))


async def presence_view(request: ContestRequest) -> PresenceView:
    stored = await request.service.store.notes(request.contest.id, Key.PRESENCE).read()
    names = filter(request.may_see_desk, request.state.layout.desks())
    desks = [_summed(desk, _devices(stored, _slots(request.state, desk))) for desk in names]
    return PresenceView(request.contest.referee.now(), desks)


def _slots(state: State, desk: str) -> list[str]:
    """The names of the desk's notes. Each phone has one, so none overwrites another's report.
    A new key has new ones, since the old key's phones can never report again."""
    generation = state.key_generations.get(desk)
    name = f"{desk}.{generation}" if generation else desk
    return [name, *(f"{name}/{n}" for n in range(1, MAX_DEVICES))]


def _devices(stored: dict[str, str], slots: list[str]) -> dict[str, DevicePresence]:
    taken = (slot for slot in slots if slot in stored)
    return {slot: msgspec.json.decode(stored[slot], type=DevicePresence) for slot in taken}


def _slot_for(device: str, devices: dict[str, DevicePresence], slots: list[str]) -> str:
    # A page of the first release names no device, and names one as soon as it has been reloaded.
    known = [slot for name in (device, "") for slot in devices if devices[slot].device == name]
    free = [slot for slot in slots if slot not in devices]
    spare = sorted(devices, key=lambda s: (devices[s].waiting, devices[s].matters, devices[s].seen))
    return [*known, *free, *spare][0]


def _summed(desk: str, slots: dict[str, DevicePresence]) -> DeskPresence:
    devices = list(slots.values())
    latest = max((each.seen for each in devices), default=None)
    seen = min((each.seen for each in devices if each.matters), default=latest)
    waiting, refused = sum(each.waiting for each in devices), sum(each.refused for each in devices)
    return DeskPresence(desk, seen, waiting, refused, devices)


ENDPOINTS = [
    Endpoint("POST", "/presence", Who.DESK, post_presence, DeskPresence, DeskReport),
    Endpoint("GET", "/presence", Who.LEAD, get_presence, PresenceView),
]
