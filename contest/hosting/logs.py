"""The processes' own logs, on standard error: readable in a terminal, JSON otherwise."""

import atexit
import json
import logging
import os
import sys
import threading
import time
from contextlib import suppress
from datetime import UTC, datetime
from functools import cache
from queue import SimpleQueue

import msgspec
import structlog
from structlog.typing import EventDict, Processor

from contest.errors import BadInputError

LEVELS = ("debug", "info", "warning", "error")
MAX_WAITING = 10_000
BATCH_S = 0.04
EXIT_PATIENCE_S = 1.0
FORKED_PATIENCE_S = 0.1
STANDARD_ERROR = 2

_encode = msgspec.json.Encoder(enc_hook=repr).encode


def configure_logs() -> None:
    level = os.environ.get("CONTEST_LOG_LEVEL", "info").lower()
    if level not in LEVELS:
        raise BadInputError(f"CONTEST_LOG_LEVEL must be one of {', '.join(LEVELS)}.")
    processors: list[Processor] = [_as_json]
    if sys.stderr.isatty():
        processors = [
            structlog.processors.add_log_level,
            structlog.processors.TimeStamper(fmt="iso"),
            # Rich tracebacks would show local variables, and so keys.
            structlog.dev.ConsoleRenderer(exception_formatter=structlog.dev.plain_traceback),
        ]
    output = _output()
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
    logging.captureWarnings(True)


def _as_json(logger: object, level: str, fields: EventDict) -> str:
    """One processor in place of structlog's usual four, since every command is logged."""
    fields["level"], fields["timestamp"] = level, datetime.now(UTC)
    if "exc_info" in fields:
        fields = structlog.processors.format_exc_info(logger, level, fields)
    try:
        return _encode(fields).decode()
    except UnicodeEncodeError:  # A file's name need not be UTF-8.
        return json.dumps(fields, default=str)


class _Output:
    """Writes from a thread of its own, since a terminal after Ctrl-S or a full pipe blocks for as
    long as it likes. Lines past `MAX_WAITING` are then dropped, and counted."""

    def __init__(self) -> None:
        self._start()
        atexit.register(self._drain, EXIT_PATIENCE_S)
        if hasattr(os, "register_at_fork"):
            os.register_at_fork(after_in_child=lambda: self._start(is_forked=True))

    def write(self, line: str) -> None:
        if self._waiting.qsize() >= MAX_WAITING:
            self._dropped += 1
            return
        self._waiting.put(line)
        if self._is_forked:  # A job's process ends with no `atexit`.
            self._drain(FORKED_PATIENCE_S)

    debug = info = warning = error = critical = exception = msg = write

    def _start(self, is_forked: bool = False) -> None:
        self._waiting = SimpleQueue[str | threading.Event]()
        self._dropped, self._is_forked = 0, is_forked
        threading.Thread(target=self._keep_writing, daemon=True).start()

    def _drain(self, patience_s: float) -> None:
        written = threading.Event()
        self._waiting.put(written)
        written.wait(patience_s)

    def _keep_writing(self) -> None:
        while True:
            batch = [self._waiting.get()]
            batch += (self._waiting.get() for _ in range(self._waiting.qsize()))
            text = "".join(f"{line}\n" for line in batch if isinstance(line, str))
            unsent = text.encode(errors="backslashreplace")
            with suppress(OSError):  # A full disk, or a closed terminal.
                while unsent:
                    unsent = unsent[os.write(STANDARD_ERROR, unsent) :]
            for written in batch:
                if isinstance(written, threading.Event):
                    written.set()
            if self._dropped and self._waiting.qsize() < MAX_WAITING:
                dropped, self._dropped = self._dropped, 0
                structlog.get_logger().warning("the output was stalled", dropped_lines=dropped)
            time.sleep(BATCH_S)


_output = cache(_Output)
