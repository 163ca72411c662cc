"""Announcements, calls for help and the check-in: their commands and events."""

from typing import Annotated, ClassVar, Literal

from msgspec import Meta

from contest.events import limits
from contest.events.commands import Command, Numbers
from contest.events.events import Event
from contest.events.limits import Label, Number

Audience = Literal["teams", "staff"]
AnnouncedText = Annotated[
    str, Meta(min_length=1, max_length=limits.MAX_ANNOUNCEMENT, pattern=r"\S")
]
AnnouncementSeq = Annotated[Number, Meta(description="The announcement's seq.")]
OneRoom = Annotated[Label | None, Meta(description="Only this room; else all.")]


class Message(Command, frozen=True, kw_only=True):
    """It works in every phase."""


class Announce(Message, tag="announce", frozen=True, kw_only=True):
    """Show a text on the desks and the leads' pages. One for the teams is on the projectors too."""

    text: Annotated[AnnouncedText, Meta(description="What to say.")]
    room: OneRoom = None
    to: Annotated[Audience, Meta(description="One for the teams, the default, is public.")] = (
        "teams"
    )


class Retract(Message, tag="retract", frozen=True, kw_only=True):
    """Take an announcement off every screen."""

    seq: AnnouncementSeq


class Acknowledge(Message, tag="acknowledge", frozen=True, kw_only=True):
    """Record that an announcement was read out."""

    seq: AnnouncementSeq
    room: OneRoom = None


class CallForHelp(Message, tag="call_for_help", frozen=True, kw_only=True):
    """Call the chief and the room's lead. It replaces the sender's earlier call."""

    text: Annotated[str, Meta(max_length=limits.MAX_CALL_TEXT)] | None = None
    team: Number | None = None


class CloseCall(Message, tag="close_call", frozen=True, kw_only=True):
    """Close a call for help."""

    seq: Annotated[Number, Meta(description="The call's seq.")]


class CheckIn(Command, tag="check_in", frozen=True, kw_only=True):
    """Record that teams have come, or take that back."""

    teams: Numbers
    present: bool


class MessageEvent(Event, frozen=True, kw_only=True):
    """It changes no result, so it may follow the head hash that the results were printed with."""

    changes_results: ClassVar[bool] = False


class Announced(MessageEvent, tag="announced", frozen=True, kw_only=True):
    text: str
    to: Audience
    room: str | None = None  # None for all.


class Retracted(MessageEvent, tag="retracted", frozen=True, kw_only=True):
    seq: int


class Acknowledged(MessageEvent, tag="acknowledged", frozen=True, kw_only=True):
    seq: int
    rooms: tuple[str, ...]


class HelpCalled(MessageEvent, tag="help_called", frozen=True, kw_only=True):
    desk: str
    text: str = ""
    about: int | None = None  # A team.


class CallClosed(MessageEvent, tag="call_closed", frozen=True, kw_only=True):
    seq: int


class CheckedIn(Event, tag="checked_in", frozen=True, kw_only=True):
    changes_results: ClassVar[bool] = False
    teams: tuple[int, ...]
    present: bool
