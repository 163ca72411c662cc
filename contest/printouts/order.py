"""What may be asked for. This module is light: the web server imports it, and never typst."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from contest.events import limits
from contest.words import Language

PageKind = Literal["cards", "pieces", "sheets", "slips", "answers", "desks", "rules", "tallies"]
Format = Literal["pdf", "xlsx", "csv", "html"]
Kind = Literal["pack", "results", "diplomas", "take-home", "statistics"]


class Order(Struct, frozen=True, forbid_unknown_fields=True):
    """A document to make. With no `pages` or `teams`, all are meant.

    `format` is for results and statistics. `pages`, `stacked` and `address` (where desk cards
    point) are for the pack. Teams placed below `top` get a certificate in place of a diploma.
    """

    kind: Kind
    lang: Language = "en"
    format: Format = "pdf"
    pages: Annotated[tuple[PageKind, ...], Meta(max_length=8)] = ()
    teams: Annotated[tuple[limits.TeamNumber, ...], Meta(max_length=limits.MAX_TEAMS)] = ()
    address: limits.Label = ""
    stacked: bool = False
    top: limits.TeamNumber | None = None
