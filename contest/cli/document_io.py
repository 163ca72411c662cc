"""What the printing commands share: their flags, their sources, and writing what they made."""

import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, TypeVar, cast, get_args

from cyclopts import Parameter

from contest.attachments.diplomas import DiplomaDesign
from contest.cli.common import plain, with_store
from contest.cli.log_source import log_lines
from contest.cli.prepare import read_and_warn
from contest.errors import BadInputError, BrokenLogError, NewerFormatError
from contest.events import limits
from contest.events.setup import CONTEST_ID
from contest.files.contest_file import contest_id_of, read_contest
from contest.files.desks import parse_plan
from contest.files.faults import PlacedError, counted, quoted
from contest.files.output import check_output, write_file
from contest.printouts.document import Document
from contest.printouts.order import Format
from contest.projections.state import State
from contest.rulings.known_teams import known_teams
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
    Parameter(
        consume_multiple=True,
        negative="",
        help="Contest files, for what no log holds: pupils' names and the diplomas' design.",
    ),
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


def outside_the_logs(
    logs: Sequence[str], sites: Sequence[State], files: Sequence[Path], with_designs: bool = False
) -> tuple[dict[str, dict[int, str]], dict[str, DiplomaDesign]]:
    """Pupils' names and the diplomas' design, by contest. They come from its contest file if that
    is given, or else from the store if it is named by its id."""
    states = {site.setup.id: site for site in sites}
    members, designs = {}, {}
    for file in files:
        if (contest_id := contest_id_of(file)) not in states:
            raise PlacedError(file, f"it is for {quoted(contest_id)}, which is not being printed")
        # An exported log cannot be corrected, so a doubt about a row is only a warning here.
        known = [team._replace(in_use=False) for team in known_teams(states[contest_id])]
        read = read_and_warn(file, known)
        members[contest_id] = read.members
        if "diplomas" in read.pdfs:
            designs[contest_id] = DiplomaDesign.decode(read.pdfs["diplomas"])

    async def fetch(store: "Store") -> None:
        for contest_id in stored:
            members[contest_id] = await store.members(contest_id)
            if with_designs and (digest := states[contest_id].setup.diplomas):
                designs[contest_id] = DiplomaDesign.decode(
                    await store.files(contest_id).get(digest)
                )

    if stored := [name for name in logs if is_an_id(name) and name not in members]:
        with_store(fetch)
    return members, designs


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


def warn(warnings: Iterable[object]) -> None:
    for warning in dict.fromkeys(warnings):
        print(plain(f"Warning: {warning}"), file=sys.stderr)
