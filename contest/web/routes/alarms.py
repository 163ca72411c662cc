"""What the console shows in red: faults of the machinery, not of play."""

from msgspec import Struct
from starlette.responses import Response

from contest.store.alarms import Alarm, find_alarms
from contest.web.endpoint import Endpoint
from contest.web.replies import json_reply
from contest.web.request import ContestRequest, Who

_HISTORY_CHANGED = Alarm(
    "history_changed",
    "The log has lost records that this server had seen. Have every desk reconnect, check the "
    "latest rulings, and then restart the server to clear this alarm.",
)


class AlarmsView(Struct, frozen=True):
    alarms: list[Alarm]


async def get_alarms(call: ContestRequest) -> Response:
    """Faults of Redis, the disk, the worker and the backups. It answers while Redis does not."""
    service = call.service
    alarms = await find_alarms(service.store, call.contest.id, service.settings.data_folder)
    if call.contest.referee.rebuilds:
        alarms.append(_HISTORY_CHANGED)
    return json_reply(AlarmsView(alarms))


ENDPOINTS = [Endpoint("GET", "/alarms", Who.CHIEF, get_alarms, AlarmsView, catches_up=False)]
