"""What the console shows in red: faults of the machinery, not of play."""

from starlette.responses import Response

from contest.projections.world_views import failure_of
from contest.store.alarms import Alarm
from contest.store.health import Health, health_of
from contest.web.endpoint import Endpoint
from contest.web.replies import json_reply
from contest.web.request import ContestRequest, Who


async def get_alarms(call: ContestRequest) -> Response:
    """Faults of Redis, the disk, the worker and the backups. It answers while Redis does not."""
    service = call.service
    health = await health_of(service.store, call.state, service.settings.data_folder)
    if call.contest.referee.has_lost_records:
        health.alarms.append(Alarm.of("history_changed"))
    state = call.state
    if failure := failure_of(state, call.contest.referee.now()):
        health.alarms.append(Alarm.of("game_fails", failure=failure.cause))
    if state.failed_rounds:
        seq, how = state.failed_rounds[0]
        count = len(state.failed_rounds)
        health.alarms.append(Alarm.of("rounds_failed", count=count, seq=seq, failure=how))
    return json_reply(health)


ENDPOINTS = [Endpoint("GET", "/alarms", Who.CHIEF, get_alarms, Health, catches_up=False)]
