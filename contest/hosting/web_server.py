"""Runs the web app under uvicorn."""

import errno
import socket

import uvicorn

from contest.errors import BadInputError
from contest.hosting.environment import jobs_url, whole_number
from contest.web.app import create_app
from contest.web.service import DEFAULT_RATE_LIMIT, Service, WebSettings

GRACE_S = 2


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family, backlog=2048)
    except (OSError, OverflowError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise BadInputError(f"Port {port} is in use. Choose another with --port.") from None
        raise BadInputError(f"Cannot listen on {host}, port {port}: {error}.") from None


class _Server(uvicorn.Server):
    service: Service

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        # uvicorn waits for open responses, and a stream never ends by itself.
        self.service.end_streams()
        await super().shutdown(sockets)


def run_web_server(listener: socket.socket, redis_url: str) -> None:
    rate_limit = whole_number("CONTEST_RATE_LIMIT", DEFAULT_RATE_LIMIT)
    service = Service(WebSettings(redis_url, jobs_url(redis_url), rate_limit))
    config = uvicorn.Config(
        create_app(service),
        log_config=None,
        access_log=False,
        server_header=False,
        timeout_graceful_shutdown=GRACE_S,
    )
    server = _Server(config)
    server.service = service
    server.run([listener])
