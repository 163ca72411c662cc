"""What may be asked for. This module is light: the web server imports it, and never typst."""

from typing import TYPE_CHECKING, Annotated, Literal

from msgspec import Meta, Struct

from contest.events import limits
from contest.plugin.installed import installed_games
from contest.printouts.game import printouts_of
from contest.words import Language

Format = Literal["pdf", "xlsx", "csv", "html"]
Kind = Literal["pack", "results", "diplomas", "take-home", "statistics", "site", "backup", "files"]

WHOLE_PACK = ("guide", "kits", "boxes", "answers", "desks", "rules", "tallies", "lists")
TEAMS_OWN = ("kits", "boxes")
MOST_SLIPS_PER_PAGE = 10


def page_kinds(game: str) -> tuple[str, ...]:
    """The kinds of the whole pack, and then the parts of a kit, each as a stack of its own."""
    part = printouts_of(game)
    return (*WHOLE_PACK, "cards", *(part.KINDS if part else ()), "slips")


if TYPE_CHECKING:
    PageKind = str
else:
    PageKind = Literal[tuple(kind for game in installed_games() for kind in page_kinds(game.name))]


class Order(Struct, frozen=True, forbid_unknown_fields=True):
    """A document to make. With no `pages`, `teams` or `rooms`, all are meant.

    `pages`, `rooms`, `problems`, `slips_per_page`, `stacked` and `address` (where desk cards
    point) are for the pack. `format` is for results and statistics, and `category` for results.
    With a `site` or a `room`, results, diplomas and take-home pages give the places within it.
    Teams placed below `top` get a certificate in place of a diploma, and `each_pupil` overrides
    the contest file's setting, as `website` does. The kind `site` is the published website: see
    `with_log` and `early`. `backup` and `files` are the contest's backup and its files.
    """

    kind: Kind
    lang: Language = "en"
    format: Format = "pdf"
    pages: Annotated[tuple[PageKind, ...], Meta(max_length=20)] = ()
    teams: Annotated[tuple[limits.TeamNumber, ...], Meta(max_length=limits.MAX_TEAMS)] = ()
    address: limits.Label = ""
    stacked: bool = False
    top: limits.TeamNumber | None = None
    rooms: Annotated[tuple[limits.Name, ...], Meta(max_length=limits.MAX_ROOMS)] = ()
    category: limits.Name | None = None
    each_pupil: bool | None = None
    site: limits.Label | None = None
    room: limits.Name | None = None
    problems: Annotated[tuple[int, ...], Meta(max_length=limits.MAX_PROBLEMS)] = ()
    slips_per_page: Annotated[int, Meta(ge=1, le=MOST_SLIPS_PER_PAGE)] | None = None
    website: limits.Label = ""
    with_log: bool = True
    early: bool = False
