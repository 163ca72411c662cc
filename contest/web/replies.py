"""JSON replies, and the status that each expected failure gets."""

import re
from typing import Any

import msgspec
from starlette.exceptions import HTTPException
from starlette.responses import Response

from contest import errors

encode = msgspec.json.Encoder().encode


class ErrorBody(msgspec.Struct, omit_defaults=True):
    """`reason` is finer than `code`. With `values`, it lets a page word the error by itself."""

    code: str
    message: str
    reason: str | None = None
    values: dict[str, str | int] = {}


class HttpError(errors.ContestError):
    def __init__(self, status: int, code: str, message: str, /, **values: Any) -> None:
        super().__init__(message, **values)
        self.status = status
        self.code = code


_STATUSES: list[tuple[type[errors.ContestError], int, str]] = [
    (errors.UnknownContestError, 404, "unknown_contest"),
    (errors.NewerFormatError, 503, "newer_format"),
    (errors.GameMissingError, 503, "game_missing"),
    (errors.BadInputError, 400, "malformed"),
    (errors.KeyReplacedError, 401, "unauthorized"),
    (errors.ForbiddenError, 403, "forbidden"),
    (errors.PreviewOutdatedError, 409, "preview_outdated"),
    (errors.BrokenLogError, 503, "log_broken"),
]
_COMPLAINTS = {
    "field_missing": r"missing required field `(?P<field>\w+)",
    "field_unknown": r"contains unknown field `(?P<field>[^`]+)",
    "field_too_long": r"Expected `\w+` of length <= (?P<limit>\d+)",
    "field_too_small": r"Expected `\w+` >= (?P<limit>-?\d+)",
    "field_too_large": r"Expected `\w+` <= (?P<limit>-?\d+)",
    "field_invalid": "",
}
_CODES = {404: "not_found", 405: "method_not_allowed", 413: "too_large"}
_HEADERS = {
    401: {"WWW-Authenticate": "Bearer"},
    429: {"Retry-After": "1"},
    503: {"Retry-After": "1"},
}
_JSON_HEADERS = (
    (b"content-type", b"application/json"),
    (b"cache-control", b"no-store"),
    (b"x-content-type-options", b"nosniff"),
)


class JsonReply(Response):
    def __init__(self, body: bytes, status: int) -> None:
        # Every command gets one, so the headers are not worked out anew.
        self.body, self.status_code, self.background = body, status, None
        self.raw_headers = [(b"content-length", b"%d" % len(body)), *_JSON_HEADERS]


def json_reply(value: object, status: int = 200) -> Response:
    return JsonReply(encode(value), status)


def error_reply(error: HttpError) -> Response:
    reply = json_reply(ErrorBody(error.code, str(error), error.reason, error.values), error.status)
    reply.headers.update(_HEADERS.get(error.status, {}))
    return reply


def as_http_error(error: Exception) -> HttpError:
    """What a client is told of any failure."""
    if isinstance(error, HttpError):
        return error
    if isinstance(error, HTTPException):
        status = error.status_code
        return HttpError(status, _CODES.get(status, "malformed"), f"{error.detail}.")
    if isinstance(error, errors.LogUnavailableError):
        # Its own words may name Redis's address, which is not the public's business.
        return HttpError(503, "log_unavailable", "The log cannot be reached. Send the same again.")
    if isinstance(error, errors.GameError):
        # Its own words may quote a team's secret. The chief reads them in the alarm.
        message = f"The game failed in {error.function}(). Nothing was recorded."
        return HttpError(422, "game_failed", message)
    for kind, status, code in _STATUSES:
        if isinstance(error, kind):
            details = {"reason": error.reason, **_field_at_fault(str(error)), **error.values}
            return HttpError(status, code, str(error), **details)
    return HttpError(500, "internal_error", "The server failed. Send the same again.")


def _field_at_fault(message: str) -> dict[str, str | int]:
    """The reason and values in one of msgspec's complaints, which it gives only as text."""
    place = re.search(r" - at `\$.*\.(\w+)[^.]*`$", message)
    for reason, pattern in _COMPLAINTS.items():
        if found := re.search(pattern, message):
            values: dict[str, Any] = {"field": place and place[1], **found.groupdict()}
            if "limit" in values:
                values["limit"] = int(values["limit"])
            return {"reason": reason, **values} if values["field"] else {}
    return {}
