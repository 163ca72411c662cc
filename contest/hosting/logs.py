"""The processes' own logs, on standard error: readable in a terminal, JSON otherwise."""

import logging
import os
import sys
from contextlib import suppress

import msgspec
import structlog
from structlog.typing import Processor

from contest.errors import BadInputError

LEVELS = ("debug", "info", "warning", "error")


def configure_logs() -> None:
    level = os.environ.get("CONTEST_LOG_LEVEL", "info").lower()
    if level not in LEVELS:
        raise BadInputError(f"CONTEST_LOG_LEVEL must be one of {', '.join(LEVELS)}.")
    processors: list[Processor] = [
        structlog.processors.add_log_level,
        structlog.processors.TimeStamper(fmt="iso"),
        structlog.processors.format_exc_info,  # Rich tracebacks show local variables, and so keys.
        structlog.dev.ConsoleRenderer(exception_formatter=structlog.dev.plain_traceback)
        if sys.stderr.isatty()
        else structlog.processors.JSONRenderer(_as_json),
    ]
    output = _Output()
    structlog.configure(
        processors=processors,
        wrapper_class=structlog.make_filtering_bound_logger(level),
        logger_factory=lambda *_: output,
        cache_logger_on_first_use=True,
    )
    # uvicorn and rq use the standard library's logging.
    bare = structlog.stdlib.ProcessorFormatter.remove_processors_meta
    handler = logging.StreamHandler(output)
    handler.terminator = ""
    handler.setLevel(logging.WARNING)
    handler.setFormatter(structlog.stdlib.ProcessorFormatter(processors=[bare, *processors]))
    logging.basicConfig(handlers=[handler], level=logging.WARNING, force=True)


def _as_json(fields: object, **_: object) -> str:
    return msgspec.json.encode(fields, enc_hook=repr).decode()


class _Output:
    def write(self, line: str) -> None:
        # A full disk or a closed terminal must not fail the command that is being logged.
        with suppress(OSError, ValueError):
            print(line, file=sys.stderr, flush=True)

    debug = info = warning = error = critical = exception = msg = write
