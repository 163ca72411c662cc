"""The routes about the server itself."""

from functools import cache

from starlette.requests import Request
from starlette.responses import Response

from contest.errors import LogUnavailableError
from contest.store.alarms import disk_alarms
from contest.web.endpoint import RootEndpoint
from contest.web.openapi import describe
from contest.web.replies import encode, json_reply
from contest.web.routes import all_endpoints
from contest.web.service import Service


async def get_health(_: Request, service: Service) -> Response:
    """200 when the log answers. 503 if Redis is down, or every log is lost or damaged."""
    await service.store.ping()
    folder = service.settings.data_folder
    if folder and (found := disk_alarms(folder)) and found[0].kind == "data_folder_gone":
        raise LogUnavailableError("The data folder is gone.")
    await service.check_logs()
    return json_reply({"ok": True})


async def get_openapi(_request: Request, _service: Service) -> Response:
    """This description."""
    return Response(_description(), media_type="application/json")


@cache
def _description() -> bytes:
    return encode(describe(all_endpoints()))


ENDPOINTS = [
    RootEndpoint("/healthz", get_health, dict[str, bool], is_shared=True),
    RootEndpoint("/openapi.json", get_openapi, dict),
]
