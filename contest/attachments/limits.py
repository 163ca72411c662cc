"""What a page or a picture may cost. Memory is limited in `contest.bounded`."""

from collections.abc import Callable
from typing import TypeVar, TypeVarTuple

from contest.bounded import ChildFailedError, run_bounded
from contest.errors import WordedError

MAX_PDF_BYTES = 20 * 2**20
MAX_IMAGE_BYTES = 10 * 2**20
MAX_SVG_BYTES = 30 * 2**20
"""Of a page as it is sent to a phone."""

MAX_IMAGE_PIXELS = 40_000_000
"""A4 at 600 dots an inch has 35 million."""

MAX_PAGE_SECONDS = 5
MAX_PICTURE_SECONDS = 10
"""Also for turning a page into SVG, which packs its pictures anew."""

_Arguments = TypeVarTuple("_Arguments")
_Result = TypeVar("_Result")


def fault(key: str, **values: str | int) -> WordedError:
    return WordedError(f"attachmentFault.{key}", **values)


def within_limits(function: Callable[[*_Arguments], _Result], *arguments: *_Arguments) -> _Result:
    try:
        return run_bounded(function, *arguments)
    except ChildFailedError as error:
        key = f"{error.kind}OnPage" if error.page else error.kind
        raise fault(key, detail=error.detail, page=error.page) from None


def check_pixels(width: int, height: int, key: str, page: int = 0) -> None:
    if width * height > MAX_IMAGE_PIXELS:
        raise fault(key, limit=MAX_IMAGE_PIXELS // 10**6, page=page)
