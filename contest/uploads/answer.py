"""What the web server asks of the worker, and what comes back. The web server imports no more."""

from typing import Any, Literal

from msgspec import Struct

from contest.events.setup import Desks
from contest.projections.standings import Change
from contest.words import Language


class UploadQuery(Struct, frozen=True):
    """A `preview` records nothing. With `forecast`, it goes on to the paper and the rehearsal.
    With `keep`, an update takes a file that was not sent from the contest as it is."""

    preview: bool = False
    forecast: bool = False
    keep: bool = False
    effect: str | None = None
    lang: Language = "en"


class Call(Struct, frozen=True):
    """`secret` is that of a new contest, and `key_generation` that of the chief's key."""

    action: Literal["create", "update", "erase_names"]
    query: UploadQuery
    content_type: str = ""
    contest: str = ""
    secret: bytes | None = None
    key_generation: int | None = None


class ListedRow(Struct, frozen=True):
    """`said` has each cause that was found in the row, and whether it is a fault."""

    number: int
    cells: list[str]
    said: list[tuple[str, bool]]


class ListRead(Struct, frozen=True):
    """`taken` has every column that the list may have, with the headings that were taken for it.
    `rows` are the first ones and those that something is said about, under all the `headings`."""

    headings: list[str]
    taken: dict[str, list[str]]
    rows: list[ListedRow]
    count: int


class RoomSeating(Struct, frozen=True):
    room: str
    teams: list[str]


class Volunteers(Struct, frozen=True):
    """From the rehearsal. `rooms` has the desks that each room needs, under "" for one hall."""

    planned: int
    wait_s: int
    needed: int
    checkers_per_desk: int
    rooms: dict[str, Desks]


class UploadAnswer(Struct, frozen=True, omit_defaults=True):
    """A stream sends several, each with more. While `doing` is set, that is under way.

    `code` and `message` are as in any error. `suggested` are settings that the browser's form
    left open. `slip` is a PNG picture. An update's `changed` and `reprint` are sentences.
    """

    code: str = ""
    message: str = ""
    faults: list[str] = []
    warnings: list[str] = []
    id: str = ""
    keys: dict[str, str] = {}
    lists: dict[str, ListRead] = {}
    suggested: dict[str, Any] = {}
    seating: list[RoomSeating] = []
    doing: Literal["", "paper", "rehearsal"] = ""
    days_played: int = 0
    slip: bytes = b""
    pages: int = 0
    volunteers: Volunteers | None = None
    changed: list[str] = []
    changes: tuple[Change, ...] = ()
    reprint: list[str] = []
    effect: str = ""
    recorded: bool = False
