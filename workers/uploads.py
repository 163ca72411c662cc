"""The job that reads an upload, or erases the pupils' names, while the browser waits."""

from contextlib import suppress

import msgspec
import structlog

from contest.errors import (
    BadInputError,
    KeyReplacedError,
    LogUnavailableError,
    PreviewOutdatedError,
)
from contest.hosting import environment
from contest.store.blocking import run_on_store
from contest.store.calls import Caller, CallerGoneError
from contest.uploads import recording
from contest.uploads.answer import Call, UploadAnswer
from contest.uploads.parts import parse_upload
from contest.uploads.reading import with_faults
from contest.words.speaking import say, speaking

_CODES = {
    KeyReplacedError: "unauthorized",
    LogUnavailableError: "log_unavailable",
    PreviewOutdatedError: "preview_outdated",
}

logger = structlog.get_logger()


def answer(call_id: str) -> None:
    with (
        environment.redis_url() as url,
        suppress(CallerGoneError),
        Caller(environment.jobs_url(url), call_id) as caller,
    ):
        call, body = msgspec.json.decode(caller.receive(), type=Call), caller.receive()
        with speaking(call.query.lang):
            try:
                done = _answered(url, call, body, caller, call_id)
            except BadInputError as error:
                done = with_faults(UploadAnswer(), [str(error)])
            except (KeyReplacedError, LogUnavailableError, PreviewOutdatedError) as error:
                code = next(code for kind, code in _CODES.items() if isinstance(error, kind))
                done = UploadAnswer(code, say(f"error.{code}"))
        if not call.query.preview:
            logger.info(call.action, contest=call.contest or done.id, outcome=done.code or "ok")
        caller.reply(msgspec.json.encode(done))


def _answered(url: str, call: Call, body: bytes, caller: Caller, call_id: str) -> UploadAnswer:
    if call.action == "erase_names":
        from contest.backups.erasing import erase_names

        erasure = erase_names(url, call.contest, filter(None, [environment.backup_folder()]))
        missed = [*erasure.not_reached, *erasure.left_to_provider]
        return UploadAnswer(warnings=missed, recorded=True)
    upload = parse_upload(call.content_type, body)
    if call.action == "create":
        files, read = run_on_store(url, lambda store: recording.create(store, call, upload))
    else:
        files, read = run_on_store(url, lambda s: recording.update(s, call, upload, call_id))
    if not (files and call.query.preview and call.query.forecast):
        return read
    from contest.uploads.forecast import with_forecast  # Only this needs typst.

    return with_forecast(files, read, lambda so_far: caller.reply(msgspec.json.encode(so_far)))
