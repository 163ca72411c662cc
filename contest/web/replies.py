"""JSON replies, and the status that each expected failure gets."""

import msgspec
from starlette.exceptions import HTTPException
from starlette.responses import Response

from contest import errors

encode = msgspec.json.Encoder().encode


class ErrorBody(msgspec.Struct):
    code: str
    message: str


class HttpError(errors.ContestError):
    def __init__(self, status: int, code: str, message: str) -> None:
        super().__init__(message)
        self.status = status
        self.code = code


_STATUSES: list[tuple[type[Exception], int, str]] = [
    (errors.UnknownContestError, 404, "unknown_contest"),
    (errors.NewerFormatError, 503, "newer_format"),
    (errors.BadInputError, 400, "malformed"),
    (errors.KeyReplacedError, 401, "unauthorized"),
    (errors.ForbiddenError, 403, "forbidden"),
    (errors.BrokenLogError, 503, "log_broken"),
]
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


class _JsonReply(Response):
    def __init__(self, body: bytes, status: int) -> None:
        # Every command gets one, so the headers are not worked out anew.
        self.body, self.status_code, self.background = body, status, None
        self.raw_headers = [(b"content-length", b"%d" % len(body)), *_JSON_HEADERS]


def json_reply(value: object, status: int = 200) -> Response:
    return _JsonReply(encode(value), status)


def error_reply(error: HttpError) -> Response:
    reply = json_reply(ErrorBody(error.code, str(error)), error.status)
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
    for kind, status, code in _STATUSES:
        if isinstance(error, kind):
            return HttpError(status, code, str(error))
    return HttpError(500, "internal_error", "The server failed. Send the same again.")
