"""The processes' own logs, on standard error: readable in a terminal, JSON otherwise."""

import logging
import os
import sys
from contextlib import suppress
from typing import Any

import msgspec
import structlog

from contest.errors import BadInputError

LEVELS = ("debug", "info", "warning", "error")


def configure_logs() -> None:
    level = os.environ.get("CONTEST_LOG_LEVEL", "info").lower()
    if level not in LEVELS:
        raise BadInputError(f"CONTEST_LOG_LEVEL must be one of {', '.join(LEVELS)}.")
    shared: list[Any] = [
        structlog.processors.add_log_level,
        structlog.processors.TimeStamper(fmt="iso"),
        # Plain tracebacks: the rich ones show local variables, and so keys.
        structlog.processors.format_exc_info,
    ]
    renderer: Any = _render_json
    if sys.stderr.isatty():
        renderer = structlog.dev.ConsoleRenderer(exception_formatter=structlog.dev.plain_traceback)
    structlog.configure(
        processors=[*shared, renderer],
        wrapper_class=structlog.make_filtering_bound_logger(level),
        logger_factory=lambda *_: _Writer(),
        cache_logger_on_first_use=True,
    )
    # uvicorn and rq use the standard library's logging.
    formatter = structlog.stdlib.ProcessorFormatter(processor=renderer, foreign_pre_chain=shared)
    handler = _Handler(logging.WARNING)
    handler.setFormatter(formatter)
    logging.basicConfig(handlers=[handler], level=logging.WARNING, force=True)


class _Writer:
    def write(self, line: str) -> None:
        # A full disk or a closed terminal must not fail the command that is being logged.
        with suppress(OSError, ValueError):
            sys.stderr.write(line + "\n")
            sys.stderr.flush()

    debug = info = warning = error = critical = exception = msg = write


class _Handler(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        _Writer().write(self.format(record))


def _render_json(_logger: object, _method: str, fields: dict[str, Any]) -> str:
    return msgspec.json.encode(fields, enc_hook=repr).decode()
