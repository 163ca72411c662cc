"""Runs the web app under uvicorn."""

import errno
import gc
import os
import socket
import sys
from contextlib import suppress

import structlog
import uvicorn

from contest.errors import BadInputError
from contest.hosting.environment import jobs_url, outside_redis_url, whole_number
from contest.hosting.folders import data_folder
from contest.hosting.tls import Certificate
from contest.web.app import create_app
from contest.web.cors import parse_origins
from contest.web.protocol import GuardedProtocol
from contest.web.service import Service
from contest.web.settings import DEFAULT_RATE_LIMIT, MAX_CONNECTIONS, WebSettings

GRACE_S = 2
KEEP_ALIVE_S = 75  # Longer than a proxy's usual 60, so that it never reuses a closing connection.
WANTED_FILES = MAX_CONNECTIONS * 4 // 3

_TCP_OPTIONS = {
    "TCP_NOTSENT_LOWAT": 64 * 1024,  # Or the kernel hoards megabytes for a reader that has stopped.
    "TCP_USER_TIMEOUT": 60_000,  # A phone that has left the Wi-Fi loses its streams in a minute.
}
_ON_LINUX = {"TCP_NOTSENT_LOWAT": 25, "TCP_USER_TIMEOUT": 18}  # Some builds of Python lack a name.

logger = structlog.get_logger()


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family, backlog=2048)
    except (OSError, OverflowError, UnicodeError, TypeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise BadInputError(f"Port {port} is in use. Choose another with --port.") from None
        raise BadInputError(f"Cannot listen on {host}, port {port}: {error}.") from None


class WebServer(uvicorn.Server):
    def __init__(self, settings: WebSettings, certificate: Certificate | None = None) -> None:
        self.service = Service(settings)

        class Protocol(GuardedProtocol):
            max_connections = settings.connections

        config = uvicorn.Config(
            create_app(self.service),
            http=Protocol,
            ws="none",
            log_config=None,
            access_log=False,
            server_header=False,
            forwarded_allow_ips=os.environ.get("CONTEST_PROXIES") or None,
            ssl_certfile=certificate.path if certificate else None,
            ssl_keyfile=certificate.key if certificate else None,
            timeout_keep_alive=KEEP_ALIVE_S,
            timeout_graceful_shutdown=GRACE_S,
        )
        super().__init__(config)

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        for listener in sockets or []:
            for name, value in _TCP_OPTIONS.items():
                with suppress(AttributeError, OSError):  # Not every system has them.
                    option = _ON_LINUX[name] if sys.platform == "linux" else getattr(socket, name)
                    listener.setsockopt(socket.IPPROTO_TCP, option, value)
        await super().startup(sockets)

    async def on_tick(self, counter: int) -> bool:
        if counter % 10 == 0:
            GuardedProtocol.check_all(self.server_state.connections)
        return await super().on_tick(counter)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        # uvicorn waits for open responses, and a stream never ends by itself.
        self.service.end_streams()
        await super().shutdown(sockets)


def run_web_server(
    listener: socket.socket, redis_url: str, certificate: Certificate | None
) -> None:
    settings = WebSettings(
        redis_url,
        jobs_url(redis_url),
        rate_limit=whole_number("CONTEST_RATE_LIMIT", DEFAULT_RATE_LIMIT),
        data_folder=None if outside_redis_url() else data_folder(),
        metrics_key=os.environ.get("CONTEST_METRICS_KEY", "").strip() or None,
        origins=parse_origins(os.environ.get("CONTEST_ORIGINS", "")),
        # A quarter of the files are left for Redis, and for connections being turned away.
        connections=raise_open_files() * 3 // 4,
    )
    if settings.streams_of_a_kind < 1000:
        logger.warning("the open-files limit is low", streams=settings.streams_of_a_kind)
    server = WebServer(settings, certificate)
    # A fold makes no cycles, and every full collection would go through all of it and the imports.
    gc.freeze()
    server.run([listener])


def raise_open_files() -> int:
    """Raise this process's limit as far as is of use and allowed. Returns what it may use."""
    try:
        import resource
    except ImportError:  # Windows has no such limit.
        return WANTED_FILES
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if soft == resource.RLIM_INFINITY:
        return WANTED_FILES
    # macOS calls its hard limit infinite, yet may refuse anything above 10,240.
    for wanted in (WANTED_FILES, min(hard, WANTED_FILES), 10_240):
        if soft < wanted:
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
                return wanted
    return min(soft, WANTED_FILES)
