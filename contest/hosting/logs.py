"""The processes' own logs, on standard error: readable in a terminal, JSON otherwise."""

import asyncio
import logging
import os
import sys
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any

import msgspec
import structlog
from structlog.typing import EventDict

from contest.errors import BadInputError

LEVELS = ("debug", "info", "warning", "error")

_encode = msgspec.json.Encoder(enc_hook=repr).encode


def configure_logs() -> None:
    level = os.environ.get("CONTEST_LOG_LEVEL", "info").lower()
    if level not in LEVELS:
        raise BadInputError(f"CONTEST_LOG_LEVEL must be one of {', '.join(LEVELS)}.")
    processors: list[Any] = [_render_json]
    wrapper: Any = structlog.make_filtering_bound_logger(level)
    if sys.stderr.isatty():
        processors = [
            structlog.processors.add_log_level,
            structlog.processors.TimeStamper(fmt="iso"),
            # Plain tracebacks: the rich ones show local variables, and so keys.
            structlog.dev.ConsoleRenderer(exception_formatter=structlog.dev.plain_traceback),
        ]
    elif level == "info":
        wrapper = type("JsonLogger", (wrapper,), {"info": _info_as_json})
    writer = _Writer()
    structlog.configure(
        processors=processors,
        wrapper_class=wrapper,
        logger_factory=lambda *_: writer,
        cache_logger_on_first_use=True,
    )
    # uvicorn and rq use the standard library's logging.
    bare = structlog.stdlib.ProcessorFormatter.remove_processors_meta
    handler = _Handler(writer)
    handler.setFormatter(structlog.stdlib.ProcessorFormatter(processors=[bare, *processors]))
    logging.basicConfig(handlers=[handler], level=logging.WARNING, force=True)


class _Writer:
    def __init__(self) -> None:
        self._lines: list[str] = []

    def info(self, line: str) -> None:
        """The lines of one batch of commands are written together, after their outcomes."""
        self._lines.append(line)
        if len(self._lines) == 1:
            try:
                asyncio.get_running_loop().call_soon(self._flush)
            except RuntimeError:
                self._flush()

    def write(self, line: str) -> None:
        self._lines.append(line)
        self._flush()

    debug = warning = error = critical = exception = msg = write

    def _flush(self) -> None:
        lines, self._lines = self._lines, []
        # A full disk or a closed terminal must not fail the command that is being logged.
        with suppress(OSError, ValueError):
            sys.stderr.write("\n".join([*lines, ""]))
            sys.stderr.flush()


class _Handler(logging.Handler):
    def __init__(self, writer: _Writer) -> None:
        super().__init__(logging.WARNING)
        self._writer = writer

    def emit(self, record: logging.LogRecord) -> None:
        self._writer.write(self.format(record))


def _info_as_json(logger: Any, event: str, **fields: object) -> None:
    """Every command is logged, and structlog's way to one processor costs more than the rest."""
    line = _render_json(None, "info", {**logger._context, **fields, "event": event})
    logger._logger.info(line)


def _render_json(logger: object, level: str, fields: EventDict) -> str:
    fields["level"], fields["timestamp"] = level, datetime.now(UTC)
    if "exc_info" in fields:
        fields = structlog.processors.format_exc_info(logger, level, fields)
    return _encode(fields).decode()
