"""What the sender of a command is told. It follows from the record alone, so a repeat gets the
same answer from any process."""

from typing import Any

from msgspec import UNSET, Struct, UnsetType

from contest.events.events import Caution, Event, Refused, Vouch
from contest.events.refusals import Code
from contest.plugin.game import Game
from contest.projections.standings import Change
from contest.words import Language, Words
from contest.words.spans import spans

LISTED = 10
"""With more teams than this, a warning gives them in ranges."""


class Outcome(Struct, frozen=True, omit_defaults=True, gc=False):
    """Whether a command was accepted, and the `seq` of the record that holds it."""

    ok: bool
    seq: int | None
    code: Code | None = None
    message: str | None = None
    lifted_by: tuple[Vouch, ...] = ()
    desk: str | None = None
    cells: tuple[tuple[int, int], ...] = ()
    dependents: tuple[int, ...] = ()
    problem: int | UnsetType | None = UNSET
    sheet: int | None = None
    differences: tuple[tuple[int, int], ...] | None = None
    changes: tuple[Change, ...] | None = None
    effect: str | None = None
    rooms: tuple[str, ...] = ()
    late_ms: int | None = None
    warnings: tuple[str, ...] = ()
    warning_details: tuple[Caution, ...] = ()


class Outcomes(Struct, frozen=True, omit_defaults=True):
    """The outcomes of a batch, in order. `ok` says that every command was accepted."""

    ok: bool
    outcomes: list[Outcome]
    changes: tuple[Change, ...] | None = None
    effect: str | None = None


def outcome_of(game: Game, seq: int | None, event: Event) -> Outcome:
    sentences = tuple(worded(game, each) for each in event.warnings) if event.warnings else ()
    if type(event) is Refused:
        details = (event.lifted_by, event.desk, event.cells, event.dependents)
        message = " ".join((Words(game=game.name).say(f"refusal.{event.code}"), *sentences))
        more: dict[str, Any] = {"late_ms": event.late_ms, "warning_details": event.warnings}
        return Outcome(False, seq, Code(event.code), message, *details, **more)
    fields: dict[str, Any] = event.outcome_fields()
    if sentences:
        fields |= {"warnings": sentences, "warning_details": event.warnings}
    return Outcome(True, seq, **fields)


def id_reused(game: Game) -> Outcome:
    return outcome_of(game, None, Refused(code=Code.ID_REUSED))


def worded(game: Game, warning: Caution, language: Language = "en") -> str:
    count = len(warning.teams)
    teams = spans(warning.teams) if count > LISTED else ", ".join(map(str, warning.teams))
    say = Words(language, game.name).say
    return say(f"warning.{warning.kind}", teams=teams, count=count, text=warning.text)
