"""What the printing commands share: their flags, their sources, and writing what they made."""

import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, TypeVar, cast, get_args

from cyclopts import Parameter

from contest.cli.common import plain, with_store
from contest.cli.reading import log_lines
from contest.errors import BadInputError, BrokenLogError, NewerFormatError
from contest.events import limits
from contest.events.setup import CONTEST_ID
from contest.files.contest_file import read_contest
from contest.files.desks import parse_plan
from contest.files.faults import PlacedError, counted, quoted
from contest.files.output import check_output, write_file
from contest.printouts.document import Document
from contest.printouts.order import Format
from contest.words import Language

if TYPE_CHECKING:
    from contest.store.contests import Store

T = TypeVar("T")

Lang = Annotated[Language, Parameter(help="English or Czech.")]
Teams = Annotated[
    str | None, Parameter(alias="--team", help='Only these teams, such as 41 or "1-10,25".')
]
Names = Annotated[
    tuple[Path, ...],
    Parameter(negative="", help="A contest file to take pupils' names from, as no log holds them."),
]


def team_numbers(text: str | None) -> tuple[int, ...]:
    if text is None:
        return ()
    with suppress(BadInputError):
        spans = parse_plan([text]).spans or ()
        if 0 < sum(span.last - span.first + 1 for span in spans) <= limits.MAX_TEAMS:
            return tuple(n for span in spans for n in range(span.first, span.last + 1))
    raise BadInputError(f'--teams takes team numbers such as 41 or "1-10,25", not {quoted(text)}.')


def is_an_id(name: str) -> bool:
    """A file of that name wins over a contest."""
    return bool(CONTEST_ID.fullmatch(name)) and name != "-" and not Path(name).is_file()


def read_logs(names: Sequence[str], read: Callable[[Iterator[bytes]], T]) -> list[T]:
    if not names:
        raise BadInputError("Name a contest's id or an exported log.")
    found = []
    for name in names:
        try:
            with log_lines(name) as lines:
                found.append(read(lines))
        except (BrokenLogError, NewerFormatError) as error:
            error.args = (f"{plain(name)}: {error}",)
            raise
    return found


def members_of(
    logs: Sequence[str], ids: Sequence[str], files: Sequence[Path]
) -> dict[str, dict[int, str]]:
    """Pupils' names by contest: from the store for those named by id, and from contest files."""
    members = {}
    if stored := list(filter(is_an_id, logs)):

        async def fetch(store: "Store") -> dict[str, dict[int, str]]:
            return {contest_id: await store.members(contest_id) for contest_id in stored}

        members = with_store(fetch)
    for file in files:
        read = read_contest(file)
        if read.setup.id not in ids:
            raise PlacedError(
                file, f"it is for {quoted(read.setup.id)}, which is not being printed"
            )
        members[read.setup.id] = read.members
    return members


def format_of(out: Path, logs: Sequence[str], allowed: Sequence[str] = get_args(Format)) -> Format:
    """Refuses, before any slow work, a file that could not or should not be written."""
    ending = out.suffix.lower().removeprefix(".")
    if ending not in allowed:
        raise PlacedError(out, f"its name must end in {' or '.join(f'.{e}' for e in allowed)}")
    check_output(out, [*map(Path, logs), *_lists_near(out)])
    return cast("Format", ending)


def _lists_near(out: Path) -> Iterator[Path]:
    """Results must not replace the team list that their contest was made from."""
    if out.suffix.lower() != ".pdf" and out.is_file():
        for file in {*out.resolve().parent.glob("*.toml"), *Path.cwd().glob("*.toml")}:
            with suppress(BadInputError, OSError):
                yield from read_contest(file).paths


def write_document(document: Document, out: Path, warnings: Iterable[str] = ()) -> None:
    write_file(out, document.content)
    warn([*document.warnings, *warnings])
    pages = f" ({counted(document.pages, 'page')})" if document.pages else ""
    print(plain(f"Wrote {out}{pages}."))


def warn(warnings: Iterable[str]) -> None:
    for warning in dict.fromkeys(warnings):
        print(plain(f"Warning: {warning}"), file=sys.stderr)
