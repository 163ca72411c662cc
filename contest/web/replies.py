"""JSON replies, and the status that each expected failure gets."""

import msgspec
from starlette.exceptions import HTTPException
from starlette.requests import Request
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


def json_reply(value: object, status: int = 200) -> Response:
    return Response(encode(value), status, {"Cache-Control": "no-store"}, "application/json")


def error_reply(status: int, code: str, message: str) -> Response:
    reply = json_reply(ErrorBody(code, message), status)
    reply.headers.update(_HEADERS.get(status, {}))
    return reply


async def reply_to_failure(_: Request, error: Exception) -> Response:
    if isinstance(error, HttpError):
        return error_reply(error.status, error.code, str(error))
    if isinstance(error, HTTPException):
        reply = error_reply(
            error.status_code, _CODES.get(error.status_code, "malformed"), error.detail
        )
        reply.headers.update(error.headers or {})
        return reply
    if isinstance(error, errors.LogUnavailableError):
        # Its own words may name Redis's address, which is not the public's business.
        return error_reply(
            503, "log_unavailable", "The log cannot be reached. Send the same again."
        )
    for kind, status, code in _STATUSES:
        if isinstance(error, kind):
            return error_reply(status, code, str(error))
    return error_reply(500, "internal_error", "The server failed. Send the same again.")
