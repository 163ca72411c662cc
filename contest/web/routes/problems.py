"""What only a problem's checker and the chief may see: its text, its answer and its pages."""

import asyncio
import gzip
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache

from msgspec import Struct
from starlette.responses import Response

from contest.attachments.pages import page_as_svg
from contest.errors import BadInputError, ForbiddenError
from contest.formulas import rich_text
from contest.formulas.answers import alternatives
from contest.formulas.tree import Node
from contest.projections.state import State
from contest.store.blocking import run_on_store
from contest.web.endpoint import Endpoint
from contest.web.replies import HttpError, json_reply
from contest.web.request import ContestRequest, Who
from contest.words import Words

_SVG = "image/svg+xml"
_HEADERS = {
    "Cache-Control": "private, no-cache",
    "Content-Security-Policy": "default-src 'none'; img-src data:",
    "Vary": "Accept-Encoding, Authorization",
    "X-Content-Type-Options": "nosniff",
}
_RENDERER = ThreadPoolExecutor(1)  # However many phones ask, one PDF is in memory at a time.


class ShownProblem(Struct, frozen=True):
    """`answers` are the answer's alternatives. The flags say which of its pages can be fetched."""

    problem: int
    text: list[Node]
    answers: list[list[Node]]
    statement: bool
    solution: bool


class ProblemsView(Struct, frozen=True):
    seq: int
    problems: list[ShownProblem]


async def get_problems(request: ContestRequest) -> Response:
    """The problems that this key checks, with their formulas as trees."""
    return json_reply(ProblemsView(request.state.seq, shown_problems(request.state, request.by)))


def shown_problems(state: State, reader: str) -> list[ShownProblem]:
    setup = state.setup
    return [
        ShownProblem(
            problem.number,
            rich_text(problem.text, setup.formulas),
            [rich_text(each, setup.formulas) for each in alternatives(problem.answer)],
            bool(setup.statements),
            bool(setup.solutions),
        )
        for problem in setup.problems
        if state.checks(reader, problem.number)
    ]


async def get_statement(request: ContestRequest) -> Response:
    """The problem's page of the organiser's statements, without its margins."""
    return await _page_reply(request, request.state.setup.statements)


async def get_solution(request: ContestRequest) -> Response:
    """The problem's page of the organiser's solutions, without its margins."""
    return await _page_reply(request, request.state.setup.solutions)


async def _page_reply(request: ContestRequest, digest: str | None) -> Response:
    named = request.http.path_params["problem"]
    problem = next((number for number in request.state.problems if str(number) == named), None)
    if problem is None:
        raise HttpError(404, "unknown_problem", "There is no such problem.")
    if not request.state.checks(request.by, problem):
        raise ForbiddenError("Only the chief and the problem's checker may see this.")
    headers = {**_HEADERS, "ETag": f'W/"{digest}"'}
    if digest and request.http.headers.get("if-none-match") == headers["ETag"]:
        return Response(status_code=304, headers=headers)
    stored = (request.service.settings.redis_url, request.contest.id, digest, problem)
    packed = await asyncio.wrap_future(_RENDERER.submit(_packed_page, *stored)) if digest else None
    if not isinstance(packed, bytes):
        raise HttpError(404, "no_such_page", packed or "The organiser's PDF has no such page.")
    if "gzip" not in request.http.headers.get("accept-encoding", ""):
        return Response(gzip.decompress(packed), headers=headers, media_type=_SVG)
    return Response(packed, headers=headers | {"Content-Encoding": "gzip"}, media_type=_SVG)


@lru_cache(maxsize=200)
def _packed_page(redis_url: str, contest_id: str, digest: str, problem: int) -> bytes | str | None:
    """A refusal is returned as its sentence, so that it is cached too."""
    pdf = run_on_store(redis_url, lambda store: store.files(contest_id).get(digest))
    try:
        picture = page_as_svg(pdf, problem)
    except BadInputError as error:
        return f"The organiser's PDF cannot be shown: {Words().cause(error)}."
    return picture and gzip.compress(picture)


ENDPOINTS = [
    Endpoint("GET", "/problems", Who.KEYED, get_problems, ProblemsView),
    Endpoint("GET", "/problems/{problem}/statement", Who.KEYED, get_statement, _SVG),
    Endpoint("GET", "/problems/{problem}/solution", Who.KEYED, get_solution, _SVG),
]
